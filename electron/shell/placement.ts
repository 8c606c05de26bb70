export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface SavedWindow extends Box {
  version: 1;
  maximized: boolean;
}

export const MIN_SIZE = { width: 760, height: 480 };
const DEFAULT_SIZE = { width: 1280, height: 800 };
const GRIP = 80;

/** Where the window was, unless its title bar would now be off every screen. */
export function restorePlacement(saved: Partial<SavedWindow> | undefined, screens: Box[]): Partial<Box> {
  const { x = Number.NaN, y = Number.NaN, width = 0, height = 0 } = saved ?? {};
  if (![x, y, width, height].every(Number.isInteger) || width < MIN_SIZE.width || height < MIN_SIZE.height) {
    return DEFAULT_SIZE;
  }
  const reachable = screens.some(
    (screen) =>
      x + width > screen.x + GRIP &&
      x < screen.x + screen.width - GRIP &&
      y >= screen.y - 10 &&
      y < screen.y + screen.height - GRIP,
  );
  return reachable ? { x, y, width, height } : DEFAULT_SIZE;
}
