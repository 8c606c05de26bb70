import type { Connection, Edge } from '@xyflow/react';
import type { EditorSummary } from '../../../shared/editors';
import type { Fields } from '../../../shared/reply';
import type { Mention, Wiring } from '../../../shared/scene';
import { badInput } from '../../common/number';
import { callTool } from '../../state/api';
import { queueEdit } from '../../state/edit-queue';
import { queries, succeeded } from '../../state/tools';
import { showFor } from '../store';
import { portOf, SELF } from './graph';

type Link = Connection | Edge;

export function canLink({ sourceHandle, targetHandle }: Link): boolean {
  return targetHandle === SELF || portOf(sourceHandle).kind === 'event';
}

async function callFor(_editor: string, wiring: Wiring, link: Link, isLinked: boolean): Promise<[string, Fields]> {
  const { source: label, target } = link;
  const { kind, name } = portOf(link.sourceHandle);
  if (kind === 'event') {
    const binding = { label, event: name, target, function: portOf(link.targetHandle).name };
    return [isLinked ? 'device_bind_event' : 'device_unbind_event', binding];
  }
  const shown = wiring.devices.find(({ id }) => id === label)?.references.find(({ option }) => option === name);
  const { value } = await succeeded<Fields>(callTool('device_get_option', { label, option: name, _editor }, 'read'));
  const held = (value === null ? [] : [value].flat()) as (Mention | null)[];
  const idsOf = (targets: (Mention | null)[] = []): string => String(targets.map((one) => one?.id));
  if (idsOf(held) !== idsOf(shown?.targets))
    throw badInput(`${name} has just been changed.`, 'Check it, and try again.');
  if (!shown?.is_array) return ['device_wire', { label, option: name, target: isLinked ? target : undefined }];
  const items = isLinked ? [...held, { id: target }] : held.toSpliced((link as Edge).data?.index as number, 1);
  return ['device_deep_set', { label, option: name, value: items }];
}

export async function setLinked(editor: EditorSummary, wiring: Wiring, link: Link, isLinked: boolean): Promise<void> {
  const outcome = await queueEdit(async () => {
    const [name, args] = await callFor(editor.id, wiring, link, isLinked);
    await succeeded(callTool(name, { ...args, _editor: editor.id }));
  });
  showFor(editor, { outcome });
  await queries.refetchQueries({ queryKey: ['device_graph'], type: 'active' });
}
