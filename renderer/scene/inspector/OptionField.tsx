import { ArrowDown, ArrowUp, Lock, Plus, RotateCcw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { brief } from '../../../shared/brief';
import { Button } from '../../common/Button';
import { badInput } from '../../common/number';
import { mayRefer } from '../actor-choices';
import { ActorPicker } from './ActorPicker';
import { Actor, Asset, Choice, Colour, type ControlProps, RangedNumber, Switch, Text, Vector } from './controls';
import { setting, useEditing } from './editing';
import { Field } from './Field';
import { isAlike, type Kind, kindOf, newItemOf, type Option } from './options';

const PAGE = 30;

/** The whole array is written, so one that has changed since it was shown is left alone. */
function replaceItems({ option, editing }: ControlProps, items: unknown[]): Promise<boolean> {
  return editing.apply((actors) => {
    const held = actors.map(({ options }) => options?.find(({ name }) => name === option.name)?.value);
    if (held.every((value) => isAlike(value, option.value))) return setting(option.name, () => items)(actors);
    throw badInput('It has just been changed.', 'Check it, and try again.');
  });
}

function ArrayHead(props: ControlProps): ReactNode {
  const { option, title, editing } = props;
  const [isPicking, setPicking] = useState(false);
  if (option.isMixed) return <span className="muted">Mixed</span>;
  const [items, blank] = [option.value as unknown[], newItemOf(option)];
  const add = (item: unknown): unknown => replaceItems(props, [...items, item]);
  const type = option.type === 'array' ? 'object' : option.type.replace(/^[[\]?]+/, '');
  return (
    <>
      <span className="muted grow">{items.length === 1 ? '1 item' : `${items.length.toLocaleString()} items`}</span>
      <Button
        icon={Plus}
        look="quiet"
        label={`Add to ${title}`}
        busy={editing.state === 'saving'}
        onClick={() => (blank === undefined ? setPicking(true) : add(blank))}
      />
      {isPicking && (
        <ActorPicker
          label={`Add to ${title}`}
          suits={(row) => mayRefer(type, row)}
          onPick={add}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}

function Items(props: ControlProps): ReactNode {
  const { option, editing } = props;
  const [shown, setShown] = useState(PAGE);
  const items = option.value as unknown[];
  const change = (changed: unknown[]): unknown => editing.state === 'saving' || replaceItems(props, changed);
  const move = (index: number, step: number): unknown =>
    change(items.toSpliced(index, 1).toSpliced(index + step, 0, items[index]));
  return (
    <div className="field-below parts">
      {option.parts.slice(0, shown).map((part, index) => (
        <OptionField key={part.name} option={part} title={String(index)}>
          <Button icon={ArrowUp} look="quiet" label="Move up" disabled={index === 0} onClick={() => move(index, -1)} />
          <Button
            icon={ArrowDown}
            look="quiet"
            label="Move down"
            disabled={index === items.length - 1}
            onClick={() => move(index, 1)}
          />
          <Button icon={X} look="quiet" label="Remove" onClick={() => change(items.toSpliced(index, 1))} />
        </OptionField>
      ))}
      {items.length > shown && (
        <Button look="quiet" onClick={() => setShown(shown + 10 * PAGE)}>
          Show more
        </Button>
      )}
    </div>
  );
}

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
  const editing = useEditing();
  const { read_only, tooltip, isChanged, isMixed } = option;
  if (read_only) {
    return (
      <Field title={title} tooltip={tooltip} state="idle" below={<p className="field-below muted">{read_only}</p>}>
        <Lock size={12} className="muted" aria-label="Read-only" />
        <span className="muted clip">{isMixed ? 'Mixed' : 'value' in option && brief(option.value)}</span>
      </Field>
    );
  }
  const kind = kindOf(option);
  const [Control, props] = [CONTROLS[kind], { option, title, editing }];
  const reset = (): unknown => editing.apply(setting(option.name, () => option.default));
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
          {kind === 'array' && !isMixed && option.parts.length > 0 && <Items {...props} />}
          {kind === 'struct' && <Members {...props} />}
        </>
      }
    >
      <Control {...props} />
    </Field>
  );
}
