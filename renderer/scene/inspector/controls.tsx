import { ChevronsUpDown, LocateFixed } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Fields } from '../../../shared/reply';
import { Button } from '../../common/Button';
import { parseNumber } from '../../common/number';
import { mayRefer } from '../actor-choices';
import { select } from '../store';
import { ActorPicker } from './ActorPicker';
import { fromHex, toHex } from './colour';
import { DraftInput } from './DraftInput';
import { type Editing, setting, useChosen } from './editing';
import { isMention, type Option } from './options';
import { Axis } from './TransformFields';

export interface ControlProps {
  option: Option;
  title: string;
  editing: Editing;
}

const textOf = ({ isMixed, value }: Option): string | undefined => (isMixed ? undefined : String(value ?? ''));
const isOptional = ({ type }: Option): boolean => type.startsWith('?');
const memberOf = ({ name }: Option): string => name.slice(name.lastIndexOf('.') + 1);

/** For a slider or a colour: React's onChange fires all through a drag, and the editor wants only its end. */
function DragInput({
  value,
  commit,
  onPreview,
  ...rest
}: ComponentProps<'input'> & { commit(value: string): Promise<unknown>; onPreview?(value?: string): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [dragged, setDragged] = useState<string>();
  const onEnd = useEffectEvent(async (ended: string): Promise<void> => {
    await commit(ended);
    setDragged((now) => (now === ended ? undefined : now));
    onPreview?.();
  });
  useEffect(() => {
    const element = input.current as HTMLInputElement;
    const listener = (): unknown => onEnd(element.value);
    element.addEventListener('change', listener);
    return () => element.removeEventListener('change', listener);
  }, []);
  const onChange = ({ target }: { target: HTMLInputElement }): void => {
    setDragged(target.value);
    onPreview?.(target.value);
  };
  return <input ref={input} value={dragged ?? value} data-draft={dragged && true} onChange={onChange} {...rest} />;
}

export function Switch({ option, title, editing }: ControlProps): ReactNode {
  const [isOn, choose] = useChosen(option.value === true && !option.isMixed, editing, option.name);
  return (
    <>
      <button
        type="button"
        role="switch"
        className="switch"
        aria-label={title}
        aria-checked={isOn}
        onClick={() => choose(!isOn)}
      />
      <span className="muted">{option.isMixed ? 'Mixed' : option.value === null && 'Not set'}</span>
    </>
  );
}

export function Choice({ option, title, editing }: ControlProps): ReactNode {
  const values = option.values ?? [];
  const [chosen, choose] = useChosen(option.isMixed ? undefined : option.value, editing, option.name);
  const index = values.indexOf(chosen as string);
  return (
    <select
      className="control grow"
      aria-label={title}
      value={index}
      onChange={({ target: { value } }) => choose(values[Number(value)])}
    >
      {index < 0 && (
        <option value={-1} disabled>
          {textOf(option) ?? 'Mixed'}
        </option>
      )}
      {values.map((value, at) => (
        <option key={value} value={at}>
          {value}
        </option>
      ))}
    </select>
  );
}

function NumberInput({ option, title, editing, preview }: ControlProps & { preview?: string }): ReactNode {
  const parse = (text: string): number | null => (isOptional(option) && !text.trim() ? null : parseNumber(text));
  return (
    <DraftInput
      className="grow figure"
      aria-label={title}
      inputMode="decimal"
      value={preview ?? textOf(option)}
      {...(option.value === null && !option.isMixed && { placeholder: 'Not set' })}
      commit={(text) => editing.apply(setting(option.name, () => parse(text)))}
      onDiscard={editing.clear}
    />
  );
}

export function RangedNumber(props: ControlProps): ReactNode {
  const { option, title, editing } = props;
  const { min, max } = option;
  const [preview, setPreview] = useState<string>();
  return (
    <>
      <NumberInput {...props} preview={preview} />
      {min !== undefined && max !== undefined && max > min && (
        <DragInput
          type="range"
          aria-label={`${title}, from ${min} to ${max}`}
          title={`${min} to ${max}`}
          min={min}
          max={max}
          step={option.type.endsWith('int') ? 1 : Math.min(1, 10 ** Math.floor(Math.log10((max - min) / 100)))}
          value={Number(option.value)}
          onPreview={setPreview}
          commit={(value) => editing.apply(setting(option.name, () => Number(value)))}
        />
      )}
    </>
  );
}

export function Text({ option, title, editing }: ControlProps): ReactNode {
  return (
    <DraftInput
      isText
      className="grow"
      aria-label={title}
      value={textOf(option)}
      commit={(text) => editing.apply(setting(option.name, () => text))}
      onDiscard={editing.clear}
    />
  );
}

export function Asset({ option, title, editing }: ControlProps): ReactNode {
  const commit = (path: string): Promise<boolean> => editing.apply(setting(option.name, () => path.trim() || null));
  return (
    <DraftInput
      className="grow"
      aria-label={title}
      title="An asset's path"
      value={textOf(option)}
      commit={commit}
      onDiscard={editing.clear}
    />
  );
}

export function Vector({ option, title, editing }: ControlProps): ReactNode {
  return option.parts.map((part) => (
    <Axis key={part.name} name={memberOf(part)}>
      <NumberInput option={part} title={`${title} ${memberOf(part)}`} editing={editing} />
    </Axis>
  ));
}

export function Colour(props: ControlProps): ReactNode {
  const { option, title, editing } = props;
  const parts = option.parts.toSorted(
    (a, b) => 'RGBA'.indexOf(memberOf(a).toUpperCase()) - 'RGBA'.indexOf(memberOf(b).toUpperCase()),
  );
  const [channels, isBytes] = [parts.slice(0, 3), parts[0]?.type === 'int'];
  const valueFor = (hex: string): Fields =>
    Object.fromEntries(fromHex(hex, isBytes).map((value, at) => [memberOf(channels[at] as Option), value]));
  return (
    <>
      <DragInput
        type="color"
        aria-label={title}
        value={toHex(
          channels.map(({ value }) => Number(value)),
          isBytes,
        )}
        commit={(hex) => editing.apply(setting(option.name, () => valueFor(hex)))}
      />
      <Vector {...props} option={{ ...option, parts }} />
    </>
  );
}

export function Actor({ option, title, editing }: ControlProps): ReactNode {
  const [isPicking, setPicking] = useState(false);
  const target = !option.isMixed && isMention(option.value) ? option.value : undefined;
  const set = (value: unknown): unknown => editing.apply(setting(option.name, () => value));
  const type = option.type.replace('?', '');
  const none = option.isMixed ? 'Mixed' : isOptional(option) || type === 'object' ? 'None' : 'Unwired';
  return (
    <>
      <Button
        className="grow reference"
        aria-label={`${title}: ${target?.label ?? none}`}
        title={type}
        onClick={() => setPicking(true)}
      >
        <span className={`clip grow ${target ? '' : none === 'Unwired' ? 'bad' : 'muted'}`}>
          {target?.label ?? none}
        </span>
        <ChevronsUpDown size={12} className="muted" aria-hidden />
      </Button>
      {target && (
        <Button icon={LocateFixed} look="quiet" label={`Select ${target.label}`} onClick={() => select([target.id])} />
      )}
      {isPicking && (
        <ActorPicker
          label={`Choose ${title}`}
          suits={(row) => mayRefer(type, row)}
          onPick={set}
          onNone={() => set(null)}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}
