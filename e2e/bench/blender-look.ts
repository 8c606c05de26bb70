// Materials, nodes, lighting, rendering and generated assets.
import type { BlenderCase } from './blender-case';

export const LOOK_CASES: BlenderCase[] = [];
