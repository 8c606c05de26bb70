import * as z from 'zod';
import { name, vector } from '../schema';

export const aimInput = () => ({
  look_at: vector('A point in the world to face.').optional(),
  target: name('An object to face the middle of.').optional(),
});

export const placeInput = () => ({
  location: vector('In the world, in metres.').optional(),
  rotation: vector('In the world, in degrees. With none it points down.').optional(),
  ...aimInput(),
});

export const azimuth = (more = '') =>
  z
    .number()
    .min(-360)
    .max(360)
    .optional()
    .describe(`Degrees round the subject: 0 is the front (-Y), 90 is +X. ${more}`.trim());

export const elevation = () => z.number().min(-90).max(90).optional().describe('Degrees above the horizon.');
