import type { PackInfo } from '../packs';

export const SETUP_PACKS = {
  setup: {
    about: 'Connecting editors and MCP clients to Backlot, and finding out why a connection fails.',
    rules: [
      'When anything fails to connect, call doctor first. A fault that has `repair` names the call that fixes it.',
      'setup_status shows the five steps of set-up, and which are proven.',
      "Change a client's config, an editor's settings or a hook only when the user asks, and show them dry_run first.",
      'No tool reveals or changes the token. The user can, in the panel under Setup.',
    ],
  },
} satisfies Record<string, PackInfo>;
