import type { ReactNode } from 'react';
import type { ErrorBody } from '../../shared/reply';

/** An error's cause and fix. */
export function Problem({ error }: { error: Pick<ErrorBody, 'message' | 'fix'> | null | undefined }): ReactNode {
  return (
    error && (
      <div className="problem" role="alert">
        <p className="bad">{error.message}</p>
        <p>{error.fix}</p>
      </div>
    )
  );
}
