import { type ReactNode, Suspense } from 'react';
import { useFirstRun } from '../setup/first-run';
import { Approvals } from './Approvals';
import { Header } from './Header';
import { Notices } from './Notices';
import { useScreen } from './route';
import { SCREENS } from './screens';
import './app.css';

export function App(): ReactNode {
  const chosen = useScreen();
  const screen = SCREENS.find(({ id }) => id === chosen) ?? SCREENS[0];
  useFirstRun();
  return (
    <div className="app">
      <Header>
        {SCREENS.map(({ id, title, icon: Icon }) => (
          <a key={id} className="tab" href={`#${id}`} aria-current={id === screen.id ? 'page' : undefined}>
            <Icon size={14} aria-hidden /> {title}
          </a>
        ))}
      </Header>
      <main>
        <Approvals />
        <Notices />
        <Suspense>
          <screen.View />
        </Suspense>
      </main>
    </div>
  );
}
