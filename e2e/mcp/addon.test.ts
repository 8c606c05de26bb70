import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { connect } from '../support/agent';
import { newHome } from '../support/fixtures';
import { until } from '../support/home';
import { blenders, canShowWindows, screenFor } from '../support/programs';

if (blenders().length === 0) test.skip('Blender is not installed', () => {});

const PANEL_TEXT = `
import backlot_addon
_result = [text for text, _ in backlot_addon.status_lines()] if hasattr(bpy.types, "BACKLOT_PT_status") else None`;

describe.skipIf(!canShowWindows()).each(blenders())('the add-on in %s', (blender) => {
  test("starts the listener in a Blender that the user opens, and keeps the user's preferences", async () => {
    const home = newHome();
    const inBackground = async (code: string) => {
      const child = home.spawn(blender, [
        '-b',
        '--python-exit-code',
        '1',
        '--python-expr',
        `import bpy; p = bpy.context.preferences; ${code}`,
      ]);
      child.stdout.resume();
      return (await once(child, 'exit'))[0];
    };
    await inBackground('p.edit.undo_steps = 77; p.view.show_splash = False; bpy.ops.wm.save_userpref()');
    const agent = await connect(home);
    await agent.ok('setup_editor', { kind: 'blender', executable: blender });
    const { file, changed } = await agent.ok('setup_listener');
    const [{ preferences, trouble }] = (await agent.ok('setup_status')).hooks;
    expect([changed, trouble, file.startsWith(home.root)]).toEqual([true, undefined, true]);
    // It ends by itself, so the add-on does not hold up a command-line render.
    expect(await inBackground('assert p.edit.undo_steps == 77 and "backlot_addon" in p.addons')).toBe(0);

    const window = home.spawn(blender, [], await screenFor(home));
    window.stdout.resume();
    const { port } = await until(() => home.records()[0], 60_000);
    expect(await agent.ok('diagnostics')).toMatchObject({ kind: 'blender', autostart: true });
    await expect
      .poll(() => agent.python(PANEL_TEXT), { timeout: 30_000 })
      .toEqual([`Listening on port ${port}`, expect.any(String), 'Last contact: just now']);

    const switchedOn = readFileSync(preferences);
    writeFileSync(preferences, readFileSync(home.files('backups', 'userpref.blend.bak')[0]));
    expect((await agent.ok('setup_status')).hooks[0].trouble.message).toMatch(/switched off/);
    writeFileSync(preferences, switchedOn);

    await agent.ok('setup_listener', { remove: true });
    expect([existsSync(file), readFileSync(preferences).includes('backlot_addon')]).toEqual([false, false]);
    await until(() => agent.python('_result = not hasattr(bpy.types, "BACKLOT_PT_status")'), 60_000);
  }, 400_000);
});
