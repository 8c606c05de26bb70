const SAFE_WORD = /^[\w.-]+$/;

/** A `backlot call` line that repeats a call: for PowerShell on Windows, and for a POSIX shell elsewhere. */
export function commandFor(tool: string, args: unknown, isWindows: boolean): string {
  // In ASCII, since PowerShell 5 pipes nothing else, and takes curly quotes for straight ones.
  const json = JSON.stringify(args).replace(
    /[^ -~]|'/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const call = `backlot call ${SAFE_WORD.test(tool) ? tool : 'TOOL'}`;
  return isWindows ? `'${json}' | ${call} -` : `${call} '${json}'`;
}
