import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActivityScreen } from '../activity/ActivityScreen';
import { Approvals } from './Approvals';
import { Header } from './Header';
import { Notices } from './Notices';
import './app.css';

export function App(): ReactNode {
  return (
    <div className="app">
      <Header>
        <a className="tab" href="#activity" aria-current="page">
          <Activity size={14} aria-hidden /> Activity
        </a>
      </Header>
      <main>
        <Approvals />
        <Notices />
        <ActivityScreen />
      </main>
    </div>
  );
}
