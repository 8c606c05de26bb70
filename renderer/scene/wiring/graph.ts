import { Graph, layout } from '@dagrejs/dagre';
import type { Edge, Node, Rect, XYPosition } from '@xyflow/react';
import type { Mention, OutlineRow, WiredDevice, Wiring } from '../../../shared/scene';

export const NODE_WIDTH = 176;
const [HEAD_HEIGHT, PORT_HEIGHT, GAP] = [30, 20, 12];
/** The handle on a node's title, which a reference points at. */
export const SELF = 'self';

export type DeviceNode = Node<{ device: WiredDevice }, 'device'>;

/** A handle's id is its kind, a colon and its name. */
export function portOf(handle: string | null | undefined): { kind: string; name: string } {
  const [kind = '', ...name] = (handle ?? '').split(':');
  return { kind, name: name.join(':') };
}

export function edgesOf({ devices, bindings }: Wiring): Edge[] {
  const link = (source: Mention, from: string, target: Mention, to: string, index = 0): Edge => ({
    id: JSON.stringify([source.id, from, target.id, to, index]),
    source: source.id,
    sourceHandle: from,
    target: target.id,
    targetHandle: to,
    data: { index },
    className: portOf(from).kind,
    ariaLabel: `${source.label} ${portOf(from).name} → ${target.label} ${portOf(to).name}`.trim(),
  });
  return [
    ...devices.flatMap((device) =>
      device.references.flatMap(({ option, targets }) =>
        targets.flatMap((target, index) => (target ? link(device, `reference:${option}`, target, SELF, index) : [])),
      ),
    ),
    ...bindings.flatMap(({ source, event, target, function: action }) =>
      source ? link(source, `event:${event}`, target, `function:${action}`) : [],
    ),
  ];
}

/** Props have no ports, so they are shown only where something refers to them, or they are selected. */
export function shownDevices(wiring: Wiring, edges: Edge[], selected: OutlineRow[], isAll: boolean): WiredDevice[] {
  const wanted = new Set([...edges.flatMap(({ source, target }) => [source, target]), ...selected.map(({ id }) => id)]);
  const targets = wiring.devices.flatMap(({ references }) => references.flatMap(({ targets }) => targets));
  const shown = new Map<string, WiredDevice>();
  for (const prop of [...targets, ...selected]) {
    if (prop)
      shown.set(prop.id, {
        id: prop.id,
        label: prop.label,
        type: null,
        class: '',
        references: [],
        events: [],
        functions: [],
      });
  }
  // Only the functions in use have a port. For another, the link is dropped on the title.
  const bound = new Set(wiring.bindings.map((binding) => `${binding.target.id} ${binding.function}`));
  for (const device of wiring.devices) {
    const functions = device.functions.filter((name) => bound.has(`${device.id} ${name}`));
    if (isAll || wanted.has(device.id) || device.references.length > 0) shown.set(device.id, { ...device, functions });
  }
  return [...shown.values()];
}

function heightOf({ references, events, functions }: WiredDevice): number {
  const ports = references.length + events.length + functions.length;
  return HEAD_HEIGHT + (ports ? ports * PORT_HEIGHT + 8 : 0);
}

export function boundsOf(devices: WiredDevice[], placed: Map<string, XYPosition>): Rect | undefined {
  if (devices.length === 0) return undefined;
  const spots = devices.map((device) => ({ ...(placed.get(device.id) as XYPosition), height: heightOf(device) }));
  const [x, y] = [Math.min(...spots.map((spot) => spot.x)), Math.min(...spots.map((spot) => spot.y))];
  const [right, bottom] = [
    Math.max(...spots.map((spot) => spot.x)),
    Math.max(...spots.map((spot) => spot.y + spot.height)),
  ];
  return { x, y, width: right + NODE_WIDTH - x, height: bottom - y };
}

/** Linked devices flow from left to right. The rest are stacked in columns beside them. */
export function arrange(devices: WiredDevice[], edges: Edge[], placed: Map<string, XYPosition>): void {
  const fresh = devices.filter(({ id }) => !placed.has(id));
  if (placed.size === 0 && edges.length > 0) {
    const graph = new Graph()
      .setGraph({ rankdir: 'LR', nodesep: GAP, edgesep: 4, ranksep: 70 })
      .setDefaultEdgeLabel(() => ({}));
    const heights = new Map(fresh.map((device) => [device.id, heightOf(device)]));
    for (const { source, target } of edges) {
      for (const id of [source, target]) graph.setNode(id, { width: NODE_WIDTH, height: heights.get(id) });
      if (source !== target) graph.setEdge(source, target);
    }
    layout(graph);
    for (const id of graph.nodes())
      placed.set(id, { x: graph.node(id).x, y: graph.node(id).y - graph.node(id).height / 2 });
  }
  const spots = [...placed.values()];
  const loose = fresh.filter(({ id }) => !placed.has(id));
  const bottom = Math.max(Math.sqrt(loose.length) * 150, ...spots.map(({ y }) => y));
  let [x, y] = [Math.max(0, ...spots.map((spot) => spot.x + NODE_WIDTH + 60)), 0];
  for (const device of loose) {
    if (y > bottom) [x, y] = [x + NODE_WIDTH + 40, 0];
    placed.set(device.id, { x, y });
    y += heightOf(device) + GAP;
  }
}
