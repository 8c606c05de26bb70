import '@xyflow/react/base.css';
import {
  Background,
  type Connection,
  type Edge,
  getViewportForBounds,
  ReactFlow,
  ReactFlowProvider,
  useEdgesState,
  useNodesState,
  useReactFlow,
  type XYPosition,
} from '@xyflow/react';
import { Cable, Maximize, Minus, Plus, Unlink, WandSparkles } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { EditorSummary } from '../../../shared/editors';
import type { OutlineRow, WiredDevice, Wiring } from '../../../shared/scene';
import { Button } from '../../common/Button';
import { Loading } from '../../common/Loading';
import { Placeholder } from '../../common/Placeholder';
import { useEditorRead } from '../../state/editor-reads';
import { FunctionPicker } from '../FunctionPicker';
import { frame, select, useScene } from '../store';
import { DeviceBox } from './DeviceBox';
import { arrange, boundsOf, type DeviceNode, edgesOf, portOf, SELF, shownDevices } from './graph';
import { canLink, setLinked } from './links';
import './wiring.css';

const NODE_TYPES = { device: DeviceBox };
const MAX_SELECTED_SHOWN = 20;
const MIN_ZOOM = 0.02;

interface Props {
  editor: EditorSummary;
  rows: OutlineRow[];
}

function Graph({ editor, rows, wiring }: Props & { wiring: Wiring }): ReactNode {
  const flow = useReactFlow();
  const selected = useScene((state) => state.selected);
  const stage = useRef<HTMLDivElement>(null);
  const shown = useRef<WiredDevice[]>([]);
  const clicked = useRef<string>(undefined);
  const [isAll, setAll] = useState(false);
  // Nodes stay where they are as links come and go, until the person asks for a tidy.
  const [placed, setPlaced] = useState(() => new Map<string, XYPosition>());
  const [nodes, setNodes, onNodesChange] = useNodesState<DeviceNode>([]);
  const [edges, setEdges, onEdgesChange] = useEdgesState<Edge>([]);
  const links = useMemo(() => edgesOf(wiring), [wiring]);
  useEffect(() => setEdges(links), [links, setEdges]);
  useEffect(() => {
    const few = selected.slice(0, MAX_SELECTED_SHOWN);
    // One that has been shown stays, so that the two ends of a new link can be selected in turn.
    const extra = rows.filter(({ id }) => few.includes(id) || placed.has(id));
    const devices = shownDevices(wiring, links, extra, isAll);
    shown.current = devices;
    arrange(devices, links, placed);
    setNodes((before) => {
      const known = new Map(before.map((node) => [node.id, node]));
      return devices.map((device) => ({
        ...known.get(device.id),
        id: device.id,
        type: 'device',
        ariaLabel: device.label,
        data: { device },
        position: placed.get(device.id) as XYPosition,
      }));
    });
  }, [wiring, links, rows, selected, isAll, placed, setNodes]);
  // From the layout, since a node that is out of view has not been measured.
  const show = (ids: string[], maxZoom = 1): void => {
    const { clientWidth = 0, clientHeight = 0 } = stage.current ?? {};
    const bounds =
      placed.size > 0 &&
      boundsOf(
        shown.current.filter(({ id }) => ids.length === 0 || ids.includes(id)),
        placed,
      );
    if (bounds)
      void flow.setViewport(getViewportForBounds(bounds, clientWidth, clientHeight, MIN_ZOOM, maxZoom, '48px'));
  };
  useEffect(() => show([]), [placed, flow.viewportInitialized]);
  // Goes to what was selected elsewhere.
  useEffect(() => {
    if (selected.length === 1 && selected[0] !== clicked.current) show(selected, 0.85);
    clicked.current = undefined;
  }, [selected, flow.viewportInitialized]);
  const tidy = (): void => setPlaced(new Map());
  const [unfinished, setUnfinished] = useState<Connection>();
  const connect = (link: Connection): unknown =>
    portOf(link.sourceHandle).kind === 'event' && link.targetHandle === SELF
      ? setUnfinished(link)
      : setLinked(editor, wiring, link, true);
  const chosen = edges.find((edge) => edge.selected);
  const unlink = (): unknown => chosen && setLinked(editor, wiring, chosen, false);
  return (
    <div ref={stage} className="stage">
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onNodesChange={onNodesChange}
        onEdgesChange={onEdgesChange}
        onNodeDragStop={(_event, _node, moved) => moved.map(({ id, position }) => placed.set(id, position))}
        onNodeClick={(_, { id }) => select([(clicked.current = id)])}
        onNodeDoubleClick={(_, { id }) => frame(id)}
        onConnect={connect}
        onKeyDown={({ key }) => ['Delete', 'Backspace'].includes(key) && unlink()}
        isValidConnection={canLink}
        deleteKeyCode={null}
        multiSelectionKeyCode={null}
        selectionKeyCode={null}
        zoomOnDoubleClick={false}
        connectionRadius={28}
        minZoom={MIN_ZOOM}
        onlyRenderVisibleElements={nodes.length > 150}
      >
        <Background gap={20} />
      </ReactFlow>
      {unfinished && (
        <FunctionPicker
          editor={editor.id}
          target={unfinished.target}
          onPick={(name) => connect({ ...unfinished, targetHandle: `function:${name}` })}
          onClose={() => setUnfinished(undefined)}
        />
      )}
      <div className="stage-tools start">
        <Button
          aria-pressed={isAll}
          onClick={() => {
            setAll(!isAll);
            tidy();
          }}
        >
          Unlinked devices
        </Button>
        <Button icon={WandSparkles} onClick={tidy}>
          Tidy
        </Button>
        {chosen && (
          <Button icon={Unlink} onClick={unlink}>
            Remove link
          </Button>
        )}
      </div>
      <div className="legend muted">
        <span className="row">
          <span className="dot verse" /> Verse reference
        </span>
        <span className="row">
          <span className="dot epic" /> Event binding
        </span>
        <span className="clip" title={wiring.note}>
          {wiring.note ?? 'Drag from a port to a title to link.'}
        </span>
      </div>
      <div className="stage-tools">
        <Button icon={Plus} label="Zoom in" onClick={() => flow.zoomIn()} />
        <Button icon={Minus} label="Zoom out" onClick={() => flow.zoomOut()} />
        <Button icon={Maximize} label="Show everything" onClick={() => show([])} />
      </div>
    </div>
  );
}

export function WiringGraph({ editor, rows }: Props): ReactNode {
  const { data, error } = useEditorRead<Wiring>(editor.id, 'device_graph');
  if (!data) return <Loading what="the wiring" error={error} />;
  if (data.devices.length === 0) return <Placeholder icon={Cable} title="This level has no devices" />;
  return (
    <ReactFlowProvider>
      <Graph editor={editor} rows={rows} wiring={data} />
    </ReactFlowProvider>
  );
}
