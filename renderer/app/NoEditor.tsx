import { MonitorOff, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { displayName } from '../../shared/editors';
import { Button } from '../common/Button';
import { Loading } from '../common/Loading';
import { Placeholder } from '../common/Placeholder';
import { chooseEditor, lastChoice, useServer } from '../state/server';
import { StartSimulator } from './StartSimulator';

/** For a screen that needs an editor, while none is known. */
export function NoEditor(): ReactNode {
  const { editors, connection } = useServer();
  if (connection === 'lost' || connection === 'refused')
    return <Placeholder icon={Unplug} title="Waiting for the server" />;
  if (!editors) return <Loading what="the editors" />;
  const closed = lastChoice();
  if (closed && editors.length > 0) {
    return (
      <Placeholder icon={MonitorOff} title={`${displayName(closed)} has closed`}>
        <p>It is shown again if it restarts.</p>
        {editors.map((editor) => (
          <Button key={editor.id} onClick={() => chooseEditor(editor)}>
            Switch to {displayName(editor)}
          </Button>
        ))}
      </Placeholder>
    );
  }
  return (
    <Placeholder icon={MonitorOff} title="No editor is running">
      <p>
        Launch one from <a href="#editors">Editors</a>, or try Backlot on a simulated island. It needs no UEFN and
        touches none of your projects.
      </p>
      <StartSimulator />
    </Placeholder>
  );
}
