import { createContext, use, useEffect, useRef, useState } from 'react';
import type { EditorSummary } from '../../../shared/editors';
import type { ErrorBody, Fields } from '../../../shared/reply';
import type { Inspected } from '../../../shared/scene';
import { callTool } from '../../state/api';
import { queueEdit } from '../../state/edit-queue';
import { queries, succeeded } from '../../state/tools';
import { useScene } from '../store';

export interface Subject {
  editor: EditorSummary;
  ids: string[];
  space: 'xyz' | 'luf';
}

/** Makes the call for an edit from what the editor holds at that moment. It may throw an `ErrorBody`. */
export type Edit = (actors: Inspected[]) => [name: string, args: Fields];

/** Called as an edit is made. What it returns is called just before the write, and throws if that would go astray. */
export type Guard = () => (actors: Inspected[]) => void;

export interface Editing {
  state: 'idle' | 'saving' | 'saved' | ErrorBody;
  /** Resolves to whether it was written, once the value that was read back is on screen. */
  apply(edit: Edit): Promise<boolean>;
  clear(): void;
}

export const SubjectContext = createContext<Subject>(undefined as never);
export const GuardContext = createContext<Guard>(() => () => {});

async function write({ editor, ids, space }: Subject, edit: Edit): Promise<void> {
  const _editor = editor.id;
  const { actors } = await succeeded<{ actors: Inspected[] }>(
    callTool('scene_inspect', { ids, space, _editor }, 'read'),
  );
  try {
    if (actors.length === 0) throw { message: 'It has been deleted.', fix: '' };
    const [name, args] = edit(actors);
    await succeeded(callTool(name, { ...args, _editor }));
  } finally {
    await queries.refetchQueries({ queryKey: ['scene_inspect'], type: 'active' });
  }
}

export function useEditing(title: string): Editing {
  const [subject, guard] = [use(SubjectContext), use(GuardContext)];
  const [state, setState] = useState<Editing['state']>('idle');
  const isShown = useRef(true);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);
  const apply = async (edit: Edit): Promise<boolean> => {
    const check = guard();
    setState('saving');
    const error = await queueEdit(() =>
      write(subject, (actors) => {
        check(actors);
        return edit(actors);
      }),
    );
    setState(error ?? 'saved');
    // A click on another actor both commits the field and takes it away.
    if (error && !isShown.current)
      useScene.setState({ outcome: { ...error, message: `${title} was not set. ${error.message}` } });
    return !error;
  };
  return { state, apply, clear: () => setState('idle') };
}

/** What was chosen, until the editor's own value has been read back. */
export function useChosen<T>(held: T, { apply }: Editing, option: string): [T, (value: T) => void] {
  const [chosen, setChosen] = useState<{ value: T }>();
  const choose = async (value: T): Promise<void> => {
    const mine = { value };
    setChosen(mine);
    await apply(setting(option, () => value));
    setChosen((now) => (now === mine ? undefined : now));
  };
  return [chosen ? chosen.value : held, choose];
}

export function setting(option: string, value: () => unknown): Edit {
  return (actors) =>
    actors.length === 1
      ? ['device_deep_set', { label: actors[0]?.id, option, value: value() }]
      : [
          'set_device_properties_bulk',
          { writes: actors.map(({ id }) => ({ label: id, property: option, value: value() })) },
        ];
}
