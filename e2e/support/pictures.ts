import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import type { SharedBlender } from './blender';

export type Rgb = [number, number, number];

/** A PNG file's bytes. `paint` takes places from 0 to 1, from the top left. */
export function png(size: number, paint: (x: number, y: number) => Rgb): Buffer {
  const word = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, data: Buffer): Buffer => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const places = Array.from({ length: size }, (_, index) => index / size);
  const rows = Buffer.from(places.flatMap((y) => [0, ...places.flatMap((x) => paint(x, y))]));
  const header = Buffer.concat([word(size), word(size), Buffer.from([8, 2, 0, 0, 0])]);
  const chunks = [chunk('IHDR', header), chunk('IDAT', deflateSync(rows)), chunk('IEND', Buffer.alloc(0))];
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...chunks]);
}

export function writeFile(path: string, content: Buffer | string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export interface Picture {
  width: number;
  height: number;
  pixels: Rgb[];
  /** Takes a place from 0 to 1, from the top left, and gives values from 0 to 255. */
  at(x: number, y: number): Rgb;
}

/** Blender decodes the file. */
export async function readPicture(blender: SharedBlender, path: string): Promise<Picture> {
  const file = blender.file('pixels.raw');
  const [width, height] = await blender.python(`image = bpy.data.images.load(${JSON.stringify(path)})
open(${JSON.stringify(file)}, "wb").write(bytes(round(min(1, value) * 255) for value in image.pixels[:]))
_result = image.size[:]
bpy.data.images.remove(image)`);
  const bytes = readFileSync(file);
  const pixels = Array.from({ length: width * height }, (_, n) => [...bytes.subarray(n * 4, n * 4 + 3)] as Rgb);
  const at = (x: number, y: number): Rgb =>
    pixels[(height - 1 - Math.floor(y * height)) * width + Math.floor(x * width)] as Rgb;
  return { width, height, pixels, at };
}

/** Saves the picture that a tool returns. With BACKLOT_TEST_PICTURES, it goes to that folder, to be looked at. */
export async function pictureFrom(
  blender: SharedBlender,
  tool: string,
  args: object,
  name = 'last',
): Promise<Picture & { reply: any }> {
  const { content, isError } = await blender.agent.raw('call_tool', { name: tool, args });
  let reply = JSON.parse(content[0].text);
  let image = content[1];
  if (isError) throw new Error(`${tool} failed: ${content[0].text}`);
  for (const { job } = reply; job && !image; ) {
    const status = await blender.agent.raw('call_tool', { name: 'job_status', args: { job, _wait: 40 } });
    [reply, image] = [JSON.parse(status.content[0].text).reply, status.content[1]];
    if (reply && !image) throw new Error(`${tool} failed: ${JSON.stringify(reply)}`);
  }
  const folder = process.env.BACKLOT_TEST_PICTURES ?? blender.home.path;
  const path = join(folder, `${name}-${blender.version.join('.')}.${image.mimeType.slice(6)}`);
  return { ...(await readPicture(blender, writeFile(path, Buffer.from(image.data, 'base64')))), reply };
}

/** A quick look with Cycles, which needs no graphics driver. */
export function glance(blender: SharedBlender, args: object = {}, name?: string): Promise<Picture> {
  return pictureFrom(blender, 'bl_render', { engine: 'cycles', samples: 4, width: 32, height: 32, ...args }, name);
}

export const brightness = ([red, green, blue]: Rgb): number => (red + green + blue) / 3;

export function shareOf({ pixels }: Picture, matches: (pixel: Rgb) => boolean): number {
  return pixels.filter(matches).length / pixels.length;
}

/** Whether one channel is well above the others. */
export const mostly =
  (channel: 0 | 1 | 2) =>
  (pixel: Rgb): boolean =>
    pixel.every((value, index) => index === channel || pixel[channel] > value * 1.3 + 10);
