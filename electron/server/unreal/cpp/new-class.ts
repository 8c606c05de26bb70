import { basename, dirname, join, relative } from 'node:path';
import type { Fields } from '../../../../shared/reply';
import type { Call } from '../../calls/call';
import { Failure } from '../../calls/failure';
import { writeSources } from '../../source/changes';
import { isInside } from '../../source/paths';
import { readStored } from '../../source/text';
import { filesIn } from '../../verse/walk';
import { readConfig } from '../config';
import { type Engine, engineIfInstalled } from '../engines';
import { sameName } from '../ini';
import { moduleNamed, modulesOf, type SourceModule } from '../modules';
import type { UnrealProject } from '../project';
import { csharpParser } from './csharp';
import { withDependency } from './dependencies';
import { cppPath } from './files';
import { findParent, namesakes, type Parent } from './parents';
import { renderClass, type Shape } from './templates';

export interface ClassRequest {
  className: string;
  parentClass?: string;
  moduleName?: string;
  classDomain?: 'public' | 'private' | 'classes';
  subPath?: string;
}

const EXACT_SHAPES: Record<string, Shape> = {
  AActor: 'ActorClass',
  APawn: 'PawnClass',
  ACharacter: 'CharacterClass',
  UActorComponent: 'ActorComponentClass',
  USceneComponent: 'ActorComponentClass',
  UInterface: 'InterfaceClass',
  SCompoundWidget: 'SlateWidget',
};
const FOLDERS = { public: 'Public', private: 'Private', classes: 'Classes' };
const UNUSED = `PCH_INCLUDE_DIRECTIVE ADDITIONAL_INCLUDE_DIRECTIVES EVENTUAL_CONSTRUCTOR_DECLARATION CLASS_PROPERTIES
EVENTUAL_CONSTRUCTOR_DEFINITION CLASS_FUNCTION_DECLARATIONS ADDITIONAL_MEMBER_DEFINITIONS CURSORFOCUSLOCATION`;

function shapeOf(parent: Parent | undefined): Shape {
  if (!parent) return 'EmptyClass';
  if (parent.macro === 'UINTERFACE') {
    const message = `${parent.name} is an interface, which a class implements beside its real parent.`;
    throw new Failure('unsupported', message, 'Name that parent, then add the interface with write_cpp_file.');
  }
  return (
    EXACT_SHAPES[parent.name] ?? (parent.macro === 'UCLASS' ? 'UObjectClass' : parent.macro ? 'Struct' : 'Derived')
  );
}

/** "ADoor" has its prefix already, and "AIDirector" has not. */
function namesOf(given: string, parent: Parent | undefined): { prefixed: string; bare: string; file: string } {
  const prefix = (parent?.macro ? /^./ : /^[A-Z](?=[A-Z])/).exec(parent?.name ?? '')?.[0] ?? '';
  const accepted = parent?.name === 'UInterface' ? '[UI]' : prefix;
  const hasPrefix = prefix && new RegExp(`^${accepted}([A-Z][a-z]|${prefix}[A-Z])`).test(given);
  const bare = hasPrefix ? given.slice(1) : given;
  return { prefixed: prefix + bare, bare, file: prefix === 'S' ? prefix + bare : bare };
}

function includeOf({ name, module, include, file, barrier }: Parent, own: SourceModule, header: string): string {
  const isOwn = file !== undefined && isInside(own.sourcePath, file);
  if (barrier === 'final') throw new Failure('private_parent', `${name} is final.`, 'Choose another parent.');
  if (barrier && !isOwn) {
    const fix = 'Give it the _API macro of its module, or put the new class in that module.';
    throw new Failure('private_parent', `${module} does not export ${name}, so this would not link.`, fix);
  }
  const isOnIncludePath = isOwn && /^(Public|Classes)[\\/]/i.test(relative(own.sourcePath, file));
  if (isOwn && !isOnIncludePath) return relative(dirname(header), file).replaceAll('\\', '/');
  if (include) return include;
  throw new Failure('private_parent', `${name} is private to ${module}.`, 'Choose a parent with a public header.');
}

/** Behaviour tree nodes inherit methods from GameplayTasks, and do not link without it. */
function modulesFor(parent: Parent | undefined): string[] {
  if (!parent?.module) return [];
  return parent.module === 'AIModule' && parent.name.startsWith('UBT')
    ? [parent.module, 'GameplayTasks']
    : [parent.module];
}

/** UnrealHeaderTool wants the names of headers, and of reflected types less their prefixes, to be unique. */
async function refuseTaken(
  { prefixed, bare, file }: ReturnType<typeof namesOf>,
  isReflected: boolean,
  project: UnrealProject,
  engine: Engine | undefined,
  call: Call,
): Promise<void> {
  const isTwin = (name: string): boolean => sameName(name, `${file}.h`) || sameName(name, `${file}.cpp`);
  const twins = modulesOf(project).flatMap(({ sourcePath }) =>
    sourcePath ? filesIn(sourcePath, isTwin).map((path) => join(sourcePath, path)) : [],
  );
  const isRival = ({ name, macro }: Parent): boolean =>
    name === prefixed || Boolean(isReflected && macro && name.slice(1) === bare);
  const rival = twins.length ? undefined : (await namesakes(bare, project, engine, call)).find(isRival);
  const holder = twins[0] ?? (rival && `${rival.name} in ${rival.module}`);
  if (holder)
    throw new Failure('exists', `The name ${bare} is already taken by ${holder}.`, 'Choose another className.');
}

export async function createClass(request: ClassRequest, project: UnrealProject, call: Call): Promise<Fields> {
  const { className, parentClass = 'UObject', classDomain = 'public', subPath = '' } = request;
  const { config } = call.backlot;
  const module = moduleNamed(project, request.moduleName);
  const engine = await engineIfInstalled(project, config);
  const parent = /^none$/i.test(parentClass) ? undefined : await findParent(parentClass, project, engine, call);
  const shape = shapeOf(parent);
  const names = namesOf(className, parent);
  const folders = subPath.split(/[\\/]/).filter(Boolean);
  if (folders.some((name) => name.startsWith('.')) || /^[\\/]/.test(subPath)) {
    throw new Failure(
      'outside_project',
      'subPath must stay inside the module.',
      'Give folders such as "Weapons/Melee".',
    );
  }
  const place = (domain: string, extension: string) =>
    cppPath(project, join(module.sourcePath, domain, ...folders, names.file + extension), module.plugin);
  const [header, source] = [place(FOLDERS[classDomain], '.h'), place('Private', '.cpp')];
  await refuseTaken(names, Boolean(parent?.macro), project, engine, call);
  const include = parent && includeOf(parent, module, header.absolute);
  const access = classDomain === 'private' ? 'private' : 'public';
  const parser = await csharpParser(config.assets);
  let rules = readStored(module.buildFile)?.text ?? '';
  const addedDependencies: string[] = [];
  for (const needed of modulesFor(parent).filter((name) => name !== module.name)) {
    // Any certain dependency will do: making it public is the module owner's choice.
    if (withDependency(module, needed, 'private', parser, rules).result === 'already_there') continue;
    rules = withDependency(module, needed, access, parser, rules).text;
    addedDependencies.push(needed);
  }
  const query = { project, engine: undefined, host: config, type: 'Game' };
  const notice = readConfig(query, '/Script/EngineSettings.GeneralProjectSettings', 'CopyrightNotice').value;
  const values = {
    ...Object.fromEntries(UNUSED.split(/\s/).map((name) => [name, ''])),
    COPYRIGHT_LINE: notice ? String(notice).replace(/^/gm, '// ') : '',
    UNPREFIXED_CLASS_NAME: names.bare,
    PREFIXED_CLASS_NAME: names.prefixed,
    PREFIXED_BASE_CLASS_NAME: parent?.name ?? '',
    CLASS_MODULE_API_MACRO: classDomain === 'private' ? '' : `${module.name.toUpperCase()}_API `,
    UCLASS_SPECIFIER_LIST: shape === 'InterfaceClass' ? 'MinimalAPI' : '',
    BASE_CLASS_INCLUDE_DIRECTIVE: include ? `#include "${include}"` : '',
    MY_HEADER_INCLUDE_DIRECTIVE: `#include "${[...folders, basename(header.absolute)].join('/')}"`,
    MODULE_NAME: module.name,
  };
  const texts = renderClass(shape, values, engine, rules.includes('\r\n') ? '\r\n' : '\n');
  const taken = [header, source].find(({ absolute }) => readStored(absolute));
  if (taken) throw new Failure('exists', `${taken.relative} already exists.`, 'Choose another className.');
  const files = [
    { path: header, text: texts.header },
    { path: source, text: texts.source },
    ...(addedDependencies.length ? [{ path: cppPath(project, module.buildFile, module.plugin), text: rules }] : []),
  ];
  return {
    className: names.prefixed,
    parentClass: parent?.name ?? null,
    moduleName: module.name,
    headerPath: header.absolute,
    sourcePath: source.absolute,
    templates: texts.templates,
    addedDependencies,
    needsEditorRestart: Boolean(parent?.macro ?? addedDependencies.length),
    _changes: writeSources(files, config),
  };
}
