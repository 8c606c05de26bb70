import type { Fields } from '../../../shared/reply';
import { didYouMean } from '../calls/failure';
import { configLayers, type Layer, type LayerQuery } from './config-layers';
import { type IniEntry, readIni, sameName } from './ini';

interface Line extends IniEntry {
  layer: Layer;
}

const ARRAY_OPERATORS = /[+.\-!^@]/;

function structField(value: string, name: string): string | undefined {
  const at = value.toLowerCase().indexOf(`${name.toLowerCase()}=`);
  const found = at < 0 ? undefined : /^"([^"]*)|^[\p{L}\p{N}_]*/u.exec(value.slice(at + name.length + 1));
  return (found?.[1] ?? found?.[0])?.toLowerCase() || undefined;
}

/** One key's lines, in order. Values are compared as written, case included. */
export function applyLines(lines: Line[]): string | string[] | null {
  let values: string[] = [];
  let keyField: string | undefined;
  let replacedBy: Layer | undefined;
  for (const { operator, value, layer } of lines) {
    const id = keyField && structField(value, keyField);
    const twin = id ? values.findIndex((other) => structField(other, keyField as string) === id) : -1;
    if (operator === '@' || operator === '*') keyField = value;
    else if (operator === '!' || operator === '^') values = [];
    else if (operator === '-') values = values.filter((_, index) => index !== values.indexOf(value));
    else if (operator === '' && layer.isSaved) {
      // The editor saves a whole array as plain lines.
      values = replacedBy === layer ? [...values, value] : [value];
      replacedBy = layer;
    } else if (twin >= 0) values[twin] = value;
    else if (operator === '') values[Math.max(values.length - 1, 0)] = value;
    else if (operator === '.' || !values.includes(value)) values.push(value);
  }
  const isArray = values.length > 1 || lines.some(({ operator }) => ARRAY_OPERATORS.test(operator));
  return isArray ? values : (values[0] ?? null);
}

/** The macros that need no running engine. */
function expanded(value: string, { project }: LayerQuery): string {
  const folder = `${project.root.replaceAll('\\', '/')}/`;
  return value.replace(/%GAME(DIR)?%/g, (_, isFolder) => (isFolder ? folder : project.name));
}

/** One key with the lines that made it, or without a key the whole section. */
export function readConfig(query: LayerQuery, givenSection: string, key: string | undefined): Fields {
  const section = givenSection.replace(/^\[(.*)\]$/, '$1');
  const layers = configLayers(query);
  const all = layers.flatMap((layer) => readIni(layer.file).map((entry): Line => ({ ...entry, layer })));
  // A `*` line stands in a class's section, and governs the sections of its objects.
  const inSection = all.filter((line) =>
    line.operator === '*'
      ? section.toLowerCase().endsWith(line.section.toLowerCase())
      : sameName(line.section, section),
  );
  const linesOf = (name: string): Line[] => inSection.filter((line) => sameName(line.key, name));
  const resolved = (name: string): string | string[] | null => {
    const value = applyLines(linesOf(name));
    return Array.isArray(value) ? value.map((item) => expanded(item, query)) : value && expanded(value, query);
  };
  const nearest = (name: string, names: string[]): string => {
    const spellings = new Map(names.map((other) => [other.toLowerCase(), other]));
    return didYouMean(name, [...spellings.keys()]).replace(/"(.*)"/, (_, found) => `"${spellings.get(found)}"`);
  };
  const keys = [...new Map(inSection.map((line) => [line.key.toLowerCase(), line.key])).values()];
  const found = key === undefined ? keys.length > 0 : linesOf(key).length > 0;
  const hint = keys.length
    ? nearest(key ?? '', keys)
    : nearest(
        section,
        all.map((line) => line.section),
      );
  const notes = [
    !found &&
      (layers.length
        ? `No file sets it, so the default in code applies. ${hint}`
        : `There is no ${query.type} config file.`),
    !query.engine && "The project's engine is not installed, so its own layers are missing.",
  ];
  const note = notes.filter(Boolean).join(' ').trim() || undefined;
  if (key === undefined) return { found, values: Object.fromEntries(keys.map((name) => [name, resolved(name)])), note };
  const made = linesOf(key).map(({ layer: { file }, line, operator, key, value }) => ({
    file,
    line,
    operator: operator || '=',
    key,
    value,
  }));
  return { found, key, value: resolved(key), layers: made, note };
}
