import type { ReactNode } from 'react';

/** Builds, runs and traces of Unreal projects, on the Editors screen. */
export function ProjectWork(): ReactNode {
  return null;
}
