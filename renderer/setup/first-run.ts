import { useEffect } from 'react';
import { goTo } from '../app/route';
import { askSetup } from './api';

/** Opens the wizard on a first run, unless the address names a screen. */
export function useFirstRun(): void {
  useEffect(() => {
    if (location.hash) return;
    askSetup<{ first: boolean }>('welcome').then(
      ({ first }) => first && !location.hash && goTo('setup'),
      // The notices say when the server is not answering.
      () => {},
    );
  }, []);
}
