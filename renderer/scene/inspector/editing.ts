import { createContext, use, useState } from 'react';
import type { EditorSummary } from '../../../shared/editors';
import type { ErrorBody, Fields } from '../../../shared/reply';
import type { Inspected } from '../../../shared/scene';
import { callTool } from '../../state/api';
import { queries, succeeded } from '../../state/tools';

export interface Subject {
  editor: EditorSummary;
  ids: string[];
  space: 'xyz' | 'luf';
}

/** Makes the call for an edit from what the editor holds at that moment. It may throw an `ErrorBody`. */
export type Edit = (actors: Inspected[]) => [name: string, args: Fields];

export interface Editing {
  state: 'idle' | 'saving' | 'saved' | ErrorBody;
  /** Resolves to whether it was written, once the value that was read back is on screen. */
  apply(edit: Edit): Promise<boolean>;
  clear(): void;
}

export const SubjectContext = createContext<Subject>(undefined as never);

/** One edit at a time: the next axis of a location must be written with the last one's new value. */
let lastEdit: Promise<unknown> = Promise.resolve();

async function write({ editor, ids, space }: Subject, edit: Edit): Promise<void> {
  const _editor = editor.id;
  const { actors } = await succeeded<{ actors: Inspected[] }>(
    callTool('scene_inspect', { ids, space, _editor }, 'read'),
  );
  if (actors.length === 0) throw { message: 'It has been deleted.', fix: '' };
  const [name, args] = edit(actors);
  try {
    await succeeded(callTool(name, { ...args, _editor }));
  } finally {
    await queries.refetchQueries({ queryKey: ['scene_inspect'], type: 'active' });
  }
}

export function useEditing(): Editing {
  const subject = use(SubjectContext);
  const [state, setState] = useState<Editing['state']>('idle');
  const apply = (edit: Edit): Promise<boolean> => {
    setState('saving');
    const ended = lastEdit
      .then(() => write(subject, edit))
      .then(
        () => 'saved' as const,
        (error: ErrorBody) => error,
      );
    lastEdit = ended;
    return ended.then((outcome) => {
      setState(outcome);
      return outcome === 'saved';
    });
  };
  return { state, apply, clear: () => setState('idle') };
}

export function setting(option: string, value: () => unknown): Edit {
  return ([first, ...others]) =>
    first && others.length === 0
      ? ['device_deep_set', { label: first.id, option, value: value() }]
      : [
          'set_device_properties_bulk',
          { writes: [first, ...others].map((actor) => ({ label: actor?.id, property: option, value: value() })) },
        ];
}
