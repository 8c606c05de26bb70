import { expect, test } from 'vitest';
import { sortMaps } from './texture-set';

test.each([
  { color: 'metal_plate_diff_1k.jpg', roughness: 'metal_plate_rough_1k.exr', normal: 'metal_plate_nor_gl_1k.exr' },
  {
    color: 'Bricks076_1K-JPG_Color.jpg',
    ao: 'Bricks076_1K-JPG_AmbientOcclusion.jpg',
    metallic: 'Bricks076_1K-JPG_Metalness.jpg',
  },
  { color: 'T_Wall_D.TGA', normal: 'T_Wall_N.TGA', orm: 'T_Wall_ORM.TGA' },
  { color: 'Crate_Base_color.png', normal: 'Crate_Normal_DirectX.png', ao: 'Crate_Mixed_AO.png' },
  { color: 'Albedo.png', height: 'height.png' },
])('finds the maps beside $color', (maps) => {
  expect(sortMaps([...Object.values(maps), 'notes.txt', '._x_color.png', 'metal_plate.png'])).toEqual({
    maps,
    unused: ['metal_plate.png'],
  });
});

test('prefers the OpenGL normal map, and never guesses between two sets', () => {
  expect(sortMaps(['a_NormalDX.png', 'a_NormalGL.png']).maps).toEqual({ normal: 'a_NormalGL.png' });
  expect(() => sortMaps(['a_color.png', 'b_color.png'])).toThrow('Both a_color.png and b_color.png');
  expect(sortMaps(['a_color.png', 'b_color.png'], ['color']).maps).toEqual({});
});
