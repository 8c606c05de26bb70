import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startTime } from '../../electron/server/editors/process';
import { type Agent, connect } from '../support/agent';
import { PYTHON } from '../support/fixtures';
import { until } from '../support/home';
import { CAN_STAND_IN, SUCCEEDED, traceOf } from '../support/unreal-engine';
import { write } from '../support/unreal-files';
import { withUnreal } from '../support/unreal-fixtures';

const COMPILING = '[1/4] Compile [x64] Door.cpp';
const hasEnded = async (pid: number | undefined) => (await startTime(pid as number, 'linux')) === Infinity;
const compilingJob = (agent: Agent) =>
  until(async () => (await agent.ok('job_list')).jobs.find(({ progress }: any) => progress === COMPILING), 40_000);

describe.skipIf(!PYTHON || !CAN_STAND_IN)("with stand-ins for the engine's programs", () => {
  test('a build is judged by its log as well as its exit code', async () => {
    const { rig, agent, project } = await withUnreal();
    rig.script({ steps: ['Door.cpp:3:1: warning: unused', ...SUCCEEDED] });
    expect(await agent.ok('build', { project })).toMatchObject({ verdict: 'succeeded', warnings: [{ line: 3 }] });
    const words = ['GameEditor', 'Linux', 'Development', '-WaitMutex', '-NoHotReloadFromIDE', `-Project=${project}`];
    expect(rig.runs()[0]?.args).toEqual(words);

    rig.script({
      steps: ['Source/Game/Game.Build.cs(7,3): error CS1002: ; expected', 'Total execution time: 1 seconds'],
    });
    expect(await agent.error('build', { project, target: 'game', configuration: 'shipping' })).toMatchObject({
      code: 'build_failed',
      exitCode: 0,
      errors: [{ file: join(rig.root, 'Source/Game/Game.Build.cs'), line: 7, column: 3, code: 'CS1002' }],
    });
    expect(rig.runs()[1]?.args.slice(0, 3)).toEqual(['Shipping', 'Linux', '-TargetType=Game']);

    rig.script({ steps: ['dotnet: not found'] });
    expect(await agent.error('build', { project })).toMatchObject({ code: 'no_verdict', output: 'dotnet: not found' });
    expect((await agent.error('build', { project, target: 'GameEditr' })).fix).toContain('GameEditor');
  });

  test.each(['killed', 'closed'])('a build outlives a server that is %s, and another reads it', async (how) => {
    const { home, rig, agent, project } = await withUnreal();
    const { step, release } = rig.hold();
    rig.script({ steps: [COMPILING, step, ...SUCCEEDED] });
    const { pid } = agent.transport;
    const unanswered = agent.call('build', { project }).catch(() => 'cut off');
    const other = await connect(home, { name: 'other' });
    const { job, fraction } = await compilingJob(other);
    expect(fraction).toBe(0.25);
    if (how === 'killed') process.kill(pid, 'SIGKILL');
    else await agent.client.close();
    expect(await unanswered).toBe('cut off');
    await until(() => hasEnded(pid));

    expect(await other.error('build', { project })).toMatchObject({ code: 'project_busy', job });
    expect((await other.error('editor_start', { kind: 'unreal', project })).code).toBe('project_busy');
    release();
    expect(await other.ok('job_status', { job, _wait: 40 })).toMatchObject({
      state: 'done',
      reply: { verdict: 'succeeded' },
    });
  });

  test('job_cancel from any server, and cancelling the call, end the program', async () => {
    const { home, rig, agent, project } = await withUnreal();
    rig.script({ steps: [COMPILING, rig.hold().step] });
    const starter = await connect(home, { name: 'starter' });
    const { job } = await starter.ok('build', { project, _wait: 0 });
    await starter.client.close();
    await compilingJob(agent);
    const { stdout } = await home.cli(['call', 'job_cancel', JSON.stringify({ job })]);
    expect(JSON.parse(stdout).state).toBe('cancelled');
    expect(await hasEnded(rig.runs()[0]?.pid)).toBe(true);

    const interrupt = new AbortController();
    const call = agent.call('build', { project }, { signal: interrupt.signal }).catch(() => {});
    const second = await compilingJob(agent);
    interrupt.abort();
    await call;
    expect((await agent.ok('job_status', { job: second.job, _wait: 40 })).state).toBe('cancelled');
    expect(await hasEnded(rig.runs()[1]?.pid)).toBe(true);
  });

  test('cancelling ends what a script started, even if that outlasts the script', async () => {
    const { rig, agent, project } = await withUnreal();
    rig.addProgram(join(rig.engine, 'Engine/Build/BatchFiles/Linux/Build.sh.compiler'));
    const script = `#!/bin/sh\n(trap '' TERM; exec "$0.compiler") &\nwait\n`;
    write(rig.engine, { 'Engine/Build/BatchFiles/Linux/Build.sh': script });
    rig.script({ steps: [COMPILING, rig.hold().step] });
    const { job } = await agent.ok('build', { project, _wait: 0 });
    await compilingJob(agent);
    expect((await agent.ok('job_cancel', { job })).state).toBe('cancelled');
    await until(() => hasEnded(rig.runs()[0]?.pid));
  });

  test('commandlets convert to a copy, never over one, and build HLODs', async () => {
    const { rig, agent, project } = await withUnreal();
    const map = { project, map: '/Game/Maps/Main.Main' };
    expect((await agent.error('convert_world_partition', { project, map: '/Game/Maps/Gone' })).code).toBe('not_found');
    expect((await agent.error('convert_world_partition', map)).message).toContain('did not write');
    rig.script({ steps: [{ write: join(rig.root, 'Content/Maps/Main_WP.umap') }] });
    expect((await agent.ok('convert_world_partition', map)).map).toBe('/Game/Maps/Main_WP');
    expect(rig.runs()[1]?.args.slice(1, 4)).toEqual([
      '-run=WorldPartitionConvertCommandlet',
      '/Game/Maps/Main',
      '-ConversionSuffix',
    ]);
    expect((await agent.error('convert_world_partition', map)).code).toBe('exists');
    rmSync(join(rig.root, 'Content/Maps/Main_WP.umap'));
    await agent.ok('convert_world_partition', { ...map, inPlace: true });
    expect(rig.runs()[2]?.args).not.toContain('-ConversionSuffix');

    rig.script({ steps: ['LogWorldPartitionBuilder: Error: Not a partitioned world', { exit: 1 }] });
    expect(await agent.error('build_hlods', map)).toMatchObject({
      code: 'commandlet_failed',
      errors: [{ message: 'Not a partitioned world' }],
    });
    expect(rig.runs()[3]?.args).toEqual(expect.arrayContaining(['-SetupHLODs', '-BuildHLODs']));
  });

  test('a game runs with a trace, is stopped by another server, and its trace is analysed', async () => {
    const { home, rig, agent, project } = await withUnreal();
    rig.script({ trace: traceOf([900, 10, 50, 10, 20, 10, 700]) });
    const run = await agent.ok('run_game', { project, map: '/Game/Maps/Main', preset: 'memory' });
    await until(async () => (await agent.call('read_editor_log', { log_path: run.log })).lines?.length, 40_000);
    expect(run).toMatchObject({ state: 'running', pid: rig.runs()[0]?.pid });
    expect(rig.runs()[0]?.args).toEqual(
      expect.arrayContaining(['-game', '-trace=cpu,gpu,frame,bookmark,memory', `-tracefile=${run.trace}`]),
    );
    expect((await agent.error('analyze_trace')).code).toBe('still_running');
    expect((await agent.error('build', { project })).fix).toContain('stop_game');
    await agent.client.close();

    const other = await connect(home);
    expect((await other.ok('list_game_runs')).runs).toMatchObject([{ job: run.job, state: 'running' }]);
    expect(await other.ok('stop_game')).toMatchObject({ state: 'done', trace: run.trace });
    expect((await other.error('stop_game')).code).toBe('not_running');

    const report = await other.ok('analyze_trace');
    expect(report.frames).toMatchObject({
      count: 5,
      overBudget: 2,
      medianMs: 10,
      maxMs: 50,
      chart: { ms: [10, 50, 10, 20, 10] },
    });
    expect(report.slowFrames).toMatchObject([
      { frame: 2, ms: 50, timers: [{ name: 'Spawn, then wait', selfMs: 40 }, { name: 'UWorld_Tick', selfMs: 5 }, {}] },
      { frame: 4, ms: 20 },
    ]);
    expect(report.timers[1]).toEqual({ name: 'UWorld_Tick', count: 7, selfMs: 35, totalMs: 56, maxMs: 8 });
    const rendering = await other.ok('analyze_trace', { thread: 'RenderThread', budgetMs: 30 });
    expect(rendering).toMatchObject({
      threads: ['RenderThread 0'],
      timers: [{ name: 'Draw' }],
      frames: { overBudget: 1 },
    });
    expect((await other.error('analyze_trace', { thread: 'Audio' })).threads).toEqual(['GameThread', 'RenderThread 0']);

    rig.script({ steps: ['LogInsights: Error: Failed to export', { exit: 0 }] });
    expect(await other.error('analyze_trace')).toMatchObject({
      code: 'export_failed',
      output: expect.stringContaining('Failed to export'),
    });
    expect(readdirSync(join(home.state, 'exports'))).toEqual([]);
  });

  test('a packaged game needs no project, closes on time, and a crash is reported', async () => {
    const { home, rig, agent } = await withUnreal();
    const packaged = rig.addProgram(join(home.path, 'Builds (1)', 'Game [final].sh'));
    const { job } = await agent.ok('run_game', { packaged, preset: 'none', seconds: 1, args: ['-Who=Zoë M'] });
    const { reply } = await agent.ok('job_status', { job, _wait: 40 });
    expect(reply).toEqual({ ok: true, stopped: true, log: expect.any(String) });

    rig.script({ steps: ['LogLoad: Error: Failed to enter /Game/Gone', { exit: 1 }] });
    const started = await agent.call('run_game', { packaged, map: '/Game/Gone', args: ['-Who=Zoë M'] });
    const { error } = started.ok ? (await agent.ok('job_status', { job: started.job, _wait: 40 })).reply : started;
    expect(error.message).toBe('The game exited with code 1: Failed to enter /Game/Gone');
    expect(rig.runs().at(-1)?.args.slice(0, 2)).toEqual(['/Game/Gone', '-Who=Zoë M']);
    expect((await agent.error('run_game', { packaged: write(join(home.path, 'Empty'), { x: '' }) })).code).toBe(
      'not_found',
    );
  });
});
