import { Hammer, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { RUN_PRESETS } from '../../shared/project-jobs';
import { Button } from '../common/Button';
import { Problem } from '../common/Problem';
import { useServer } from '../state/server';
import { useJobAction } from './actions';
import { Diagnostics } from './Diagnostics';

const PRESET_NAMES = {
  standard: 'Standard trace',
  cpu: 'CPU trace',
  gpu: 'GPU trace',
  memory: 'Memory trace',
  loading: 'Loading trace',
  benchmark: 'Fixed time step',
  none: 'No trace',
};

/** `known` has the projects of earlier jobs, newest first. */
export function ProjectActions({ known }: { known: string[] }): ReactNode {
  const editors = useServer((server) => server.editors);
  const open = (editors ?? []).flatMap(({ kind, project }) => (kind === 'unreal' && project) || []);
  const projects = [...new Set([...open, ...known])];
  const [typed, setTyped] = useState<string>();
  const [preset, setPreset] = useState('standard');
  const project = (typed ?? projects[0] ?? '').trim();
  const { start, pending, problem } = useJobAction();
  // An open editor cannot be built, only patched.
  const [compile, label] = open.includes(project) ? ['live_coding_compile', 'Live Coding'] : ['build', 'Build'];
  const [outcome, setOutcome] = useState<string>();
  const act = async (tool: string, args = {}): Promise<void> => {
    setOutcome(undefined);
    const reply = await start(tool, { project, ...args });
    if (reply?.outcome) setOutcome(String(reply.note ?? 'The editor has been patched.'));
  };
  return (
    <>
      <div className="row">
        <input
          className="control grow"
          aria-label="Game to build or run"
          placeholder="Path of a .uproject, or its folder"
          list="unreal-projects"
          spellCheck={false}
          value={typed ?? project}
          onChange={(event) => setTyped(event.target.value)}
        />
        <datalist id="unreal-projects">
          {projects.map((path) => (
            <option key={path} value={path} />
          ))}
        </datalist>
        <Button icon={Hammer} disabled={!project} busy={pending === compile} onClick={() => act(compile)}>
          {label}
        </Button>
        <select
          className="control"
          aria-label="Profiling preset"
          value={preset}
          onChange={(event) => setPreset(event.target.value)}
        >
          {RUN_PRESETS.map((name) => (
            <option key={name} value={name}>
              {PRESET_NAMES[name]}
            </option>
          ))}
        </select>
        <Button
          icon={Play}
          disabled={!project}
          busy={pending === 'run_game'}
          onClick={() => act('run_game', { preset })}
        >
          Run game
        </Button>
      </div>
      <Problem error={problem} />
      {Array.isArray(problem?.errors) && <Diagnostics items={problem.errors} project={project} tone="bad" />}
      {outcome && <p role="status">{outcome}</p>}
    </>
  );
}
