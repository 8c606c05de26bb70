import { parseArgs } from 'node:util';
import { CLIENT_IDS } from '../../shared/setup';
import { loadBundle } from './cli/load';
import { loadConfig, parsePort, VERSION } from './state/config';

const USAGE = `Backlot ${VERSION}: lets AI agents work in UEFN, Unreal Engine and Blender.

  backlot [--port N]         Open the app
  backlot mcp                Serve MCP over stdio
  backlot serve [--port N]   Serve the panel, and MCP over HTTP, on this computer only
  backlot call TOOL [JSON]   Make one call; JSON may be - to read it from stdin
  backlot setup --client NAME
                             Register with a client; may be repeated. The names are
                             ${CLIENT_IDS.join(', ')}
      --project DIR          In that project's config, not the user's
      --packs LIST           List these tool packs directly, such as uefn,setup
      --dry-run, --remove    Only show the change; take the entry out
  backlot doctor             Check every link from client to editor; takes --project too
  backlot selftest [EDITOR]  Try the tools on a running editor, and print a report to share

  --debug                    Trace calls and replies on stderr
  --version, --help`;

/** Ignoring one of these elsewhere would be worse than refusing it: `call --dry-run` would really run. */
const OPTION_OWNERS: Record<string, (string | undefined)[]> = {
  client: ['setup'],
  project: ['setup', 'doctor'],
  packs: ['setup'],
  'dry-run': ['setup'],
  remove: ['setup'],
};

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: 'string' },
      supervised: { type: 'boolean' },
      client: { type: 'string', multiple: true },
      project: { type: 'string' },
      packs: { type: 'string' },
      'dry-run': { type: 'boolean' },
      remove: { type: 'boolean' },
      debug: { type: 'boolean' },
      version: { type: 'boolean', short: 'v' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help || values.version) return console.log(values.help ? USAGE : VERSION);
  const config = loadConfig(process.env, __dirname, values.debug);
  const port = values.port === undefined ? undefined : parsePort(values.port);
  if (values.port !== undefined && port === undefined) throw new Error('--port takes a number from 0 to 65535.');
  const [command, ...rest] = positionals;
  const misplaced = Object.entries(OPTION_OWNERS).find(([name, owners]) => name in values && !owners.includes(command));
  if (misplaced) throw new Error(`--${misplaced[0]} belongs to \`backlot ${misplaced[1].join('` and `backlot ')}\`.`);
  if (command === undefined)
    return loadBundle(__dirname, 'app').appCommand(config, port, () =>
      loadBundle(__dirname, 'serve').serveCommand(config, { port }),
    );
  if (command === 'mcp' && rest.length === 0) return loadBundle(__dirname, 'mcp').mcpCommand(config);
  if (command === 'call' && rest[0] && rest.length <= 2)
    return loadBundle(__dirname, 'call').callCommand(config, rest[0], rest[1]);
  if (command === 'selftest' && rest.length <= 1)
    return loadBundle(__dirname, 'selftest').selftestCommand(config, rest[0]);
  if (command === 'setup' && rest.length === 0) return loadBundle(__dirname, 'setup').setupCommand(config, values);
  if (command === 'doctor' && rest.length === 0)
    return loadBundle(__dirname, 'setup').doctorCommand(config, values.project);
  if (command === 'serve' && rest.length === 0) {
    await loadBundle(__dirname, 'serve').serveCommand(config, { port, supervised: values.supervised });
    return;
  }
  throw new Error(`Cannot make sense of "${positionals.join(' ').slice(0, 200)}".\n\n${USAGE}`);
}

main().catch((error: Error & { body?: { fix: string } }) => {
  console.error(`backlot: ${error.message} ${error.body?.fix ?? ''}`.trim());
  process.exit(1);
});
