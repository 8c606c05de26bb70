import { isScriptOutput, parseLogLine } from '../verse/log';

const FAULTS: [pattern: RegExp, code: string, fix: string][] = [
  [/^Incompatible or missing module: /, 'needs_build', 'Call build, then start it again.'],
  [
    /^(The game module|Plugin) '.*(could not be (found|loaded)|failed to load)/,
    'needs_build',
    'Call build, then start it again.',
  ],
  [
    /^(Unable to find plugin|This project requires the) '/,
    'missing_plugin',
    'Install that plugin, or remove it from the .uproject.',
  ],
  [/^Backlot: the listener could not start/, 'start_failed', 'Correct that, then start it again.'],
];

/** What in these lines of its log means that Unreal will not come up. */
export function startUpFault(lines: string[]): { code: string; message: string; fix: string } | undefined {
  const parsed = lines.map(parseLogLine).filter((line) => !isScriptOutput(line) || line.text.startsWith('Backlot: '));
  for (const [pattern, code, fix] of FAULTS) {
    const texts = new Set(parsed.flatMap(({ text }) => (pattern.test(text) ? text.slice(0, 500) : [])));
    if (texts.size) return { code, message: `Unreal Engine cannot start. ${[...texts].join('; ')}`, fix };
  }
  return undefined;
}
