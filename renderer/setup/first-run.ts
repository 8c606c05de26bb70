/** Opens the wizard on a first run. */
export function useFirstRun(): void {}
