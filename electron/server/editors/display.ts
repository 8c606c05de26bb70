import { Failure } from '../calls/failure';
import type { Config } from '../state/config';

/** A program has a window unless it is asked not to, or there is nowhere to show one. */
export function isHeadless(asked: boolean | undefined, config: Config): boolean {
  const hasDisplay = canShowWindows(config);
  if (asked === false && !hasDisplay) {
    throw new Failure(
      'no_display',
      'There is no display for a window.',
      'Pass headless: true, or set DISPLAY for this server.',
    );
  }
  return asked ?? !hasDisplay;
}

export function canShowWindows({ platform, env }: Config): boolean {
  return platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}
