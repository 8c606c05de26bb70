import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, test } from 'vitest';
import { type Agent, connect } from './agent';
import { Home } from './home';
import { blenders, canShowWindows, screenFor } from './programs';

/** One running Blender that a file's tests share. Each test finds it with the default cube, light and camera. */
export class SharedBlender {
  home!: Home;
  agent!: Agent;
  version!: number[];

  ok = (tool: string, args: object = {}): Promise<any> => this.agent.ok(tool, args);
  error = (tool: string, args: object = {}): Promise<any> => this.agent.error(tool, args);
  python = (code: string): Promise<any> => this.agent.python(code);
  /** The value of one Python expression. */
  value = (expression: string): Promise<any> => this.agent.python(`_result = ${expression}`);
  /** A path in the temporary home. Files stay from test to test. */
  file = (name: string): string => join(this.home.path, name);

  atLeast(major: number, minor = 0): boolean {
    return (this.version[0] - major || this.version[1] - minor) >= 0;
  }

  /** Makes a call, and gives its id for activity_revert. */
  async did(tool: string, args: object): Promise<string> {
    await this.ok(tool, args);
    return (await this.ok('activity_list', { tool, limit: 1 })).calls[0].id;
  }
}

/** Declares the tests once for each installed Blender. It has no window unless `window` is set. */
export function inEachBlender(
  tests: (blender: SharedBlender) => void,
  { window = false, env = {} }: { window?: boolean; env?: Record<string, string> } = {},
): void {
  if (blenders().length === 0) test.skip('Blender is not installed', () => {});
  for (const executable of blenders()) {
    describe.skipIf(window && !canShowWindows())(`${executable} ${window ? 'with a window' : '-b'}`, () => {
      const blender = new SharedBlender();
      beforeAll(async () => {
        blender.home = new Home({ BACKLOT_BLENDER: executable, ...env });
        if (window) Object.assign(blender.home.env, await screenFor(blender.home));
        blender.agent = await connect(blender.home);
        const { version } = await blender.agent.start('blender', { headless: !window });
        blender.version = version.split('.').map(Number);
      });
      beforeEach(async () => void (await blender.ok('bl_new_file', { discard: true })));
      afterAll(() => blender.home.close());
      tests(blender);
    });
  }
}
