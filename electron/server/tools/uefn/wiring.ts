import * as z from 'zod';
import type { Fields } from '../../../../shared/reply';
import type { Call } from '../../calls/call';
import { Failure } from '../../calls/failure';
import type { EditorRecord } from '../../editors/record';
import { projectOfEditor, pythonFilesIn } from '../../verse/project';
import { name } from '../schema';
import { counted, defineTool } from '../tool';
import { ON_DEVICE, optionInput } from './devices';
import { actorInput } from './transform';

const ON_EVENTS = { ...ON_DEVICE, needs: ['DeviceToolset'] };

const bindingInput = () => ({
  label: name('The device whose event it is.'),
  event: name('Such as OnInteract. device_list_events has them.'),
  target: name('The device that responds.'),
  function: name('What it does then, such as GrantItem.'),
});

function withPythonFiles(audit: Fields, call: Call): Fields {
  const { findings, not_checked } = audit as { findings: Fields[]; not_checked: string[] };
  try {
    for (const file of pythonFilesIn(projectOfEditor(call.editor as EditorRecord))) {
      findings.push({
        kind: 'python_file',
        file,
        message: `${file} blocks Launch Session and publishing. Move it out of the project.`,
      });
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    not_checked.push(`Python files: ${error.message}`);
  }
  return audit;
}

export const wiringTools = [
  defineTool({
    ...ON_DEVICE,
    name: 'device_wire',
    description:
      "Wire (link, assign) a Verse device's @editable reference to a device, a prop or another Verse device.",
    input: () => ({
      label: actorInput(),
      option: optionInput(),
      target: name('Its label or id. Leave it out to unwire.').optional(),
    }),
    effect: 'write',
    summary: ({ label, option, target }) =>
      target ? `Wire ${option} on ${label} to ${target}` : `Unwire ${option} on ${label}`,
    operation: { unreal: 'unreal.devices.settings.wire' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_set_prop_array',
    description: "Fill a Verse device's @editable array of props or devices. It replaces what the array held.",
    input: () => ({ label: actorInput(), option: optionInput(), targets: z.array(actorInput()).max(10_000) }),
    effect: 'write',
    summary: ({ label, option, targets }) => `Wire ${option} on ${label} to ${counted(targets.length, 'actor')}`,
    operation: { unreal: 'unreal.devices.settings.wire' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_autowire',
    description:
      'Propose a target for each unwired Verse reference, by name and type. It changes nothing unless apply is set.',
    input: () => ({ label: actorInput().optional(), apply: z.boolean().optional() }),
    effect: 'write',
    summary: ({ label, apply }) => `${apply ? 'Wire' : 'Propose wiring for'} ${label ?? 'every Verse device'}`,
    operation: { unreal: 'unreal.devices.audit.autowire' },
  }),
  defineTool({
    ...ON_EVENTS,
    name: 'device_list_events',
    description:
      "A device's events and functions, and the bindings into and out of it. With no label, every binding in the level.",
    input: () => ({ label: actorInput().optional() }),
    effect: 'read',
    summary: ({ label }) => (label ? `List the events of ${label}` : 'List event bindings'),
    operation: { unreal: 'unreal.devices.events.list_events' },
  }),
  defineTool({
    ...ON_EVENTS,
    name: 'device_bind_event',
    description:
      "Bind (connect) one device's event to another's function, so that pressing a button grants an item, say.",
    input: bindingInput,
    effect: 'write',
    summary: (args) => `Bind ${args.label} ${args.event} → ${args.target} ${args.function}`,
    operation: { unreal: 'unreal.devices.events.bind_event' },
  }),
  defineTool({
    ...ON_EVENTS,
    name: 'device_unbind_event',
    description: 'Unbind (disconnect) an event binding between two devices.',
    input: bindingInput,
    effect: 'write',
    summary: (args) => `Unbind ${args.label} ${args.event} → ${args.target} ${args.function}`,
    operation: { unreal: 'unreal.devices.events.unbind_event' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_graph',
    description:
      "The graph of the whole level: each device's Verse references with their targets, its events and its functions, " +
      'and every binding.',
    input: () => ({}),
    effect: 'read',
    timeoutSeconds: 45,
    summary: () => 'Read the graph of devices',
    operation: { unreal: 'unreal.devices.wiring.wiring' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_audit',
    description:
      'Check the island for problems: unwired or dangling references and bindings, duplicate labels, values out of ' +
      'range, and .py files that would block publishing.',
    input: () => ({}),
    effect: 'read',
    timeoutSeconds: 45,
    summary: () => 'Audit the devices',
    operation: { unreal: 'unreal.devices.audit.audit' },
    finish: withPythonFiles,
  }),
];
