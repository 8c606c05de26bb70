import type { Fields } from '../../../shared/reply';
import { skip, type Trial } from './trial';

interface Option {
  name: string;
  type: string;
  value?: unknown;
  min?: number;
  max?: number;
  values?: unknown[];
  read_only?: string;
}

/** Another value that the option should accept. */
function otherValue({ value, min, max, values }: Option): unknown {
  if (values) return values.find((choice) => choice !== value);
  if (typeof value === 'number') return value + 1 < (max ?? Infinity) ? value + 1 : min;
  if (typeof value === 'boolean') return !value;
  return typeof value === 'string' ? 'Zoë' : undefined;
}

async function optionsOf(trial: Trial, label: string): Promise<Option[]> {
  return (await trial.call<{ options: Option[] }>('device_list_options', { label })).options;
}

async function trySetting(trial: Trial, label: string, types: string[]): Promise<void> {
  const isSettable = (option: Option): boolean =>
    types.includes(option.type) &&
    !option.read_only &&
    option.name !== 'LabelOverride' &&
    otherValue(option) !== undefined;
  const found = (await optionsOf(trial, label)).find(isSettable) ?? skip(`It has no ${types[0]} that can be set.`);
  const [option, value] = [found.name, otherValue(found)];
  await trial.call('device_set_option', { label, option, value });
  await trial.call('device_get_option', { label, option }, { value });
}

async function tryVerse(trial: Trial, button: string): Promise<void> {
  const label = `${trial.prefix} Verse`;
  let isPlaced = false;
  await trial.check('Place a Verse device', async () => {
    const { classes } = await trial.call<{ classes: { name: string; fields: Option[] }[] }>('verse_list_editables');
    for (const { name } of classes.flatMap((verse) => [verse, ...verse.fields])) trial.privateNames.add(name);
    const { devices } = await trial.call<{ devices: Fields[] }>('device_scan');
    const { type } = devices.find(({ kind }) => kind === 'verse') ?? skip('The level has no Verse device to copy.');
    trial.privateNames.add(String(type));
    await trial.call('place_device', { device: type, label });
    isPlaced = true;
  });
  if (!isPlaced) return;
  for (const types of [['int', 'float'], ['logic'], ['string']])
    await trial.check(`Set a Verse ${types[0]}`, () => trySetting(trial, label, types));
  await trial.check('Wire a Verse reference', async () => {
    const options = await optionsOf(trial, label);
    const { name: option } = options.find(({ type }) => type === 'button_device') ?? skip('It takes no button.');
    await trial.call('device_wire', { label, option, target: button }, { value: { label: button } });
  });
}

export async function tryDevices(trial: Trial): Promise<void> {
  const [button, trigger] = [`${trial.prefix} Button`, `${trial.prefix} Trigger`];
  await trial.check('Find the routes to devices', async () => {
    const { routes } = await trial.call<{ routes: Fields }>('device_deep_self_test');
    const states = Object.entries(routes).map(([route, state]) => `${route}: ${String(state)}`);
    return states.join('\n');
  });
  await trial.check("Place Epic's devices", async () => {
    await trial.call('place_device', { device: 'Button', label: button });
    await trial.call('place_device', { device: 'Trigger', label: trigger });
  });
  for (const types of [['float', 'int'], ['bool'], ['enum']])
    await trial.check(`Set a device's ${types[0]}`, () => trySetting(trial, trigger, types));
  await trial.check('Bind and unbind an event', async () => {
    const { events } = await trial.call<{ events: string[] }>('device_list_events', { label: button });
    const { functions } = await trial.call<{ functions: string[] }>('device_list_events', { label: trigger });
    const binding = { label: button, event: events[0], target: trigger, function: functions[0] };
    await trial.call('device_bind_event', binding, { bound: true, changed: true });
    await trial.call('device_unbind_event', binding, { bound: false, changed: true });
  });
  await tryVerse(trial, button);
  await trial.check(
    "Read the last Verse build's verdict",
    async () => (await trial.call('verse_compile_status')).verdict,
  );
  await trial.check("Read the playtest's state", async () => (await trial.call('playtest_status')).session);
}
