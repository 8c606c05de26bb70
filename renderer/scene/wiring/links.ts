import type { Connection, Edge } from '@xyflow/react';
import type { EditorSummary } from '../../../shared/editors';
import type { Mention, Wiring } from '../../../shared/scene';
import { callTool } from '../../state/api';
import { attempt, useScene } from '../store';
import { portOf, SELF } from './graph';

export function canLink({ sourceHandle, targetHandle }: Connection | Edge): boolean {
  return targetHandle === SELF || portOf(sourceHandle).kind === 'event';
}

export async function setLinked(
  editor: EditorSummary,
  wiring: Wiring,
  link: Connection | Edge,
  isLinked: boolean,
): Promise<unknown> {
  const { source: label, target } = link;
  const { kind, name } = portOf(link.sourceHandle);
  useScene.setState({ outcome: undefined });
  if (kind === 'event') {
    const binding = { label, event: name, target, function: portOf(link.targetHandle).name };
    return attempt(editor, isLinked ? 'device_bind_event' : 'device_unbind_event', binding);
  }
  const reference = wiring.devices.find(({ id }) => id === label)?.references.find(({ option }) => option === name);
  if (!reference?.is_array)
    return attempt(editor, 'device_wire', { label, option: name, target: isLinked ? target : undefined });
  // The whole array is written, so it is read afresh: an agent may have just added to it.
  const held = await callTool('device_get_option', { label, option: name, _editor: editor.id }, 'read');
  if (!held.ok) return useScene.setState({ outcome: held.error });
  const items = held.value as (Mention | null)[];
  const index = items.findIndex((item) => item?.id === target);
  const value = isLinked ? [...items, { id: target }] : items.filter((_, at) => at !== index);
  return attempt(editor, 'device_deep_set', { label, option: name, value });
}
