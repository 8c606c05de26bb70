import type { Fields } from '../../../../shared/reply';
import type { OutlineRow } from '../../../../shared/scene';

type Columns = { names: string[]; types: string[]; folders: string[]; matrices: string; corners: string };

function floats(base64: string): Float32Array {
  return new Float32Array(new Uint8Array(Buffer.from(base64, 'base64')).buffer);
}

/** The bounds in the world, from the first and the opposite corner of the object's own, and its column-major matrix. */
function boxOf(matrix: Float32Array, corners: Float32Array): OutlineRow['box'] {
  const box: OutlineRow['box'] = [matrix[12] as number, matrix[13] as number, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const [low, high] = [corners[axis] as number, corners[18 + axis] as number];
    for (const side of [0, 1] as const) {
      const share = (matrix[axis * 4 + side] as number) / 2;
      box[side] += share * (high + low);
      box[(side + 2) as 2 | 3] += Math.abs(share * (high - low));
    }
  }
  return box.map((value) => Math.round(value * 1000) / 1000) as OutlineRow['box'];
}

export function blenderRows(columns: Fields): OutlineRow[] {
  const { names, types, folders, ...packed } = columns as Columns;
  const [matrices, corners] = [floats(packed.matrices), floats(packed.corners)];
  return names.map((name, row) => ({
    id: name,
    label: name,
    class: (types[row] as string).replace(/(?<=[A-Z])[A-Z]+/g, (rest) => rest.toLowerCase()),
    folder: folders[row] as string,
    box: boxOf(matrices.subarray(row * 16), corners.subarray(row * 24)),
  }));
}
