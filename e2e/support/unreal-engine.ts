import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, ROOT } from '../../build/paths';
import type { Home } from './home';
import { write } from './unreal-files';

export const BUILD_CS = `using UnrealBuildTool;

public class Game : ModuleRules
{
	public Game(ReadOnlyTargetRules Target) : base(Target)
	{
		PublicDependencyModuleNames.AddRange(new string[] { "Core", "CoreUObject", "Engine" });
	}
}
`;

export const SUCCEEDED = ['[1/1] Link [x64] UnrealEditor-Game.dll', 'Result: Succeeded'];

/** The stand-ins are scripts with a #! line, in the places that Linux has them. */
export const CAN_STAND_IN = process.platform === 'linux';

const PROGRAMS = ['Binaries/Linux/UnrealEditor', 'Binaries/Linux/UnrealInsights', 'Build/BatchFiles/Linux/Build.sh'];

/** A C++ project and its engine, on paths with spaces and brackets. unreal_programs.py plays the engine's programs. */
export class UnrealRig {
  readonly engine: string;
  readonly root: string;
  readonly project: string;

  constructor(private readonly home: Home) {
    this.engine = join(home.path, 'Epic (x86)', 'UE [5.6]');
    this.root = join(home.path, 'My Game (2) [new]');
    this.project = join(this.root, 'Game.uproject');
    write(this.engine, { 'Engine/Build/Build.version': '{"MajorVersion": 5, "MinorVersion": 6, "PatchVersion": 1}' });
    write(this.root, {
      'Game.uproject': JSON.stringify({
        EngineAssociation: '../Epic (x86)/UE [5.6]',
        Modules: [{ Name: 'Game', Type: 'Runtime' }],
      }),
      'Source/Game/Game.Build.cs': BUILD_CS,
      'Source/GameEditor.Target.cs': '// Type = TargetType.Game;\nType = TargetType.Editor;',
      'Content/Maps/Main.umap': '',
    });
    for (const program of PROGRAMS) this.addProgram(join(this.engine, 'Engine', program));
    this.script({});
  }

  addProgram(path: string): string {
    const [support, ...args] = [join(ROOT, 'e2e/support'), this.home.path, join(DIST, 'listener/simulator')].map(
      (text) => JSON.stringify(text),
    );
    const lines = [
      '#!/usr/bin/env python3',
      'import sys',
      'sys.dont_write_bytecode = True',
      `sys.path.insert(0, ${support})`,
    ];
    write('', { [path]: [...lines, 'from unreal_programs import main', `main(${args.join(', ')})`].join('\n') });
    chmodSync(path, 0o755);
    return path;
  }

  /** What the next programs do. */
  script(script: object): void {
    write(this.home.path, { 'script.json': JSON.stringify(script) });
  }

  runs(): { name: string; args: string[]; pid: number }[] {
    const path = join(this.home.path, 'runs.jsonl');
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line));
  }

  /** A step at which a program waits until the test lets it go. */
  hold(): { step: { until: string }; release(): void } {
    return { step: { until: join(this.home.path, 'go') }, release: () => void write(this.home.path, { go: '' }) };
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), 'utf8');
  }
}

/** Frames of these lengths in ms. Whatever passes 10 ms is spent in "Spawn, then wait". */
export function traceOf(frames: number[]): unknown[][] {
  let at = 2;
  return frames.flatMap((ms) => {
    const start = at;
    at += ms / 1000;
    return [
      ['GameThread', 'Physics', start + 0.001, start + 0.004, 2],
      ['GameThread', 'UWorld_Tick', start, start + 0.008, 1],
      ...(ms > 10 ? [['GameThread', 'Spawn, then wait', start + 0.01, at, 1]] : []),
      ['GameThread', 'FEngineLoop::Tick', start, at, 0],
      ['RenderThread 0', 'Draw', start, start + 0.005, 0],
    ];
  });
}
