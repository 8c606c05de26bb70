import * as z from 'zod';
import { type Fields, isFields } from '../../../shared/reply';
import type { Call } from '../calls/call';
import { Failure } from '../calls/failure';
import { fields } from '../tools/schema';
import type { Tool } from '../tools/tool';
import { parsed, type RemoteTool, textOf } from './listing';
import { renameArguments } from './names';
import type { Upstream } from './upstream';

const MAX_IMAGE_CHARS = 700_000;
const HOUR_MS = 3600 * 1000;

/** Only the top level, so that slips are mended and a misspelt name is caught. The server checks the rest. */
function shallowSchema({ properties, required, additionalProperties }: Fields): z.ZodType<Fields> {
  const types: Record<string, () => z.ZodType> = {
    string: z.string,
    number: z.number,
    integer: z.number,
    boolean: z.boolean,
    array: () => z.array(z.unknown()),
    object: () => z.record(z.string(), z.unknown()),
  };
  const entries = Object.entries(isFields(properties) ? properties : {}).map(([key, node]) => {
    const type =
      (isFields(node) && Object.hasOwn(types, String(node.type)) && types[String(node.type)]?.()) || z.unknown();
    return [key, Array.isArray(required) && required.includes(key) ? type : type.nullish()] as const;
  });
  const shape = Object.fromEntries(entries);
  return additionalProperties || entries.length === 0 ? z.looseObject(shape) : fields(shape);
}

function replyOf(result: Fields, remote: RemoteTool): Fields {
  const text = textOf(result);
  const json = result.structuredContent ?? (/^\s*[[{]/.test(text) ? parsed(text) : undefined);
  const blocks: Fields[] = Array.isArray(result.content) ? result.content : [];
  const image = blocks.find((block) => block.type === 'image' && String(block.data).length <= MAX_IMAGE_CHARS);
  const others = blocks
    .filter((block) => block.type !== 'text' && block !== image)
    .map(({ data, ...block }) => (data ? { ...block, omitted: 'A reply holds one image, of at most 700 KB.' } : block));
  return {
    // Scripts written for Epic's server read reply["returnValue"].
    ...(remote.toolset && isFields(json) && 'returnValue' in json
      ? { returnValue: json.returnValue }
      : json
        ? { result: json }
        : { text }),
    ...(others.length > 0 && { attachments: others }),
    _image: image && { mimeType: image.mimeType, data: image.data },
  };
}

async function forward(
  upstream: Upstream,
  remote: RemoteTool,
  args: Fields,
  call: Call,
  isRead: boolean,
): Promise<Fields> {
  const params = remote.toolset
    ? { name: 'call_tool', arguments: { toolset_name: remote.toolset, tool_name: remote.name, arguments: args } }
    : { name: remote.name, arguments: args };
  // A write is seen through even when its caller gives up, so that a repeat gets its result.
  const limits = isRead ? { timeout: call.deadline - Date.now(), signal: call.signal } : { timeout: HOUR_MS };
  const outcome = await upstream.request('tools/call', params, { ...limits, progress: call.progress });
  const { fault } = outcome;
  if (fault?.kind === 'down') throw upstream.notRunning();
  if (!outcome.fault && !outcome.result.isError) return { ...replyOf(outcome.result, remote), upstream: upstream.name };
  const message = `${upstream.name}: ${outcome.fault ? outcome.fault.message : textOf(outcome.result)}`.slice(0, 4000);
  if (isRead || fault?.kind === 'rejected' || fault?.kind === 'stale') {
    throw new Failure('upstream_error', message, `describe_tool shows the inputs of ${call.tool.name}.`);
  }
  throw new Failure('upstream_error', message, 'Check what the editor holds before sending it again.', 'unknown');
}

export function wrapRemoteTool(upstream: Upstream, remote: RemoteTool, name: string): Tool {
  const {
    $schema: _,
    additionalProperties: _a,
    ...jsonSchema
  } = isFields(remote.inputSchema) ? remote.inputSchema : {};
  const isRead = remote.annotations?.readOnlyHint === true || remote.annotations?.accessMode === 'read';
  const fullName = remote.toolset ? `${remote.toolset}.${remote.name}` : remote.name;
  const known = Object.keys(isFields(jsonSchema.properties) ? jsonSchema.properties : {});
  let schema: z.ZodType<Fields> | undefined;
  return {
    name,
    aliases: [fullName],
    pack: 'upstream',
    description: `${String(remote.description ?? '')
      .replace(/\s+/g, ' ')
      .slice(0, 1800)} (${fullName}, from ${upstream.name})`.trim(),
    input: () => ({}),
    schema: () => (schema ??= shallowSchema(remote.inputSchema ?? {})),
    jsonSchema: { ...jsonSchema, type: 'object' },
    adapt: remote.toolset ? (args) => renameArguments(args, known) : undefined,
    effect: isRead ? 'read' : 'write',
    evidence: 'signatures',
    long: true,
    timeoutSeconds: 600,
    summary: () => `${remote.name} in ${upstream.name}`,
    run: (args, call) => forward(upstream, remote, args, call, isRead),
  };
}
