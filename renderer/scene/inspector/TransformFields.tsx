import { type ReactNode, use } from 'react';
import type { Inspected } from '../../../shared/scene';
import { parseNumber } from '../../common/number';
import { DraftInput } from './DraftInput';
import { type Edit, type Subject, SubjectContext, useEditing } from './editing';
import { Field } from './Field';

const PARTS = { location: 'Location', rotation: 'Rotation', scale: 'Scale' };
type Part = keyof typeof PARTS;

/** One axis changes, and each actor keeps its own values along the others. */
function moving({ editor, space }: Subject, part: Part, axis: string, text: string): Edit {
  return (actors) => {
    const moved = (actor: Inspected) => ({ [part]: { ...actor[part], [axis]: parseNumber(text) } });
    if (editor.kind !== 'blender')
      return ['set_actor_transforms', { space, actors: actors.map((actor) => ({ label: actor.id, ...moved(actor) })) }];
    const calls = actors.map((actor) => ({ name: 'bl_set_transform', args: { name: actor.id, ...moved(actor) } }));
    return calls.length === 1 && calls[0] ? [calls[0].name, calls[0].args] : ['batch', { calls }];
  };
}

export function Axis({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <span className="axis" data-axis={name.charAt(0).toUpperCase()}>
      {children}
    </span>
  );
}

function TransformField({ part, actors }: { part: Part; actors: Inspected[] }): ReactNode {
  const subject = use(SubjectContext);
  const { state, apply, clear } = useEditing(PARTS[part]);
  return (
    <Field title={PARTS[part]} state={state}>
      {Object.entries(actors[0]?.[part] ?? {}).map(([axis, value]) => (
        <Axis key={axis} name={axis}>
          <DraftInput
            aria-label={`${PARTS[part]} ${axis}`}
            inputMode="decimal"
            value={actors.every((actor) => actor[part][axis] === value) ? String(value) : undefined}
            commit={(text) => apply(moving(subject, part, axis, text))}
            onDiscard={clear}
          />
        </Axis>
      ))}
    </Field>
  );
}

export function TransformFields({ actors }: { actors: Inspected[] }): ReactNode {
  return Object.keys(PARTS).map((part) => <TransformField key={part} part={part as Part} actors={actors} />);
}
