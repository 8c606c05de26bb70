import { Lock, RotateCcw } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { brief } from '../../../shared/brief';
import { Button } from '../../common/Button';
import { ArrayHead, Items } from './arrays';
import { Actor, Asset, Choice, Colour, type ControlProps, RangedNumber, Switch, Text, Vector } from './controls';
import { setting, useEditing } from './editing';
import { Field } from './Field';
import { controlFor, type Kind, type Option } from './options';

function Members({ option }: ControlProps): ReactNode {
  return (
    <div className="field-below parts">
      {option.parts.map((part) => (
        <OptionField key={part.name} option={part} title={part.name.slice(option.name.length + 1)} />
      ))}
    </div>
  );
}

const CONTROLS: Record<Kind, (props: ControlProps) => ReactNode> = {
  switch: Switch,
  choice: Choice,
  number: RangedNumber,
  text: Text,
  asset: Asset,
  colour: Colour,
  vector: Vector,
  actor: Actor,
  array: ArrayHead,
  struct: ({ option }) => <span className="muted clip">{option.type === 'struct' ? '' : option.type}</span>,
};

interface Props {
  option: Option;
  title: string;
  /** An array's buttons for this item. */
  children?: ReactNode;
}

export function OptionField({ option, title, children }: Props): ReactNode {
  const editing = useEditing(option.name);
  const { read_only, tooltip, isChanged, isMixed } = option;
  if (read_only) {
    return (
      <Field title={title} tooltip={tooltip} state="idle" below={<p className="field-below muted">{read_only}</p>}>
        <Lock size={12} className="muted" aria-label="Read-only" />
        <span className="muted clip">{isMixed ? 'Mixed' : 'value' in option && brief(option.value)}</span>
      </Field>
    );
  }
  const kind = controlFor(option);
  const [Control, props] = [CONTROLS[kind], { option, title, editing }];
  const reset = ({ currentTarget }: MouseEvent): void => {
    // The button is about to go, and would take the keyboard's focus with it.
    currentTarget.closest('fieldset')?.querySelector<HTMLElement>('input, textarea, select, button')?.focus();
    void editing.apply(setting(option.name, () => option.default));
  };
  return (
    <Field
      title={title}
      tooltip={tooltip}
      isChanged={isChanged}
      state={editing.state}
      actions={
        <>
          {isChanged && (
            <Button icon={RotateCcw} look="quiet" label={`Reset to ${brief(option.default)}`} onClick={reset} />
          )}
          {children}
        </>
      }
      below={
        <>
          {option.active === false && (
            <p className="field-below muted">It has no effect with the other options as they are.</p>
          )}
          {kind === 'array' && !isMixed && option.parts.length > 0 && <Items {...props} Item={OptionField} />}
          {kind === 'struct' && <Members {...props} />}
        </>
      }
    >
      <Control {...props} />
    </Field>
  );
}
