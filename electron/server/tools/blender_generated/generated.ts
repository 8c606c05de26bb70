import { randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { redactJson } from '../../activity/redact';
import { Failure } from '../../calls/failure';
import { Comfy } from '../../comfy/client';
import { allRuns, IMAGE, type RunRecord, saveRun } from '../../comfy/runs';
import { comfySettings } from '../../comfy/settings';
import {
  findInput,
  inputsOf,
  promptInputs,
  readWorkflow,
  seedInputs,
  setInput,
  type Workflow,
  workflowNames,
} from '../../comfy/workflow';
import { objectNames } from '../blender_core/inputs';
import { anyObject, name } from '../schema';
import { defineTool } from '../tool';
import { chooseBlender, collect } from './collect';

/** ComfyUI's own default limit. */
const MAX_UPLOAD_BYTES = 100 * 1024 * 1024;

const workflowName = () => name('The name of a workflow, from bl_gen_status.');
const destinationInput = () => ({
  material: name('Put the first image on this material, as its colour.').optional(),
  objects: objectNames('Give that material to these objects.').optional(),
  projection: z.enum(['uv', 'box']).optional().describe('Of that image. Box needs no UVs.'),
  import: z.boolean().optional().describe('False only downloads the files, and needs no Blender.'),
});

function setPrompt(workflow: Workflow, side: 'positive' | 'negative', text: string | undefined): void {
  if (text === undefined) return;
  const inputs = promptInputs(workflow, side);
  if (inputs.length === 0) {
    const fix = 'Set it through inputs. bl_gen_workflow lists them.';
    throw new Failure('ambiguous', `The workflow has no single ${side} prompt.`, fix);
  }
  for (const input of inputs) setInput(input, text);
}

function checkedImage(path: string): string {
  const stats = isAbsolute(path) && IMAGE.test(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats?.isFile())
    throw new Failure('not_found', `There is no image at ${path}.`, 'Give the whole path of a PNG, JPEG or WebP.');
  if (stats.size > MAX_UPLOAD_BYTES) throw new Failure('too_large', `${path} is over 100 MB.`, 'Use a smaller image.');
  return path;
}

export const blenderGeneratedTools = [
  defineTool({
    name: 'bl_gen_status',
    pack: 'blender_generated',
    description: "Whether the user's ComfyUI answers, its queue, the workflows that they have saved, and recent runs.",
    input: () => ({}),
    effect: 'read',
    evidence: 'simulated',
    timeoutSeconds: 70,
    summary: () => 'Check ComfyUI',
    async run(_, { backlot: { config } }) {
      const { address, workflows } = comfySettings(config);
      const comfy = new Comfy(address);
      const [about, { running, waiting }] = await Promise.all([comfy.version(), comfy.queue()]);
      return {
        url: address.href,
        ...about,
        queue: { running: running.length, waiting: waiting.length },
        workflow_folder: workflows,
        workflows: workflowNames(workflows).map((file) => file.slice(0, -'.json'.length)),
        runs: allRuns(config)
          .slice(0, 10)
          .map(({ run, workflow, started, files }) => ({ run, workflow, started, collected: files !== undefined })),
      };
    },
  }),
  defineTool({
    name: 'bl_gen_workflow',
    pack: 'blender_generated',
    description:
      "The inputs of one of the user's ComfyUI workflows, with their values and which are its prompts and seeds.",
    input: () => ({ workflow: workflowName() }),
    effect: 'read',
    evidence: 'simulated',
    summary: ({ workflow }) => `Inspect the workflow ${workflow}`,
    run(args, { backlot }) {
      const workflow = readWorkflow(comfySettings(backlot.config).workflows, args.workflow);
      const values = Object.fromEntries(inputsOf(workflow).map(({ key, name, node }) => [key, node.inputs[name]]));
      return {
        nodes: Object.fromEntries(
          Object.entries(workflow).map(([id, node]) => [id, node._meta?.title ?? node.class_type]),
        ),
        // Nodes for paid services hold the user's keys.
        inputs: JSON.parse(redactJson(JSON.stringify(values))),
        prompt: promptInputs(workflow, 'positive').map(({ key }) => key),
        negative_prompt: promptInputs(workflow, 'negative').map(({ key }) => key),
        seed: seedInputs(workflow).map(({ key }) => key),
      };
    },
  }),
  defineTool({
    name: 'bl_gen_run',
    pack: 'blender_generated',
    description:
      "Generate an image, texture or 3D mesh with AI (text to image, image to 3D), by running one of the user's " +
      'ComfyUI workflows, and import it into Blender.',
    input: () => ({
      workflow: workflowName(),
      prompt: z.string().max(20_000).optional(),
      negative_prompt: z.string().max(20_000).optional(),
      seed: z.int().min(0).optional().describe('Default: a new one, which the reply gives.'),
      inputs: anyObject('Other values, by node id or title: {"5.width": 768, "KSampler.steps": 20}.').optional(),
      images: z
        .record(z.string(), z.string())
        .optional()
        .describe('Image files to upload, by input: {"10.image": path}.'),
      ...destinationInput(),
    }),
    effect: 'write',
    evidence: 'simulated',
    long: true,
    timeoutSeconds: 7200,
    summary: ({ workflow, prompt }) => `Generate with ${workflow}${prompt ? `: “${prompt.slice(0, 80)}”` : ''}`,
    async run(args, call) {
      const { config } = call.backlot;
      const { address, workflows } = comfySettings(config);
      const [comfy, workflow] = [new Comfy(address), readWorkflow(workflows, args.workflow)];
      const seeds = seedInputs(workflow);
      if (args.seed !== undefined && seeds.length === 0)
        throw new Failure('not_found', 'The workflow has no seed.', 'bl_gen_workflow lists its inputs.');
      const chosenSeed = args.seed ?? randomInt(2 ** 31);
      for (const input of seeds) setInput(input, chosenSeed);
      setPrompt(workflow, 'positive', args.prompt);
      setPrompt(workflow, 'negative', args.negative_prompt);
      for (const [key, value] of Object.entries(args.inputs ?? {})) setInput(findInput(workflow, key), value);
      const uploads = Object.entries(args.images ?? {}).map(
        ([key, path]) => [findInput(workflow, key), checkedImage(path)] as const,
      );
      await chooseBlender(args, call);
      // Nothing of the user's is sent until the address has answered as ComfyUI does.
      await comfy.version();
      for (const [input, path] of uploads) setInput(input, await comfy.upload(path));
      const { run, skipped } = await comfy.submit(workflow);
      const seed = seeds[0]?.node.inputs[seeds[0].name] as number | undefined;
      const record: RunRecord = { version: 1, run, workflow: args.workflow, started: new Date().toISOString(), seed };
      saveRun(config, record);
      return { ...(await collect(comfy, record, args, call)), skipped_outputs: skipped.length ? skipped : undefined };
    },
  }),
  defineTool({
    name: 'bl_gen_collect',
    pack: 'blender_generated',
    description: 'Wait for an earlier ComfyUI run and import its result into Blender, without generating it again.',
    input: () => ({ run: name('Its id, from bl_gen_run or bl_gen_status.'), ...destinationInput() }),
    effect: 'write',
    evidence: 'simulated',
    long: true,
    timeoutSeconds: 7200,
    summary: ({ run }) => `Collect the run ${run}`,
    async run(args, call) {
      const { config } = call.backlot;
      const comfy = new Comfy(comfySettings(config).address);
      const record = allRuns(config).find(({ run }) => run === args.run);
      if (!record)
        throw new Failure('not_found', `Backlot began no run "${args.run.slice(0, 80)}".`, 'bl_gen_status lists them.');
      await chooseBlender(args, call);
      return collect(comfy, record, args, call);
    },
  }),
];
