import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect } from 'vitest';
import type { Agent } from './agent';
import { PYTHON } from './fixtures';
import type { Home } from './home';
import { UnrealRig } from './unreal-engine';
import { write } from './unreal-files';

/** Uses each kind of file that a server reads as it runs, so that one left out of a package shows. */
export async function expectWorking(agent: Agent, home: Home): Promise<void> {
  expect((await agent.client.listTools()).tools).toHaveLength(6);
  expect((await agent.ok('run_script', { script: 'def run():\n    return {"n": 6 * 7}' })).result).toEqual({ n: 42 });
  expect((await agent.ok('setup_client', { client: 'codex', dry_run: true })).diff).toContain('[mcp_servers.backlot]');
  const { project, engine } = new UnrealRig(home);
  write(engine, { 'Engine/Source/Runtime/Core/Public/A.h': 'class FNeedle {};\n' });
  expect(JSON.stringify(await agent.ok('search_engine_cpp', { project, query: 'FNeedle' }))).toContain('A.h');
  expect((await agent.ok('add_module_dependency', { project, dependency: 'UMG' })).result).toBe('added');
  if (!PYTHON) return;
  await agent.start('simulator');
  expect((await agent.ok('list_actors')).total).toBeGreaterThan(0);
  await agent.ok('editor_stop', { discard: true });
}

export async function expectPanel(home: Home, command: string, args: string[]): Promise<void> {
  const server = home.spawn(command, args);
  server.stderr.pipe(process.stderr);
  const { url } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0]);
  const script = /src="\.\/([^"]+\.js)"/.exec(await (await fetch(url)).text())[1];
  expect((await fetch(url + script)).headers.get('content-type')).toMatch(/javascript/);
}
