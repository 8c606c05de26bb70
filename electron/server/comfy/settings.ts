import { join, resolve } from 'node:path';
import { isFields } from '../../../shared/reply';
import { Failure } from '../calls/failure';
import type { Config } from '../state/config';
import { readSettings, settingsFile } from '../state/settings';

export interface ComfySettings {
  /** Ends in a slash. */
  address: URL;
  workflows: string;
}

/** There is no default address, and no tool takes one: it is the user's alone to give. */
export function comfySettings(config: Config): ComfySettings {
  const { comfyui } = readSettings(config);
  const entries = isFields(comfyui) ? Object.entries(comfyui) : [['url', comfyui] as const];
  const { url, workflows } = Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value]));
  const refuse = (message: string): Failure =>
    new Failure(
      'not_configured',
      [message, ...[...config.warnings].filter((warning) => warning.includes(settingsFile(config)))].join(' '),
      `Ask the user to put "comfyui": {"url": "http://host:port"} in ${settingsFile(config)}.`,
    );
  if (!url) throw refuse('No ComfyUI is configured.');
  const text = String(url).trim();
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    throw refuse("ComfyUI's url does not begin with http:// or https://, or is malformed.");
  const address = new URL(text);
  if (address.username || address.password || address.search)
    throw refuse("ComfyUI's url cannot hold a login or a query.");
  address.pathname = address.pathname.replace(/\/*$/, '/');
  address.hash = '';
  const folder = typeof workflows === 'string' ? workflows.trim().replace(/^~(?=[\\/])/, () => config.userHome) : '';
  return { address, workflows: folder ? resolve(config.stateFolder, folder) : join(config.stateFolder, 'workflows') };
}
