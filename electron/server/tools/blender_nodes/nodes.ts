import * as z from 'zod';
import { color, listed } from '../blender_core/inputs';
import { anyObject, anyValue, fields, name } from '../schema';
import { defineTool } from '../tool';

const SOCKET_TYPES =
  'float int bool vector color string geometry shader object collection material image rotation matrix';

const treeKind = () =>
  z
    .enum(['material', 'world', 'light', 'geometry', 'shader_group', 'compositor', 'compositor_group'])
    .describe('geometry is a geometry-nodes group.');
const treeName = () =>
  name("Of the material, group or light object. The world and the compositor are the scene's.").optional();
const nodeKey = () => name('A node by its name or, if it is the only one, its type. OUTPUT is the output node.');
const socketKey = () => name('A name, or a number from 0. Default: the first.').optional();
const names = (description: string) => z.array(name('A name.')).max(2000).optional().describe(description);

const groupSockets = (description: string) =>
  z
    .array(
      fields({
        name: name("The socket's name. It is added if there is none."),
        type: z.enum(SOCKET_TYPES.split(' ')).optional().describe('Default: float.'),
        default: anyValue('Its default value.').optional(),
        min: z.number().optional(),
        max: z.number().optional(),
      }),
    )
    .max(200)
    .optional()
    .describe(description);

const nodeInput = () =>
  fields({
    name: nodeKey(),
    type: name('Adds the node if it is not there: "Noise Texture" or ShaderNodeTexNoise.').optional(),
    settings: anyObject(
      'Properties and input values by name: {"operation": "multiply", "Scale": 4, "inputs[1]": 2, "node_tree": "A group"}.',
    ).optional(),
    ramp: z
      .array(fields({ position: z.number().min(0).max(1), color: color('') }))
      .min(1)
      .max(32)
      .optional()
      .describe('The stops of a Color Ramp.'),
    zone_end: name('For the input node of a repeat or simulation zone: its output node.').optional(),
  });

export const blenderNodeTools = [
  defineTool({
    name: 'bl_get_nodes',
    pack: 'blender_nodes',
    description:
      'Read a Blender node tree (graph): its nodes, values, links and group inputs, in the form that bl_edit_nodes ' +
      'takes. With no tree, lists the node groups.',
    input: () => ({ tree: treeKind().optional(), name: treeName() }),
    effect: 'read',
    evidence: 'real',
    summary: ({ tree, name }) => (tree ? `Read the nodes of ${name ?? `the ${tree}`}` : 'List node groups'),
    operation: { blender: 'blender.nodes.edit.get_nodes' },
  }),
  defineTool({
    name: 'bl_edit_nodes',
    pack: 'blender_nodes',
    description:
      'Build or edit a Blender node tree in one call: shader nodes, geometry nodes, a node group or the compositor. ' +
      'Adds nodes, sets values, links (connects) and unlinks sockets, and lays the nodes out. A missing material or ' +
      'group is created; a new group has the nodes "Group Input" and "Group Output".',
    input: () => ({
      tree: treeKind(),
      name: treeName(),
      inputs: groupSockets("A group's inputs. A new geometry group has Geometry already."),
      outputs: groupSockets("A group's outputs."),
      nodes: z.array(nodeInput()).max(2000).optional(),
      links: z
        .array(fields({ from: nodeKey(), output: socketKey(), to: nodeKey(), input: socketKey() }))
        .max(5000)
        .optional()
        .describe('Each replaces what fed that input.'),
      unlink: z
        .array(fields({ to: nodeKey(), input: socketKey() }))
        .max(5000)
        .optional()
        .describe('Inputs to free, before the rest is done.'),
    }),
    effect: 'write',
    evidence: 'real',
    timeoutSeconds: 120,
    summary: ({ tree, name }) => `Edit the nodes of ${name ?? `the ${tree}`}`,
    operation: { blender: 'blender.nodes.edit.edit_nodes' },
  }),
  defineTool({
    name: 'bl_delete_nodes',
    pack: 'blender_nodes',
    description: 'Delete nodes from a Blender node tree, or inputs and outputs from a node group.',
    input: () => ({
      tree: treeKind(),
      name: treeName(),
      nodes: names('Nodes, by name or type.'),
      inputs: names("The group's inputs."),
      outputs: names("The group's outputs."),
    }),
    effect: 'destructive',
    evidence: 'real',
    summary: ({ nodes = [], inputs = [], outputs = [] }) =>
      `Delete ${listed([...nodes, ...inputs, ...outputs], 'node')}`,
    operation: { blender: 'blender.nodes.edit.delete_nodes' },
  }),
  defineTool({
    name: 'bl_find_node_types',
    pack: 'blender_nodes',
    description:
      'Search the node types of this Blender. The best matches come with their sockets, defaults and options.',
    input: () => ({
      tree: z.enum(['shader', 'geometry', 'compositor']),
      query: z.string().max(200).optional().describe('Words in its name. Without them, every type is listed.'),
    }),
    effect: 'read',
    evidence: 'real',
    summary: ({ tree, query }) => `Find ${tree} nodes${query ? ` for “${query}”` : ''}`,
    operation: { blender: 'blender.nodes.catalogue.find_node_types' },
  }),
  defineTool({
    name: 'bl_set_compositor_effects',
    pack: 'blender_nodes',
    description:
      "Post-process renders in Blender's compositor: glow (bloom, glare), streaks, blur, saturation, contrast, " +
      'exposure or chromatic aberration. Each goes last in the chain, or is adjusted if it is there.',
    input: () => ({
      effects: z
        .array(
          fields({
            type: z.enum(['glow', 'streaks', 'ghosts', 'blur', 'saturation', 'contrast', 'exposure', 'dispersion']),
            amount: z
              .number()
              .optional()
              .describe('Glare 0 to 1, blur in pixels, saturation as a factor, contrast to ±100, exposure in stops.'),
            threshold: z.number().min(0).optional().describe('Glare begins at this brightness. Default 1.'),
            settings: anyObject('Other inputs and properties of its node.').optional(),
          }),
        )
        .min(1)
        .max(8),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ effects }) => `Composite with ${effects.map(({ type }) => type).join(', ')}`,
    operation: { blender: 'blender.nodes.compositor.set_effects' },
  }),
];
