import { readFileSync } from 'node:fs';
import { Backlot } from '../backlot';
import type { Config } from '../state/config';
import { messageOf } from '../state/files';
import { exitCleanly, onStopSignal } from './exit';

function parseArguments(json: string): unknown {
  return JSON.parse(json === '-' ? new TextDecoder().decode(readFileSync(0)) : json);
}

export async function callCommand(config: Config, name: string, json = '{}'): Promise<void> {
  const backlot = new Backlot(config);
  const exit = exitCleanly(backlot);
  const print = (text: string, ok: boolean): void => void process.stdout.write(`${text}\n`, () => exit(ok ? 0 : 1));
  let args: unknown;
  try {
    args = parseArguments(json);
  } catch (error) {
    const message = `The arguments are not JSON: ${messageOf(error)}`;
    const fix = 'Quote them for your shell, or pass - and pipe them in, which suits PowerShell and cmd.';
    return print(
      JSON.stringify({ ok: false, error: { code: 'invalid_arguments', message, fix, outcome: 'not_run' } }),
      false,
    );
  }
  const interrupt = new AbortController();
  onStopSignal(() => interrupt.abort());
  const { ok, text, pictureFile } = await backlot.call({
    name,
    args,
    agent: config.agent ?? 'cli',
    via: 'cli',
    signal: interrupt.signal,
    patient: true,
    progress: process.stderr.isTTY ? console.error : undefined,
  });
  print(pictureFile ? JSON.stringify({ ...JSON.parse(text), image: pictureFile }) : text, ok);
}
