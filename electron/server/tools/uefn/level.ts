import { defineTool } from '../tool';

export const levelTools = [
  defineTool({
    name: 'save_level',
    pack: 'uefn',
    description: 'Save the open level and its actors. Returns the assets that are still unsaved.',
    input: () => ({}),
    effect: 'write',
    evidence: 'simulated',
    repeatable: true,
    long: true,
    timeoutSeconds: 600,
    summary: () => 'Save the level',
    operation: { unreal: 'unreal.session.save_level' },
  }),
];
