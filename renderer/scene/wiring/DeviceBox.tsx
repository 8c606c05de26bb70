import { Handle, type NodeProps, Position, useConnection, useUpdateNodeInternals } from '@xyflow/react';
import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useScene } from '../store';
import { type DeviceNode, NODE_WIDTH, SELF } from './graph';

const PROBLEMS = { unwired: 'Unwired', dangling: 'Its target was deleted' };

export function DeviceBox({ id, data: { device } }: NodeProps<DeviceNode>): ReactNode {
  const { label, references, events, functions, type } = device;
  const isSelected = useScene(({ selected }) => selected.includes(id));
  const isLinking = useConnection(({ inProgress, fromNode }) => inProgress && fromNode?.id !== id);
  const remeasure = useUpdateNodeInternals();
  const ports = [...functions, ...references.map(({ option }) => option)].join();
  // The graph must be told when handles come and go.
  useEffect(() => remeasure(id), [ports]);
  return (
    <div className="device" data-selected={isSelected} style={{ width: NODE_WIDTH }}>
      <div className="port title" title={type ?? undefined}>
        <Handle type="target" position={Position.Left} id={SELF} className="whole" data-is-linking={isLinking} />
        <span className="clip">{label}</span>
      </div>
      {functions.map((name) => (
        <div key={name} className="port muted">
          <Handle type="target" position={Position.Left} id={`function:${name}`} className="event" />
          <span className="clip">{name}</span>
        </div>
      ))}
      {events.map((name) => (
        <div key={name} className="port out">
          <span className="clip">{name}</span>
          <Handle type="source" position={Position.Right} id={`event:${name}`} className="event" />
        </div>
      ))}
      {references.map(({ option, type, is_array, problem }) => (
        <div key={option} className="port out" data-problem={problem} title={`${is_array ? '[]' : ''}${type}`}>
          {problem && <TriangleAlert size={12} role="img" aria-label={PROBLEMS[problem]} />}
          <span className="clip">{is_array ? `${option} [ ]` : option}</span>
          <Handle type="source" position={Position.Right} id={`reference:${option}`} className="reference" />
        </div>
      ))}
    </div>
  );
}
