// Modeling, mesh editing, import and export.
import type { BlenderCase } from './blender-case';

export const GEOMETRY_CASES: BlenderCase[] = [];
