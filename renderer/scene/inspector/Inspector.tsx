import { Crosshair, Layers, MousePointerClick, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { EditorSummary } from '../../../shared/editors';
import { type Inspected, MAX_INSPECTED } from '../../../shared/scene';
import { Button } from '../../common/Button';
import { Loading } from '../../common/Loading';
import { Placeholder } from '../../common/Placeholder';
import { SearchBox } from '../../common/SearchBox';
import { matcherFor } from '../../common/search';
import { Tabs } from '../../common/Tabs';
import { useEditorRead } from '../../state/editor-reads';
import { kindOf } from '../actor-choices';
import { chooseSpace, frame, useScene } from '../store';
import { Bindings } from './Bindings';
import { type Subject, SubjectContext } from './editing';
import { OptionField } from './OptionField';
import { sharedOptions } from './options';
import { TransformFields } from './TransformFields';
import './inspector.css';

/** To see edits that are made in the editor itself. Those of agents are seen at once. */
const POLL_MS = 1500;

function Options({ actors }: { actors: Inspected[] }): ReactNode {
  const [search, setSearch] = useState('');
  const options = useMemo(() => sharedOptions(actors), [actors]);
  const matches = matcherFor(search);
  const shown = options.filter(({ name, shown_as = '' }) => matches(`${name} ${shown_as}`));
  return (
    <section aria-label="Options">
      <header className="row">
        <h3 className="grow">{actors.length > 1 ? 'Options in common' : 'Options'}</h3>
        {options.length > 8 && <SearchBox label="Search options" value={search} onChange={setSearch} />}
      </header>
      {shown.length === 0 && <p className="muted">None.</p>}
      {shown
        .toSorted((a, b) => Number(Boolean(a.read_only)) - Number(Boolean(b.read_only)))
        .map((option) => (
          <OptionField key={option.name} option={option} title={option.shown_as ?? option.name} />
        ))}
    </section>
  );
}

function Details(subject: Subject): ReactNode {
  const { editor, ids, space } = subject;
  const { data, error } = useEditorRead<{ actors: Inspected[] }>(
    editor.id,
    'scene_inspect',
    { ids, space },
    {
      refetchInterval: POLL_MS * Math.ceil(ids.length / 20),
      // Only across a change of axes, since another selection gets a new component.
      placeholderData: (previous) => previous,
    },
  );
  if (!data) return <Loading what="the selection" error={error} />;
  const { actors } = data;
  const [first] = actors;
  if (!first) return <Placeholder icon={Trash2} title="It is no longer in the scene" />;
  const isOne = actors.length === 1;
  const kinds = [...new Set(actors.map(kindOf))].join(', ');
  return (
    <SubjectContext value={subject}>
      <header className="toolbar">
        <h2 className="clip" title={isOne ? first.id : undefined}>
          {isOne ? first.label : `${actors.length} selected`}
        </h2>
        <span className="muted clip grow" title={kinds}>
          {kinds}
        </span>
        {isOne && <Button icon={Crosshair} look="quiet" label="Show in the viewport" onClick={() => frame(first.id)} />}
      </header>
      <div className="scrolls">
        <section aria-label="Transform" className="transform">
          <header className="row">
            <h3 className="grow">Transform</h3>
            {editor.kind !== 'blender' && (
              <Tabs
                label="Axes"
                tabs={[
                  ['xyz', 'XYZ'],
                  ['luf', 'Left-Up-Forward'],
                ]}
                chosen={space}
                onChoose={chooseSpace}
              />
            )}
          </header>
          <TransformFields actors={actors} />
        </section>
        {actors.every(({ options }) => options) && <Options actors={actors} />}
        {isOne && first.options?.some(({ type }) => type === 'event') && <Bindings device={first.id} />}
      </div>
    </SubjectContext>
  );
}

export function Inspector({ editor }: { editor: EditorSummary }): ReactNode {
  const ids = useScene((state) => state.selected);
  const space = useScene((state) => (editor.kind === 'blender' ? 'xyz' : state.space));
  return (
    <aside className="pane inspector" aria-label="Inspector">
      {ids.length === 0 ? (
        <Placeholder icon={MousePointerClick} title="Nothing is selected">
          <p>Select something here or in the editor. With Ctrl or Shift, edit many at once.</p>
        </Placeholder>
      ) : ids.length > MAX_INSPECTED ? (
        <Placeholder icon={Layers} title={`${ids.length.toLocaleString()} selected`}>
          <p>Select up to {MAX_INSPECTED} to edit them together.</p>
        </Placeholder>
      ) : (
        <Details key={JSON.stringify(ids.toSorted())} editor={editor} ids={ids} space={space} />
      )}
    </aside>
  );
}
