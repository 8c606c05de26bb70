import { type ReactNode, useEffect, useState } from 'react';
import { hasCommandKey } from '../common/keys';
import { useFirstRun } from '../setup/first-run';
import { useServer } from '../state/server';
import { Approvals } from './Approvals';
import { CrashGuard } from './CrashGuard';
import { Header } from './Header';
import { ListenerBanner } from './ListenerBanner';
import { Notices } from './Notices';
import { Palette } from './Palette';
import { useScreen } from './route';
import { SCREENS } from './screens';
import './app.css';

/** By its place on the keyboard, where the layout has no Latin letters. */
const isK = ({ key, code }: KeyboardEvent): boolean =>
  /^[a-z]$/i.test(key) ? key.toLowerCase() === 'k' : code === 'KeyK';

export function App(): ReactNode {
  const chosen = useScreen();
  const screen = SCREENS.find(({ id }) => id === chosen) ?? SCREENS[0];
  const [isSearching, setSearching] = useState(false);
  const hasUefn = useServer(({ editors }) => editors?.some(({ kind }) => kind === 'uefn') ?? true);
  useFirstRun();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!hasCommandKey(event) || event.shiftKey || event.altKey || !isK(event)) return;
      event.preventDefault();
      setSearching((was) => !was);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <div className="app">
      <Header onSearch={() => setSearching(true)}>
        {SCREENS.map(({ id, title, icon: Icon }) => (
          <a key={id} className="tab" href={`#${id}`} aria-current={id === screen.id ? 'page' : undefined}>
            <Icon size={14} aria-hidden /> <span>{title}</span>
          </a>
        ))}
      </Header>
      <main>
        <Approvals />
        <Notices screen={screen.id} />
        {!hasUefn && screen.id !== 'setup' && <ListenerBanner />}
        <CrashGuard key={screen.id}>
          <screen.View />
        </CrashGuard>
      </main>
      {isSearching && <Palette onClose={() => setSearching(false)} />}
    </div>
  );
}
