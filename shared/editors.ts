export const EDITOR_KINDS = ['uefn', 'unreal', 'blender', 'simulator'] as const;
export type EditorKind = (typeof EDITOR_KINDS)[number];

export const EDITOR_NAMES: Record<EditorKind, string> = {
  uefn: 'UEFN',
  unreal: 'Unreal Engine',
  blender: 'Blender',
  simulator: 'Simulator',
};

/** Editors of one family run the same operations. */
export type Family = 'unreal' | 'blender';

export function familyOf(kind: EditorKind): Family {
  return kind === 'blender' ? 'blender' : 'unreal';
}

export function hasDevices(kind: EditorKind): boolean {
  return kind === 'uefn' || kind === 'simulator';
}

export interface Health {
  state: 'ready' | 'throttled' | 'busy' | 'blocked' | 'unknown';
  tick_hz: number | null;
  /** The call that holds the editor. */
  running?: { request: string; tool: string; agent: string; seconds: number };
  problem?: string;
  fix?: string;
}

export interface EditorSummary extends Health {
  id: string;
  kind: EditorKind;
  version: string;
  pid: number;
  port: number;
  project: string | null;
  headless: boolean;
}

export interface RecentProject {
  kind: EditorKind;
  project: string;
  /** In milliseconds since 1970. */
  usedAt?: number;
}

/** What a person calls an editor. */
export function displayName({ kind, project }: { kind: EditorKind; project?: string | null }): string {
  return projectName(project ?? null) ?? (kind === 'blender' ? 'Untitled' : EDITOR_NAMES[kind]);
}

/** The last part of a path from any platform. */
export function projectName(project: string | null): string | undefined {
  return project?.split(/[\\/]/).findLast(Boolean);
}
