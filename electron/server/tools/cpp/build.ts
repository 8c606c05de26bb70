import { join } from 'node:path';
import * as z from 'zod';
import { runOnClosedProject } from '../../unreal/jobs/start';
import { liveCodingCompile, liveCodingStatus } from '../../unreal/live-coding';
import { planBuild } from '../../unreal/plans';
import { unrealProjectOf } from '../../unreal/project';
import { defineTool } from '../tool';
import { choice, identifier, LONG_JOB, project, settingOf } from '../unreal/inputs';

export const buildTools = [
  defineTool({
    ...LONG_JOB,
    name: 'build',
    pack: 'cpp',
    description:
      "Build (compile) an Unreal project's C++ with UnrealBuildTool, as a job. A failure lists compiler, header tool " +
      'and linker errors by file and line. The editor must be closed; while it is open, use live_coding_compile.',
    input: () => ({
      target: identifier("Editor, Game, Client, Server or a target's name. Default Editor.").optional(),
      configuration: choice(
        ['Development', 'DebugGame', 'Debug', 'Test', 'Shipping'],
        'Default Development.',
      ).optional(),
      platform: identifier("Such as Win64 or Android. Default: this computer's.").optional(),
      project: project(),
    }),
    effect: 'write',
    repeatable: true,
    saves: true,
    summary: ({ target = 'Editor' }) => `Build the ${target} target`,
    async run(args, call) {
      const setting = await settingOf(args.project, call);
      const { project, engine, log } = setting;
      const folders = [join(engine.root, 'Engine', 'Source'), project.root];
      const { title, ...commands } = planBuild(setting, args);
      const otherwise = 'live_coding_compile patches an open editor on Windows.';
      return runOnClosedProject(project, { kind: 'build', ...commands, folders }, { title, log }, call, otherwise);
    },
  }),
  defineTool({
    name: 'live_coding_status',
    pack: 'cpp',
    description:
      "Whether the Unreal editor has Live Coding, its latest compile's outcome (none, compiling, patched, " +
      'patched_unsafe, no_changes, failed or cancelled), and whether a reflection change needs a full build.',
    input: () => ({ project: project() }),
    effect: 'read',
    evidence: 'simulated',
    summary: () => 'Read the Live Coding status',
    run: async (args, call) => liveCodingStatus(await unrealProjectOf(args.project, call), call),
  }),
  defineTool({
    name: 'live_coding_compile',
    pack: 'cpp',
    description:
      'Compile changed C++ and patch (hot reload) the open Unreal editor, on Windows. The outcome is patched, ' +
      'no_changes, or patched_unsafe with needsFullBuild. A failure lists its errors by file and line.',
    input: () => ({
      wait: z.boolean().optional().describe('Default true. False returns once it has begun.'),
      project: project(),
    }),
    effect: 'write',
    evidence: 'simulated',
    long: true,
    repeatable: true,
    timeoutSeconds: 1800,
    summary: () => 'Compile with Live Coding',
    run: async ({ wait = true, project }, call) => liveCodingCompile(await unrealProjectOf(project, call), wait, call),
  }),
];
