import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { excerpt, linesOf } from '../../source/edit';
import { findDigests, searchApi } from '../../verse/digests';
import { indexVerse } from '../../verse/editables';
import { readVerse, writeVerse } from '../../verse/files';
import { versePath } from '../../verse/paths';
import { projectOf } from '../../verse/project';
import { verseEditors } from '../../verse/target';
import { filesIn, isDigest, isVerse } from '../../verse/walk';
import { name } from '../schema';
import { defineTool } from '../tool';
import { recheckVerseSource } from './declare';

const project = () => name("The .uefnproject file or its folder. Default: the connected editor's.").optional();
const path = () => name('Relative to the content folder, such as "Game/manager.verse".');
export const code = (description: string) =>
  z
    .string()
    .refine((text) => !text.includes('\0') && text.isWellFormed(), 'Must be valid Unicode with no NUL character')
    .describe(description);

export const verseSourceTools = [
  defineTool({
    name: 'verse_list_editables',
    pack: 'uefn',
    description:
      "List a project's Verse devices and classes with their @editable fields: type, default, tooltip, range, enum " +
      'values and mangled property name. Reads the source, so the editor may be closed.',
    input: () => ({ project: project(), class: name('Only classes whose name contains this.').optional() }),
    effect: 'read',
    evidence: 'real',
    summary: () => 'List editable Verse fields',
    async run(args, call) {
      const { classes, unreadable } = indexVerse((await projectOf(args.project, call)).content);
      const wanted = args.class?.toLowerCase() ?? '';
      return {
        classes: classes.filter((found) => found.name.toLowerCase().includes(wanted)),
        unreadable: unreadable.length ? unreadable : undefined,
      };
    },
  }),
  defineTool({
    name: 'verse_list_files',
    pack: 'uefn',
    description: "List the Verse source files (scripts) in a project's content folder.",
    input: () => ({ project: project() }),
    effect: 'read',
    evidence: 'real',
    summary: () => 'List Verse files',
    async run(args, call) {
      const { content } = await projectOf(args.project, call);
      const files = filesIn(content, isVerse).map((path) => ({
        path,
        bytes: statSync(join(content, path), { throwIfNoEntry: false })?.size,
        read_only: isDigest(path) || undefined,
      }));
      return { content, files };
    },
  }),
  defineTool({
    name: 'verse_read_file',
    pack: 'uefn',
    description: 'Read a Verse source file of the project, or some of its lines.',
    input: () => ({
      path: path(),
      project: project(),
      from_line: z.int().min(1).optional(),
      to_line: z.int().min(1).optional().describe('Inclusive.'),
    }),
    effect: 'read',
    evidence: 'real',
    summary: ({ path }) => `Read ${path}`,
    async run({ path, project, from_line, to_line }, call) {
      const file = versePath(await projectOf(project, call), path);
      return { path: file.relative, ...excerpt(readVerse(file), from_line, to_line) };
    },
  }),
  defineTool({
    name: 'verse_write_file',
    pack: 'uefn',
    description:
      'Create or edit a Verse source file of the project. Give text for a whole file, or old_text and new_text to ' +
      'change one place. Keeps its line ends. Call verse_build_trigger afterwards.',
    input: () => ({
      path: path(),
      project: project(),
      text: code('The whole file.').optional(),
      overwrite: z.boolean().optional().describe('Let text replace a file that exists.'),
      old_text: code('Must occur exactly once.').min(1).optional(),
      new_text: code('What takes the place of old_text.').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ path, old_text }) => `${old_text ? 'Edit' : 'Write'} ${path}`,
    async run({ path, project, ...edit }, call) {
      const file = versePath(await projectOf(project, call), path);
      const changes = writeVerse(file, edit, call.backlot.config);
      recheckVerseSource();
      return {
        path: file.relative,
        created: changes[0]?.before === null,
        changed: changes.length > 0,
        lines: linesOf(readVerse(file)).length,
        _changes: changes,
      };
    },
  }),
  defineTool({
    name: 'verse_api_search',
    pack: 'uefn',
    description:
      "Search the Verse API (UEFN's digests) for classes, functions and events by name or by what they do. Returns " +
      'declarations with their documentation and the module to import.',
    input: () => ({
      query: z.string().trim().min(1).max(200).describe('Words, a name, or class.Member.'),
      project: project(),
      limit: z.int().min(1).max(200).optional().describe('Default 10.'),
    }),
    effect: 'read',
    evidence: 'real',
    summary: ({ query }) => `Search the Verse API for ${query}`,
    async run({ query, project: given, limit = 10 }, call) {
      const hasProject = given ?? call.reserved._editor ?? (await verseEditors(call)).length;
      const project = hasProject ? await projectOf(given, call) : undefined;
      return { declarations: searchApi(findDigests(project, call.backlot.config), project, query, limit) };
    },
  }),
];
