import { isFields } from '../../../shared/reply';
import type { Config } from '../state/config';
import { makePrivateFolder, OWNER_ONLY } from '../state/files';
import { SETTINGS_VERSION, settingsFile } from '../state/settings';
import { editConfig, readConfig } from './formats/format';
import { LENIENT_JSON } from './formats/json';
import { openUserFile, saveUserFile, textOf } from './user-file';

/** The path in the letter case that the file already uses. */
export function asSpelled(root: unknown, [key, ...rest]: string[]): string[] {
  if (key === undefined) return [];
  const fields = isFields(root) ? root : {};
  const spelled = Object.keys(fields).findLast((name) => name.toLowerCase() === key.toLowerCase()) ?? key;
  return [spelled, ...asSpelled(fields[spelled], rest)];
}

/** Changes one value in settings.json, keeping the user's comments. Undefined removes it. */
export function saveSetting(config: Config, path: string[], value: unknown): void {
  const file = openUserFile(settingsFile(config));
  const before = textOf(file);
  if (!before.trim() && value === undefined) return;
  const text = before.trim() ? before : `{\n  "version": ${SETTINGS_VERSION}\n}\n`;
  const spelled = asSpelled(readConfig(LENIENT_JSON, text, file.path), path);
  const after = editConfig(LENIENT_JSON, text, file.path, spelled, value);
  makePrivateFolder(config.stateFolder);
  if (after !== before) saveUserFile(file, after, config.stateFolder, OWNER_ONLY);
}
