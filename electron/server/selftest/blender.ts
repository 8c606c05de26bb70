import type { Trial } from './trial';

export async function tryBlender(trial: Trial): Promise<void> {
  const name = trial.prefix;
  const scratch = async (): Promise<string[]> =>
    (await trial.call<{ objects: { name: string }[] }>('bl_list_objects', { name })).objects.map((row) => row.name);
  await trial.check('Run Python', () => trial.call('execute_python', { code: '_result = 6 * 7' }, { result: 42 }));
  await trial.check('Create and move an object', async () => {
    await trial.call('bl_create_objects', { objects: [{ type: 'cube', name }] });
    await trial.call('bl_set_transform', { name, location: [1, 2, 3] });
    const code = `_result = list(bpy.data.objects["${name}"].location)`;
    await trial.call('execute_python', { code }, { result: [1, 2, 3] });
  });
  const cleanUp = async (): Promise<void> => {
    const names = await scratch();
    if (names.length > 0) await trial.call('bl_delete_objects', { names });
    await trial.call('bl_list_objects', { name }, { total: 0 });
  };
  await trial.check('Clean up', cleanUp, true);
}
