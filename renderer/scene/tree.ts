import type { OutlineRow } from '../../shared/scene';
import { byName } from '../state/merge-rows';

export interface Folder {
  path: string;
  name: string;
  /** Of everything under it. */
  count: number;
  folders: Folder[];
  rows: OutlineRow[];
}

export type Line = { key: string; depth: number } & ({ row: OutlineRow } | { folder: Folder; isOpen: boolean });

/** `A/B` gives `A` and `A/B`. */
export function pathsTo(folder: string): string[] {
  return folder ? folder.split('/').map((_, index, names) => names.slice(0, index + 1).join('/')) : [];
}

export function treeOf(rows: OutlineRow[]): Folder {
  const root: Folder = { path: '', name: '', count: 0, folders: [], rows: [] };
  const known = new Map([['', root]]);
  const folderAt = (path: string): Folder => {
    let folder = known.get(path);
    if (!folder) {
      const cut = path.lastIndexOf('/');
      folder = { path, name: path.slice(cut + 1), count: 0, folders: [], rows: [] };
      known.set(path, folder);
      folderAt(path.slice(0, Math.max(0, cut))).folders.push(folder);
    }
    return folder;
  };
  for (const row of rows) folderAt(row.folder).rows.push(row);
  const finish = (folder: Folder): number => {
    folder.folders.sort((a, b) => byName(a.name, b.name));
    return (folder.count = folder.folders.reduce((sum, inner) => sum + finish(inner), folder.rows.length));
  };
  finish(root);
  return root;
}

export function linesOf(parent: Folder, opens: (folder: Folder) => boolean, depth = 0, lines: Line[] = []): Line[] {
  for (const folder of parent.folders) {
    const isOpen = opens(folder);
    // No id can hold a NUL, so this key is never an actor's.
    lines.push({ key: `\0${folder.path}`, depth, folder, isOpen });
    if (isOpen) linesOf(folder, opens, depth + 1, lines);
  }
  for (const row of parent.rows) lines.push({ key: row.id, depth, row });
  return lines;
}
