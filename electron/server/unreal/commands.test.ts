import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DIST } from '../../../build/paths';
import { scratchFolder } from '../../../e2e/support/scratch';
import { write } from '../../../e2e/support/unreal-files';
import { loadConfig } from '../state/config';
import { buildCommand, type Command, engineProgram } from './commands';
import { holdersOf } from './holders';
import { taskkillArguments } from './jobs/program';
import { planUnreal } from './launch';
import { planBuild, planConversion, planHlods, planInsights, planRun } from './plans';
import { openUnrealProject } from './project';
import { exportCommands } from './trace/insights';

const LOG = 'C:\\Users\\Zoë M\\a.log';

function onWindows() {
  const folder = write(scratchFolder(), {
    ...Object.fromEntries(
      ['UnrealEditor', 'UnrealEditor-Cmd', 'UnrealInsights'].map((name) => [
        `UE/Engine/Binaries/Win64/${name}.exe`,
        '',
      ]),
    ),
    'UE/Engine/Binaries/Mac/UnrealEditor.app/Contents/MacOS/UnrealEditor': '',
    'UE/Engine/Build/BatchFiles/Build.bat': '',
    'Game/Game.uproject': '{"EngineAssociation": "../UE"}',
    'Game/Source/Tools.Target.cs': 'Type = TargetType.Editor;',
    'Game/Content/Main.umap': '',
  });
  const host = { ...loadConfig({ BACKLOT_HOME: folder, SystemRoot: 'C:\\Windows' }, DIST), platform: 'win32' as const };
  const engine = { root: join(folder, 'UE'), version: null, ids: [] };
  /** As Windows receives it, with the temporary folder written as C:\My Work (1). */
  const line = ({ args, options }: Pick<Command, 'args' | 'options'>) => {
    expect(options?.windowsVerbatimArguments).toBe(true);
    const [start = '', ...parts] = [options?.argv0, ...args].join(' ').split(folder);
    return [start, ...parts.map((part) => part.replace(/^[^"]*/, (path) => path.replaceAll('/', '\\')))].join(
      'C:\\My Work (1)',
    );
  };
  return { line, setting: { project: openUnrealProject(join(folder, 'Game')), engine, host, log: LOG } };
}

const BINARIES = '"C:\\My Work (1)\\UE\\Engine\\Binaries\\Win64';
const PROJECT = '"C:\\My Work (1)\\Game\\Game.uproject"';

test('Windows: the editor', async () => {
  const { line, setting } = onWindows();
  const plan = (headless: boolean) => planUnreal(setting.project.file, headless, LOG, setting.host);
  const windowed = `${BINARIES}\\UnrealEditor.exe" ${PROJECT} -EnablePlugins=PythonScriptPlugin,EditorScriptingUtilities -ini:EditorSettings:[/Script/UnrealEd.EditorPerformanceSettings]:bThrottleCPUWhenNotForeground=False -AutoDeclinePackageRecovery -nosplash -stdout -abslog="${LOG}"`;
  expect(line(await plan(false))).toBe(windowed);
  expect(line(await plan(true))).toBe(`${windowed} -unattended -RenderOffscreen -nosound -nopause`);
});

test('Windows: a build goes through cmd, with no quote inside a value', () => {
  const { line, setting } = onWindows();
  expect(line(planBuild(setting, {}).command)).toBe(
    `"C:\\Windows\\System32\\cmd.exe" /d /s /c ""C:\\My Work (1)\\UE\\Engine\\Build\\BatchFiles\\Build.bat" Tools Win64 Development -WaitMutex -Project=${PROJECT}"`,
  );
  const build = (project: string) => line(buildCommand(setting.engine, project, [], setting.host));
  expect(build('C:\\R&D\\A.uproject')).toContain('-Project="C:\\R&D\\A.uproject"');
  for (const path of ['C:\\%PATH%\\A.uproject', 'C:\\Go!\\A.uproject', 'C:\\^_^\\A.uproject'])
    expect(() => build(path)).toThrow('Build.bat cannot take');
});

test('Windows: commandlets, games and Insights', () => {
  const { line, setting } = onWindows();
  const always = `-AllowCommandletRendering -SCCProvider=None -unattended -nopause -nosplash -abslog="${LOG}"`;
  expect(line(planConversion(setting, '/Game/Main', {}).command)).toBe(
    `${BINARIES}\\UnrealEditor-Cmd.exe" ${PROJECT} -run=WorldPartitionConvertCommandlet /Game/Main -ConversionSuffix ${always}`,
  );
  expect(line(planHlods(setting, '/Game/Main', 'delete').command)).toBe(
    `${BINARIES}\\UnrealEditor-Cmd.exe" ${PROJECT} /Game/Main -run=WorldPartitionBuilderCommandlet -Builder=WorldPartitionHLODsBuilder -DeleteHLODs ${always}`,
  );
  const files = { log: LOG, trace: 'C:\\a b\\t.utrace' };
  expect(line(planRun(setting, { map: '/Game/Main', preset: 'cpu', headless: false }, files, 'win32'))).toBe(
    `${BINARIES}\\UnrealEditor.exe" ${PROJECT} /Game/Main -game -windowed -ResX=1280 -ResY=720 -nosplash -abslog="${LOG}" -trace=cpu,gpu,frame,bookmark,task,counters -tracefile="C:\\a b\\t.utrace" -notraceserver -statnamedevents -novsync -ExecCmds="t.MaxFPS 0"`,
  );
  const packaged = (...args: string[]) =>
    line(planRun('D:\\A B\\Game.exe', { preset: 'none', headless: false, args }, files, 'win32'));
  expect(packaged('-UserDir=C:\\a b\\')).toMatch('"D:\\A B\\Game.exe" -UserDir="C:\\a b\\\\" -windowed');
  expect(packaged('-UserDir=C:\\a(1)\\b', '-List=a,b')).toMatch(' -UserDir="C:\\a(1)\\b" -List=a,b ');
  expect(() => packaged('-a="b"')).toThrow('cannot be given');
  expect(line(planInsights(setting, files.trace, 'C:\\Zoë M\\x'))).toBe(
    `${BINARIES}\\UnrealInsights.exe" -OpenTraceFile="C:\\a b\\t.utrace" -NoUI -AutoQuit -ABSLOG="${LOG}" -ExecOnAnalysisCompleteCmd="@=C:/Zoë M/x/commands.rsp"`,
  );
  expect(exportCommands('C:\\Zoë M', { trace: '', thread: 'GPU', budgetMs: 1, limit: 1, fromSeconds: 5 })).toContain(
    'TimingInsights.ExportTimingEvents "C:/Zoë M/events.csv" -columns="ThreadId,TimerId,StartTime,Duration,Depth" -startTime=5 -threads="GPU*"\n',
  );
});

test('Windows: a game is asked to close even while it has children', () => {
  const lines = (force: boolean) => taskkillArguments(7, force).map((args) => args.join(' '));
  expect([lines(false), lines(true)]).toEqual([['/PID 7 /T', '/PID 7'], ['/PID 7 /T /F']]);
});

test.each(['Main_WP.umap', '__ExternalActors__/Main_WP/0/A.uasset', 'DataLayers/main_wp/Night.uasset'])(
  'no conversion begins that would delete %s',
  (path) => {
    const { setting } = onWindows();
    write(setting.project.root, { [`Content/${path}`]: 'work' });
    for (const inPlace of [false, true])
      expect(() => planConversion(setting, '/Game/Main', { inPlace })).toThrow('would delete');
    expect(planConversion(setting, '/Game/Main', { reportOnly: true }).command.args).toContain('-ReportOnly');
  },
);

test('macOS: the editor inside its bundle runs commandlets too', () => {
  const { engine } = onWindows().setting;
  expect(engineProgram(engine, 'UnrealEditor-Cmd', 'darwin')).toBe(
    join(engine.root, 'Engine/Binaries/Mac/UnrealEditor.app/Contents/MacOS/UnrealEditor'),
  );
  expect(() => engineProgram(engine, 'UnrealInsights', 'darwin')).toThrow('The engine has no');
});

test('Windows: editors are known by their command lines', async () => {
  const { file } = onWindows().setting.project;
  const typed = file.replaceAll('/', '\\').toUpperCase();
  const listing = [
    `1 "C:\\UE\\UnrealEditor.exe" "${typed}"`,
    `2 C:\\UE\\UnrealEditor-Win64-DebugGame.exe "${typed}" -game`,
    '3 C:\\UE\\UnrealEditor.exe "D:\\Other\\Game.uproject"',
    `4 C:\\UE\\UnrealEditorFortnite-Win64-Shipping.exe`,
    '5 "C:\\UE\\UnrealEditor.exe" "../../../../Game/Game.uproject"',
    '6 "C:\\UE\\UnrealEditor.exe" "../../../../Other/Game.uproject"',
  ];
  expect(await holdersOf(file, 'win32', async () => listing.join('\r\n'))).toEqual([
    { pid: 1, isGame: false },
    { pid: 2, isGame: true },
    { pid: 5, isGame: false },
  ]);
  expect(await holdersOf(file, 'win32', () => Promise.reject(new Error('blocked')))).toBeUndefined();
});
