import { Check, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Editing } from './editing';

interface Props {
  title: string;
  tooltip?: string;
  isChanged?: boolean;
  state: Editing['state'];
  /** At the end of the line. */
  actions?: ReactNode;
  /** Under the line. */
  below?: ReactNode;
  children?: ReactNode;
}

/** A line of the inspector, with what came of the last edit to it. */
export function Field({ title, tooltip, isChanged, state, actions, below, children }: Props): ReactNode {
  return (
    <fieldset className="field" aria-label={title} data-changed={isChanged}>
      <div className="field-name" title={tooltip ? `${title}: ${tooltip}` : title}>
        <span className="clip" data-tooltip={tooltip && true}>
          {title}
        </span>
        {state === 'saving' && <LoaderCircle size={12} className="muted" aria-label="Saving" />}
        {state === 'saved' && <Check size={12} className="good fades" aria-label="Read back from the editor" />}
      </div>
      <div className="row field-value">{children}</div>
      <div className="field-actions">{actions}</div>
      {typeof state === 'object' && (
        <p className="field-below" role="alert">
          <span className="bad">{state.message}</span> {state.fix}
        </p>
      )}
      {below}
    </fieldset>
  );
}
