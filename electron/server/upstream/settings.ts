import { isFields } from '../../../shared/reply';
import type { Config } from '../state/config';
import { readSettings } from '../state/settings';

export const PRESETS: Record<string, string> = {
  epic: 'http://127.0.0.1:8000/mcp',
  direktor: 'http://127.0.0.1:13579/mcp',
};

export const HOW_TO_ENABLE =
  'The user can enable one in settings.json, as "upstreams": {"epic": true}, or with BACKLOT_UPSTREAM_URL.';

/** The servers that the user has enabled, as names and addresses. */
export function enabledUpstreams(config: Config): Map<string, string> {
  const { upstreams } = readSettings(config);
  const entries: [string, unknown][] = isFields(upstreams) ? Object.entries(upstreams) : [];
  if (upstreams !== undefined && !isFields(upstreams))
    config.warn('Ignoring "upstreams" in settings.json: it must be an object.');
  const fromEnv = config.env.BACKLOT_UPSTREAM_URL?.trim();
  if (fromEnv) entries.push(Object.hasOwn(PRESETS, fromEnv.toLowerCase()) ? [fromEnv, true] : ['upstream', fromEnv]);
  const enabled = new Map<string, string>();
  for (const [key, value] of entries) {
    if (value === false || value === null) continue;
    const name = key.toLowerCase();
    const url = value === true ? PRESETS[name] : value;
    if (typeof url !== 'string' || !/^https?:\/\//i.test(url) || !URL.canParse(url)) {
      config.warn(
        `Ignoring the upstream "${key}": give an http address, or true for ${Object.keys(PRESETS).join(' or ')}.`,
      );
    } else if (![...enabled.values()].includes(url)) enabled.set(name, url);
  }
  return enabled;
}
