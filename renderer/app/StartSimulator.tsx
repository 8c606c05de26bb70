import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../common/Button';
import { Problem } from '../common/Problem';
import { useAction } from '../state/tools';

export function StartSimulator(): ReactNode {
  const { mutate, isPending, isSuccess, error } = useAction();
  return (
    <>
      {/* On success it stays busy: the button goes away as soon as the editor is listed. */}
      <Button
        icon={Play}
        look="primary"
        busy={isPending || isSuccess}
        onClick={() => mutate(['editor_start', { kind: 'simulator' }])}
      >
        Open a simulated island
      </Button>
      <Problem error={error} />
    </>
  );
}
