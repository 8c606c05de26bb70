import { ArrowDown, ArrowUp, Plus, X } from 'lucide-react';
import { type ComponentType, type ReactNode, use, useEffect, useRef, useState } from 'react';
import type { Inspected } from '../../../shared/scene';
import { Button } from '../../common/Button';
import { badInput } from '../../common/number';
import { mayRefer } from '../actor-choices';
import { ActorPicker } from './ActorPicker';
import type { ControlProps } from './controls';
import { type Guard, GuardContext, setting } from './editing';
import { hasShifted, isAlike, newItemOf, type Option } from './options';

const PAGE = 30;
const CHANGED = badInput('The list has just been changed.', 'Check it, and try again.');

function heldBy(actors: Inspected[], option: Option): unknown[] {
  return actors.map(({ options }) => options?.find(({ name }) => name === option.name)?.value);
}

/** The whole array is written, so one that has changed since it was shown is left alone. */
function replaceItems({ option, editing }: ControlProps, items: unknown[]): Promise<boolean> {
  return editing.apply((actors) => {
    const held = heldBy(actors, option);
    if (held.every((value) => isAlike(value, option.value))) return setting(option.name, () => items)(actors);
    throw CHANGED;
  });
}

export function ArrayHead(props: ControlProps): ReactNode {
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

type ItemView = ComponentType<{ option: Option; title: string; children?: ReactNode }>;

export function Items({ Item, ...props }: ControlProps & { Item: ItemView }): ReactNode {
  const { option, editing } = props;
  const items = option.value as unknown[];
  const [shown, setShown] = useState(PAGE);
  const list = useRef<HTMLDivElement>(null);
  const outerGuard = use(GuardContext);
  // An item is written by its index, so it counts where the items were when the typing or the picking began.
  const seen = useRef(items);
  useEffect(() => {
    if (!list.current?.querySelector('[data-draft], dialog')) seen.current = items;
  });
  const guardFor =
    (index: number): Guard =>
    () => {
      const [before, checkOuter] = [seen.current, outerGuard()];
      return (actors) => {
        checkOuter(actors);
        const held = heldBy(actors, option);
        seen.current = Array.isArray(held[0]) ? held[0] : before;
        if (held.some((now) => hasShifted(before, now, index))) throw CHANGED;
      };
    };
  const change = async (changed: unknown[]): Promise<boolean> =>
    editing.state !== 'saving' && replaceItems(props, changed);
  const move = async (index: number, step: number): Promise<void> => {
    if (!(await change(items.toSpliced(index, 1).toSpliced(index + step, 0, items[index])))) return;
    const buttons = list.current?.children[index + step]?.querySelectorAll<HTMLElement>(
      ':scope > .field-actions [aria-label^=Move]:enabled',
    );
    [...(buttons ?? [])].at(step < 0 ? 0 : -1)?.focus();
  };
  return (
    <div ref={list} className="field-below parts">
      {option.parts.slice(0, shown).map((part, index) => (
        <GuardContext key={part.name} value={guardFor(index)}>
          <Item option={part} title={String(index)}>
            <Button
              icon={ArrowUp}
              look="quiet"
              label="Move up"
              disabled={index === 0}
              onClick={() => move(index, -1)}
            />
            <Button
              icon={ArrowDown}
              look="quiet"
              label="Move down"
              disabled={index === items.length - 1}
              onClick={() => move(index, 1)}
            />
            <Button icon={X} look="quiet" label="Remove" onClick={() => change(items.toSpliced(index, 1))} />
          </Item>
        </GuardContext>
      ))}
      {items.length > shown && (
        <Button look="quiet" onClick={() => setShown(shown + 10 * PAGE)}>
          Show more
        </Button>
      )}
    </div>
  );
}
