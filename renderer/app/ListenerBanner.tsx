import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { CopyButton } from '../common/CopyButton';
import { useRead } from '../state/tools';

const POLL_MS = 5000;

export function ListenerBanner(): ReactNode {
  const { data } = useRead<{ state: string; listener_file?: string }>(
    'uefn_status',
    {},
    {
      refetchInterval: ({ state }) => state.data?.state !== 'unsupported' && POLL_MS,
    },
  );
  const file = data?.listener_file;
  if (!file) return null;
  return (
    <section className="notice question" aria-label="UEFN is not connected">
      <Plug size={15} className="warn" aria-hidden />
      <p>
        <strong>UEFN is open, but not connected.</strong> In UEFN, choose Tools &gt; Execute Python Script and pick{' '}
        <code>{file}</code>
      </p>
      <CopyButton text={() => file}>Copy path</CopyButton>
    </section>
  );
}
