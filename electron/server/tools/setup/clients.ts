import * as z from 'zod';
import { CLIENT_IDS } from '../../../../shared/setup';
import { CLIENTS } from '../../setup/clients/catalog';
import { scopeOf } from '../../setup/clients/config-file';
import { testClient } from '../../setup/clients/probe';
import { registerClient } from '../../setup/clients/register';
import { PACK_NAMES } from '../packs';
import { defineTool } from '../tool';

const scopeInput = () => ({
  client: z.enum(CLIENT_IDS),
  project: z.string().min(1).optional().describe("A folder, for that project's config in place of the user's."),
});

export const clientTools = [
  defineTool({
    name: 'setup_client',
    pack: 'setup',
    description:
      "Register Backlot with an MCP client, or remove it. Changes only Backlot's own entry in the client's config, " +
      'keeps a backup, and returns the diff.',
    input: () => ({
      ...scopeInput(),
      packs: z
        .array(z.enum(['all', ...PACK_NAMES]))
        .optional()
        .describe('Packs whose tools the client lists directly. Default: as they are, at first none.'),
      dry_run: z.boolean().optional().describe('Only return the diff.'),
      remove: z.boolean().optional(),
    }),
    effect: 'write',
    evidence: 'real',
    repeatable: true,
    summary: ({ client, remove, dry_run }) =>
      `${remove ? 'Remove Backlot from' : 'Add Backlot to'} ${CLIENTS[client].name}${dry_run ? ' (dry run)' : ''}`,
    run: async ({ client, project, packs, remove, dry_run }, { backlot }) => ({
      ...(await registerClient(backlot.config, scopeOf(backlot.config, client, project), {
        packs,
        remove,
        dryRun: dry_run,
      })),
      dry_run,
    }),
  }),
  defineTool({
    name: 'setup_test',
    pack: 'setup',
    description:
      "Start the exact entry in a client's config, in an almost empty environment, and call through it to each " +
      'running editor.',
    input: scopeInput,
    effect: 'read',
    evidence: 'real',
    summary: ({ client }) => `Test the entry of ${CLIENTS[client].name}`,
    run: async ({ client, project }, { backlot, via }) => ({
      ...(await testClient(backlot.config, scopeOf(backlot.config, client, project), via === 'panel')),
    }),
  }),
];
