import * as z from 'zod';
import { Failure } from '../../calls/failure';
import { anyObject, anyValue, fields, name } from '../schema';
import { counted, defineTool } from '../tool';
import { placementInput } from './actors';
import { IN_UEFN, withVerseSource } from './declare';
import { actorInput, adaptSpace, spaceInput } from './transform';

export const ON_DEVICE = { ...IN_UEFN, uefnOnly: true, prepare: withVerseSource } as const;
export const optionInput = () => name('Its name as the author sees it. Letter case and spaces are forgiven.');

const valueInput = () =>
  anyValue(
    'A number, true or false, text, an enum name, a label for a reference, null for none, or a JSON list or object.',
  );
const propertyInput = () => name('An option, or an editor property such as light_component.intensity.');
const shown = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export const deviceTools = [
  defineTool({
    ...ON_DEVICE,
    name: 'place_device',
    description:
      'Place (add) a Creative device by name, such as "Trigger" or "Item Granter", or a Verse device by its class name.',
    input: () => ({
      device: name("Its name, a Verse class that has been built, or a class's path."),
      ...placementInput(),
      options: anyObject('Options to set at once, by name.').optional(),
      ...spaceInput(),
    }),
    effect: 'write',
    adapt: adaptSpace,
    summary: ({ device, label }) => `Place ${label ? `${label} (${device})` : device}`,
    operation: { unreal: 'unreal.devices.placing.place_device' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_scan',
    description:
      "List the level's devices, Epic's and Verse ones, and for each Verse class its fields' internal names and how they " +
      'were found. It reads the source afresh; no other tool needs it first.',
    input: () => ({ label: actorInput().optional() }),
    effect: 'read',
    summary: () => 'Scan devices',
    operation: { unreal: 'unreal.devices.survey.scan' },
    prepare: (args, call) => withVerseSource(args, call, true),
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_list_options',
    description:
      'Every option (setting) or Verse @editable field of a device, with its type and value, and its default, range ' +
      'and tooltip where those are known. `read_only` says why one cannot be set.',
    input: () => ({ label: actorInput() }),
    effect: 'read',
    summary: ({ label }) => `List the options of ${label}`,
    operation: { unreal: 'unreal.devices.settings.list_options' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_deep_options',
    description:
      "A device's options with every nested member and array item as a row of its own, such as Waves[0].Seconds, and which are at their default.",
    input: () => ({ label: actorInput() }),
    effect: 'read',
    summary: ({ label }) => `List the nested options of ${label}`,
    operation: { unreal: 'unreal.devices.nested.deep_options' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_get_option',
    description: 'Read one option or Verse field of a device.',
    input: () => ({ label: actorInput(), option: optionInput() }),
    effect: 'read',
    summary: ({ label, option }) => `Read ${option} of ${label}`,
    operation: { unreal: 'unreal.devices.settings.get_option' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_set_option',
    description:
      'Set (change, configure) one option or Verse @editable field of a device. It is checked against its type and range, and read back.',
    input: () => ({ label: actorInput(), option: optionInput(), value: valueInput() }),
    effect: 'write',
    summary: ({ label, option, value }) => `Set ${option} on ${label} to ${shown(value)}`,
    operation: { unreal: 'unreal.devices.settings.set_option' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_deep_set',
    description: 'Set a nested member or array item of a device option, leaving the rest as it is.',
    input: () => ({
      label: actorInput(),
      option: name('A path from device_deep_options, such as Waves[0].Seconds.'),
      value: valueInput(),
    }),
    effect: 'write',
    summary: ({ label, option, value }) => `Set ${option} on ${label} to ${shown(value)}`,
    operation: { unreal: 'unreal.devices.settings.set_option' },
  }),
  defineTool({
    ...ON_DEVICE,
    name: 'device_deep_self_test',
    description:
      'Which routes to device options, Verse fields and bindings work in this build of UEFN. It changes nothing.',
    input: () => ({}),
    effect: 'read',
    summary: () => 'Test the routes to devices',
    operation: { unreal: 'unreal.devices.survey.self_test' },
  }),
  defineTool({
    ...IN_UEFN,
    name: 'list_editor_properties',
    description:
      'The properties of any actor or of one of its components, with the values of plain ones. For a device, its options.',
    input: () => ({
      label: actorInput(),
      component: name('A property that holds a component, such as light_component.').optional(),
      read: z.array(z.string()).optional().describe('Also read these, whatever their type.'),
    }),
    effect: 'read',
    summary: ({ label }) => `List the properties of ${label}`,
    operation: { unreal: 'unreal.devices.settings.list_properties' },
    prepare: withVerseSource,
  }),
  defineTool({
    ...IN_UEFN,
    name: 'set_device_property',
    description:
      "Set a property of any actor or component, or an option of a device. A device's hidden properties are refused: they block publishing.",
    input: () => ({ label: actorInput(), property: propertyInput(), value: valueInput() }),
    effect: 'write',
    summary: ({ label, property, value }) => `Set ${property} on ${label} to ${shown(value)}`,
    operation: { unreal: 'unreal.devices.settings.set_property' },
    prepare: withVerseSource,
  }),
  defineTool({
    ...IN_UEFN,
    name: 'set_device_properties_bulk',
    description:
      'Set many options or properties, on one device or many, as one undo step: all of them or none. ' +
      '`adjusted` has those that read back in another form than was given.',
    input: () => ({
      writes: z
        .array(fields({ label: actorInput(), property: propertyInput(), value: valueInput() }))
        .max(50_000)
        .optional(),
      label: actorInput().optional(),
      properties: anyObject('With label: values by name.').optional(),
    }),
    effect: 'write',
    summary: ({ writes = [], properties = {} }) =>
      `Set ${counted(writes.length + Object.keys(properties).length, 'value')}`,
    operation: { unreal: 'unreal.devices.settings.set_properties' },
    prepare({ writes = [], label, properties }, call) {
      if ((label === undefined) !== (properties === undefined) || (!properties && writes.length === 0)) {
        throw new Failure('invalid_arguments', 'There is nothing to set.', 'Give writes, or label and properties.');
      }
      const own = Object.entries(properties ?? {}).map(([property, value]) => ({ label, property, value }));
      return withVerseSource({ writes: [...writes, ...own] }, call);
    },
  }),
];
