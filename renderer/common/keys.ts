/** How far a key moves in a list. */
export const LIST_STEPS: Partial<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -20,
  PageDown: 20,
  Home: -Infinity,
  End: Infinity,
};

export function stepWithin(count: number, from: number, step: number): number {
  return Math.max(0, Math.min(count - 1, from + step));
}

/** Ctrl, or Command on a Mac. */
export function hasCommandKey(event: { ctrlKey: boolean; metaKey: boolean }): boolean {
  return event.ctrlKey || event.metaKey;
}
