import { RotateCw, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { CHECK_AREAS, type Check, type Diagnosis, describeDiagnosis, tally } from '../../shared/setup-checks';
import { Button } from '../common/Button';
import { CopyButton } from '../common/CopyButton';
import { Loading } from '../common/Loading';
import { Problem } from '../common/Problem';
import { Finding, Findings } from '../setup/parts';
import { useAction, useRead } from '../state/tools';

function CheckRow({ check: { state, message, fix, repair } }: { check: Check }): ReactNode {
  const { mutate, isPending, error } = useAction();
  return (
    <Finding state={state} title={message} detail={error ? <Problem error={error} /> : fix}>
      {repair && (
        <Button icon={Wrench} busy={isPending} onClick={() => mutate([repair.tool, repair.args])}>
          Repair
        </Button>
      )}
    </Finding>
  );
}

export default function DoctorScreen(): ReactNode {
  // A check starts every client's entry, which is too much to do whenever the window gets the focus.
  const { data, error, isFetching, refetch } = useRead<Diagnosis>('doctor', {}, { refetchOnWindowFocus: false });
  if (!data) return <Loading what="every link from client to editor" error={error} />;
  const { healthy, checks } = data;
  return (
    <div className="guide scrolls">
      <header className="row">
        <div className="grow" role="status">
          <h2>{healthy ? 'No faults found' : 'Something needs fixing'}</h2>
          <p className="muted">{tally(checks)}, from each client's config to the editor's tick.</p>
        </div>
        <CopyButton text={() => describeDiagnosis(data)}>Copy report</CopyButton>
        <Button icon={RotateCw} busy={isFetching} onClick={() => refetch()}>
          Check again
        </Button>
      </header>
      <Problem error={error} />
      {CHECK_AREAS.map((area) => (
        <Findings key={area} title={area}>
          {checks
            .filter((check) => check.area === area)
            .map((check) => (
              <CheckRow key={check.message} check={check} />
            ))}
        </Findings>
      ))}
    </div>
  );
}
