import * as z from 'zod';
import { defineTool } from '../tool';

function firstStatement(code: string): string {
  return (
    code
      .slice(0, 2000)
      .match(/^[ \t]*(?!import |from )\S.*/m)?.[0]
      .trim() ?? ''
  );
}

export const pythonTools = [
  defineTool({
    name: 'execute_python',
    pack: 'core',
    alsoIn: ['uefn'],
    description:
      'Run Python inside the editor, with `unreal` or `bpy` in scope. Set `_result` to return a value. The editor ' +
      'is frozen meanwhile, so prefer a tool from find_tools.',
    input: () => ({ code: z.string() }),
    effect: 'destructive',
    evidence: { blender: 'real', unreal: 'simulated' },
    summary: ({ code }) => `Run Python: ${firstStatement(code)}`,
    operation: { blender: 'blender.session.execute_python', unreal: 'unreal.session.execute_python' },
  }),
];
