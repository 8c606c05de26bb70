import type { OutlineRow } from '../../../shared/scene';

/** A row's bounds with the screen's axes: right and down. */
export interface Shape {
  row: OutlineRow;
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

export interface View {
  x: number;
  y: number;
  k: number;
}

const PICK_PIXELS = 7;
const MARGIN_PIXELS = 36;

/** As each editor's own top view: X is up and Y right in Unreal, and X right and Y up in Blender. */
export function shapesOf(rows: OutlineRow[], isBlender: boolean): Shape[] {
  return rows.map((row) => {
    const [x, y, halfX, halfY] = row.box;
    return isBlender
      ? { row, x, y: -y, halfWidth: halfX, halfHeight: halfY }
      : { row, x: y, y: -x, halfWidth: halfY, halfHeight: halfX };
  });
}

/** Leaves out the farthest hundredth, so that a sky dome or one stray actor does not shrink the rest to a dot. */
function span(lows: number[], highs: number[]): [centre: number, size: number] {
  const cut = lows.length < 30 ? 0 : Math.ceil(lows.length / 100);
  const [low = 0, high = 0] = [
    Float64Array.from(lows).sort()[cut],
    Float64Array.from(highs)
      .sort()
      .at(-1 - cut),
  ];
  return [(low + high) / 2, high - low];
}

export function fitting(shapes: Shape[], width: number, height: number): View {
  const [x, wide] = span(
    shapes.map((s) => s.x - s.halfWidth),
    shapes.map((s) => s.x + s.halfWidth),
  );
  const [y, high] = span(
    shapes.map((s) => s.y - s.halfHeight),
    shapes.map((s) => s.y + s.halfHeight),
  );
  const scale = Math.min(Math.max(1, width - 2 * MARGIN_PIXELS) / wide, Math.max(1, height - 2 * MARGIN_PIXELS) / high);
  const k = Number.isFinite(scale) ? scale : 1;
  return { k, x: width / 2 - x * k, y: height / 2 - y * k };
}

/** The nearest device's marker, or else the smallest shape under the pointer. */
export function shapeAt(shapes: Shape[], view: View, [left, top]: [number, number]): Shape | undefined {
  const [x, y, reach] = [(left - view.x) / view.k, (top - view.y) / view.k, PICK_PIXELS / view.k];
  let [best, bestRank]: [Shape | undefined, number] = [undefined, Infinity];
  for (const shape of shapes) {
    const [dx, dy] = [Math.abs(shape.x - x), Math.abs(shape.y - y)];
    if (dx > Math.max(shape.halfWidth, reach) || dy > Math.max(shape.halfHeight, reach)) continue;
    const distance = Math.hypot(dx, dy);
    const isMarker = shape.row.device && distance <= reach;
    const rank = isMarker ? distance - reach : shape.halfWidth + shape.halfHeight + distance;
    if (rank < bestRank) [best, bestRank] = [shape, rank];
  }
  return best;
}
