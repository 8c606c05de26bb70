import { ArrowLeft, ArrowRight } from 'lucide-react';
import { type ComponentType, type ReactNode, useRef, useState } from 'react';
import { type SetupStatus, STEP_IDS, type StepId } from '../../shared/setup';
import { goTo } from '../app/route';
import { Button } from '../common/Button';
import { Loading } from '../common/Loading';
import { useRead } from '../state/tools';
import { ClientsStep } from './ClientsStep';
import { ConnectionStep } from './ConnectionStep';
import { EditorStep } from './EditorStep';
import { ListenerStep } from './ListenerStep';
import { Mark, type StepProps } from './parts';
import { TestStep } from './TestStep';
import './setup.css';

const POLL_MS = 1000;

const STEPS: Record<StepId, [title: string, about: string, View: ComponentType<StepProps>]> = {
  editor: ['Editor', 'Choose the editor that your agents will work in. You can come back for another.', EditorStep],
  listener: [
    'Listener',
    'A small script inside the editor takes the calls. It listens on this computer only.',
    ListenerStep,
  ],
  connection: [
    'Port and token',
    'These suit nearly everyone as they are. Changing them needs no restart.',
    ConnectionStep,
  ],
  clients: [
    'Clients',
    'Add Backlot to the apps that run your agents. You see each change before it is made.',
    ClientsStep,
  ],
  test: ['Test', "Backlot starts each entry as its client will, then waits for the client's own first call.", TestStep],
};

function Wizard({ status }: StepProps): ReactNode {
  // It resumes at the first step that is not proven, and then moves only when told to.
  const [current, setCurrent] = useState<StepId>(STEP_IDS.find((id) => !status.steps[id].done) ?? 'test');
  const heading = useRef<HTMLHeadingElement>(null);
  const [title, about, View] = STEPS[current];
  const [previous, next] = [-1, 1].map((step) => STEP_IDS[STEP_IDS.indexOf(current) + step]);
  const look = status.steps[current].done ? 'primary' : undefined;
  const open = (id: StepId): void => {
    setCurrent(id);
    heading.current?.focus();
  };
  return (
    <div className="wizard">
      <nav aria-label="Steps">
        <ol>
          {STEP_IDS.map((id) => (
            <li key={id}>
              <button
                type="button"
                className="step"
                aria-current={id === current ? 'step' : undefined}
                onClick={() => open(id)}
              >
                <Mark state={status.steps[id].done ? 'ok' : 'open'} />
                <span className="grow">
                  <strong>{STEPS[id][0]}</strong>
                  <span className="muted clip" title={status.steps[id].detail}>
                    {status.steps[id].detail}
                  </span>
                </span>
              </button>
            </li>
          ))}
        </ol>
      </nav>
      <div className="pane grow">
        <div className="guide scrolls">
          <header>
            <h2 ref={heading} tabIndex={-1}>
              {title}
            </h2>
            <p className="muted">{about}</p>
          </header>
          <View status={status} />
        </div>
        <footer>
          {previous && (
            <Button icon={ArrowLeft} look="quiet" onClick={() => open(previous)}>
              Back
            </Button>
          )}
          <span className="grow" />
          <Button look={look} onClick={() => (next ? open(next) : goTo('activity'))}>
            {next ? 'Continue' : 'Open Activity'} <ArrowRight size={14} aria-hidden />
          </Button>
        </footer>
      </div>
    </div>
  );
}

export default function SetupScreen(): ReactNode {
  const { data, error, isFetchedAfterMount } = useRead<SetupStatus>('setup_status', {}, { refetchInterval: POLL_MS });
  return data && isFetchedAfterMount ? <Wizard status={data} /> : <Loading what="the set-up" error={error} />;
}
