import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SharedBlender } from '../../support/blender';
import { configureComfy } from '../../support/comfy-mock';
import { glance, mostly, png, writeFile } from '../../support/pictures';

export function generatedTests(blender: SharedBlender): void {
  const { ok, error, value } = blender;

  test('an image goes on a material, even after a first try that named the wrong object', async () => {
    const comfy = await configureComfy(blender.home);
    const failure = await error('bl_gen_run', { workflow: 'Texture', material: 'Moss', objects: ['Cub'] });
    expect(failure).toMatchObject({
      code: 'not_found',
      outcome: 'partial',
      fix: expect.stringContaining('bl_gen_collect'),
    });
    const request = await blender.did('bl_gen_collect', { run: failure.run, material: 'Moss', objects: ['Cube'] });
    expect((await glance(blender)).at(0.5, 0.4)).toSatisfy(mostly(1));
    expect([
      comfy.submitted.length,
      await value('bpy.data.images["1-ComfyUI_00001_.png"].packed_file.size > 0'),
    ]).toEqual([1, true]);
    await ok('activity_revert', { request });
    expect(await value('"Moss" in bpy.data.materials')).toBe(false);
    expect((await ok('bl_gen_run', { workflow: 'Texture' })).imported[0].images[0]).toMatchObject({ width: 8 });
  });

  test('an image is uploaded, and the mesh that comes of it is imported', async () => {
    const comfy = await configureComfy(blender.home);
    const sketch = png(4, () => [9, 9, 9]);
    const { note } = await ok('bl_gen_run', {
      workflow: 'mesh',
      material: 'Moss',
      images: { '1.image': writeFile(join(blender.home.path, 'sketch é.png'), sketch) },
    });
    expect(note).toContain('no image');
    expect(comfy.uploads.get(comfy.submitted[0][1].inputs.image)).toEqual(sketch);
    expect((await ok('bl_object_info', { names: ['Generated'] })).objects[0].mesh.triangles).toBe(1);
  });
}
