import * as z from 'zod';
import { Failure } from '../../calls/failure';
import { writeSources } from '../../source/changes';
import { edited, excerpt, linesOf } from '../../source/edit';
import { readStored } from '../../source/text';
import { csharpParser } from '../../unreal/cpp/csharp';
import { withDependency } from '../../unreal/cpp/dependencies';
import { cppPath, HEADERS, READABLE, readCpp } from '../../unreal/cpp/files';
import { createClass } from '../../unreal/cpp/new-class';
import { outlineOf } from '../../unreal/cpp/outline';
import { outlinePart } from '../../unreal/cpp/outline-part';
import { sameName } from '../../unreal/ini';
import { moduleNamed, modulesOf } from '../../unreal/modules';
import { unrealProjectOf } from '../../unreal/project';
import { name } from '../schema';
import { defineTool } from '../tool';
import { code } from '../uefn/verse-source';
import { choice, identifier, lineRange, project } from '../unreal/inputs';

const file = () => ({
  path: name('Relative to Source/, such as "Game/Public/Door.h", or absolute within it.'),
  plugin: name("Count the path from this project plugin's Source/ instead.").optional(),
  project: project(),
});

export const cppSourceTools = [
  defineTool({
    name: 'list_project_modules',
    pack: 'cpp',
    description: 'List the C++ modules of an Unreal project and its plugins: name, host type and source path.',
    input: () => ({ project: project() }),
    effect: 'read',
    evidence: 'real',
    summary: () => 'List C++ modules',
    run: async (args, call) => ({ modules: modulesOf(await unrealProjectOf(args.project, call)) }),
  }),
  defineTool({
    name: 'create_cpp_class',
    pack: 'cpp',
    description:
      "Create a new C++ class (.h and .cpp) in an Unreal project, from the engine's templates. The prefix comes from " +
      'the parent, whose module is added to Build.cs if need be. Never overwrites. Call build afterwards.',
    input: () => ({
      className: identifier('Such as "Door". The prefix is added.'),
      parentClass: z
        .string()
        .regex(/^(\/Script\/\w+\.)?\w{1,200}$/, 'Must be the name of a C++ class')
        .optional()
        .describe('Of the engine or the project, such as "Actor". "Interface" and "None" work too. Default UObject.'),
      moduleName: identifier("Default: the project's main module.").optional(),
      classDomain: choice(['public', 'private', 'classes'], "The header's folder. Default public.").optional(),
      subPath: z.string().max(200).optional().describe('Folders below that one, such as "Weapons/Melee".'),
      project: project(),
    }),
    effect: 'write',
    evidence: 'simulated',
    timeoutSeconds: 55,
    summary: ({ className }) => `Create C++ class ${className}`,
    run: async (args, call) => createClass(args, await unrealProjectOf(args.project, call), call),
  }),
  defineTool({
    name: 'read_cpp_header',
    pack: 'cpp',
    description:
      'Read a C++ header of an Unreal project: its text, and an outline of each UCLASS, USTRUCT, UINTERFACE and UENUM ' +
      'with its UPROPERTY and UFUNCTION members. A long outline stops at outlineNextLine: pass that as fromLine.',
    input: () => ({ ...file(), ...lineRange() }),
    effect: 'read',
    evidence: 'real',
    summary: ({ path }) => `Read ${path}`,
    async run(args, call) {
      const { path, text } = readCpp(await unrealProjectOf(args.project, call), args, HEADERS);
      // A script's replies are not paged.
      const outline = outlinePart(outlineOf(text), args, call.parent ? Infinity : undefined);
      return { path: path.relative, ...outline, ...excerpt(text, args.fromLine, args.toLine) };
    },
  }),
  defineTool({
    name: 'read_cpp_source',
    pack: 'cpp',
    description: 'Read a .cpp, a Build.cs or another source file of an Unreal project, or some of its lines.',
    input: () => ({ ...file(), ...lineRange() }),
    effect: 'read',
    evidence: 'real',
    summary: ({ path }) => `Read ${path}`,
    async run(args, call) {
      const { path, text } = readCpp(await unrealProjectOf(args.project, call), args, READABLE);
      return { path: path.relative, ...excerpt(text, args.fromLine, args.toLine) };
    },
  }),
  defineTool({
    name: 'write_cpp_file',
    pack: 'cpp',
    description:
      'Create, replace or edit a .h, .cpp, .inl or .cs file of an Unreal project. Give content for a whole file, or ' +
      'oldText and newText to change one place. Keeps its line ends and encoding. activity_revert restores it.',
    input: () => ({
      ...file(),
      content: code('The whole file.').optional(),
      oldText: code('Must occur exactly once.').min(1).optional(),
      newText: code('What takes the place of oldText.').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ path, oldText }) => `${oldText ? 'Edit' : 'Write'} ${path}`,
    async run({ content, oldText, newText, ...args }, call) {
      if ([oldText, newText].some((part) => (part === undefined) === (content === undefined))) {
        const fix = 'Pass content for a whole file, or oldText and newText for a part.';
        throw new Failure('invalid_arguments', 'It takes either content, or both oldText and newText.', fix);
      }
      const path = cppPath(await unrealProjectOf(args.project, call), args.path, args.plugin);
      const before = readStored(path.absolute)?.text ?? null;
      const text = edited(path, before, { text: content, overwrite: true, old_text: oldText, new_text: newText });
      const changes = writeSources([{ path, text }], call.backlot.config);
      const lines = linesOf(changes[0]?.after ?? text).length;
      return { path: path.relative, created: before === null, changed: changes.length > 0, lines, _changes: changes };
    },
  }),
  defineTool({
    name: 'add_module_dependency',
    pack: 'cpp',
    description:
      "Add a module to the dependencies in an Unreal module's Build.cs, for every build. It adds no duplicate, and " +
      'changes nothing else. A private dependency that is asked for as public is moved.',
    input: () => ({
      moduleName: identifier("The module whose Build.cs is edited. Default: the project's main module.").optional(),
      dependency: identifier('Such as "UMG".'),
      access: choice(
        ['public', 'private'],
        "public if the module's public headers use it. Default private.",
      ).optional(),
      project: project(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ dependency, moduleName }) => `Add dependency ${dependency}${moduleName ? ` to ${moduleName}` : ''}`,
    async run({ moduleName, dependency, access = 'private', ...args }, call) {
      const { config } = call.backlot;
      const project = await unrealProjectOf(args.project, call);
      const parser = await csharpParser(config.assets);
      const module = moduleNamed(project, moduleName);
      if (sameName(dependency, module.name)) {
        throw new Failure('invalid_arguments', `${module.name} cannot depend on itself.`, 'Name another module.');
      }
      const path = cppPath(project, module.buildFile, module.plugin);
      const { text, ...placed } = withDependency(module, dependency, access, parser);
      const changes = writeSources([{ path, text }], config);
      return { path: path.relative, changed: changes.length > 0, ...placed, _changes: changes };
    },
  }),
];
