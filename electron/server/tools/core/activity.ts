import * as z from 'zod';
import { type ActivityRow, hasFailed } from '../../../../shared/activity';
import { rowOf } from '../../activity/format';
import { defineTool } from '../tool';

export const activityTools = [
  defineTool({
    name: 'activity_list',
    pack: 'core',
    description: 'The history of calls from every agent and the panel, newest first.',
    input: () => ({
      limit: z.int().min(1).max(10_000).optional().describe('Default 20.'),
      agent: z.string().optional(),
      tool: z.string().optional(),
      editor: z.string().optional().describe('An editor id.'),
      outcome: z.enum(['ok', 'failed', 'running', 'not_run', 'rolled_back', 'partial', 'unknown']).optional(),
      writes_only: z.boolean().optional(),
      detail: z.boolean().optional().describe('Include arguments, replies and changed values.'),
    }),
    effect: 'read',
    evidence: 'real',
    summary: () => 'List activity',
    async run({ limit = 20, agent, tool, editor, outcome, writes_only, detail }, call) {
      const matches = (row: ActivityRow): boolean =>
        row.id !== call.id &&
        (!agent || row.agent === agent) &&
        (!tool || row.tool === tool) &&
        (!editor || row.editor === editor) &&
        (!outcome || (outcome === 'failed' ? hasFailed(row) : row.outcome === outcome)) &&
        (!writes_only || row.effect !== 'read');
      const calls = await call.backlot.history.newest(limit, matches);
      return { calls: calls.map((found) => ({ ...(detail ? found : rowOf(found)), at: new Date(found.at) })) };
    },
  }),
  defineTool({
    name: 'request_cancel',
    pack: 'core',
    description:
      "Cancel any agent's running call. One that is still queued never runs; one that holds the editor runs to its end.",
    input: () => ({ id: z.string().describe('From activity_list.') }),
    effect: 'write',
    evidence: 'real',
    repeatable: true,
    summary: () => 'Cancel a call',
    run: ({ id }, call) => call.backlot.running.cancel(id, call),
  }),
];
