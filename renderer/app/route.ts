import { create } from 'zustand';

const fromAddress = (): string => location.hash.slice(1) || 'activity';

/** The screen on show. It is in the address, so reloading and Back work. */
export const useScreen = create<string>(fromAddress);

export function goTo(screen: string): void {
  location.hash = screen;
  useScreen.setState(screen, true);
}

addEventListener('hashchange', () => useScreen.setState(fromAddress(), true));
