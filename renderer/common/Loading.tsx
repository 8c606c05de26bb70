import { LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ErrorBody } from '../../shared/reply';
import { Placeholder } from './Placeholder';

/** Stands in for what has not been read yet, or could not be. */
export function Loading({
  what,
  error,
}: {
  what: string;
  error?: Pick<ErrorBody, 'message' | 'fix'> | null;
}): ReactNode {
  if (!error) return <Placeholder icon={LoaderCircle} title={`Reading ${what}`} />;
  return (
    <Placeholder icon={TriangleAlert} title={`Cannot read ${what}`}>
      <p role="alert">
        {error.message} {error.fix}
      </p>
    </Placeholder>
  );
}
