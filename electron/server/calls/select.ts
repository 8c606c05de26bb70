import { type Fields, isFields, type Reply } from '../../../shared/reply';

/** These say whether, where and how the call ran, so they always stay. */
const ALWAYS = ['ok', 'error', 'replayed', 'simulated', 'job'];

interface Branch {
  children: Map<string, Branch>;
  /** A path ends here. */
  path?: string;
  matched?: boolean;
}

function treeOf(paths: string[]): Branch {
  const root: Branch = { children: new Map() };
  for (const path of paths) {
    let branch = root;
    for (const step of path.split('.')) {
      const child = branch.children.get(step) ?? { children: new Map() };
      branch.children.set(step, child);
      branch = child;
    }
    branch.path = path;
  }
  return root;
}

function filter(value: unknown, branch: Branch, keep: boolean): unknown {
  if (Array.isArray(value)) {
    // An empty list cannot show a path to be wrong.
    if (value.length === 0) markMatched(branch);
    return value.map((row) => filter(row, branch, keep));
  }
  if (!isFields(value)) return value;
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const child = item === undefined ? undefined : branch.children.get(key);
    if (!child) return keep ? [] : [[key, item]];
    if (child.path) markMatched(child);
    if (child.path || typeof item !== 'object') return keep === Boolean(child.path) ? [[key, item]] : [];
    return [[key, filter(item, child, keep)]];
  });
  return Object.fromEntries(entries);
}

function markMatched(branch: Branch): void {
  branch.matched = true;
  for (const child of branch.children.values()) markMatched(child);
}

function unmatched(branch: Branch): string[] {
  return [
    ...(branch.path && !branch.matched ? [branch.path] : []),
    ...[...branch.children.values()].flatMap(unmatched),
  ];
}

/** Applies `_select` and then `_omit`. Paths are dotted, and go through lists row by row. */
export function selectFields(reply: Reply, select?: string[], omit?: string[]): Reply {
  if (!select && !omit) return reply;
  const kept = Object.fromEntries(ALWAYS.map((key) => [key, reply[key]]));
  let shaped: Fields = reply;
  const missed: string[] = [];
  for (const [paths, keep] of [
    [select, true],
    [omit, false],
  ] as const) {
    if (!paths) continue;
    const tree = treeOf(paths);
    shaped = { ok: reply.ok, ...(filter(shaped, tree, keep) as Fields), ...kept };
    missed.push(...unmatched(tree));
  }
  const report = missed.length > 0 &&
    reply.ok && {
      unmatched_paths: missed,
      available_paths: Object.keys(reply).filter((key) => reply[key] !== undefined),
    };
  return { ...shaped, ...report } as Reply;
}
