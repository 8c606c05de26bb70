import { parseArgs } from 'node:util';
import { loadBundle } from './cli/load';
import { loadConfig, parsePort, VERSION } from './state/config';

const USAGE = `Backlot ${VERSION}: lets AI agents work in UEFN, Unreal Engine and Blender.

  backlot [--port N]         Open the app
  backlot mcp                Serve MCP over stdio
  backlot serve [--port N]   Serve the panel, and MCP over HTTP, on this computer only
  backlot call TOOL [JSON]   Make one call; JSON may be - to read it from stdin
  backlot selftest [EDITOR]  Try the tools on a running editor, and print a report to share

  --debug                    Trace calls and replies on stderr
  --version, --help`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: 'string' },
      supervised: { type: 'boolean' },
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
  if (command === undefined)
    return loadBundle(__dirname, 'app').appCommand(config, port, () =>
      loadBundle(__dirname, 'serve').serveCommand(config, { port }),
    );
  if (command === 'mcp' && rest.length === 0) return loadBundle(__dirname, 'mcp').mcpCommand(config);
  if (command === 'call' && rest[0] && rest.length <= 2)
    return loadBundle(__dirname, 'call').callCommand(config, rest[0], rest[1]);
  if (command === 'selftest' && rest.length <= 1)
    return loadBundle(__dirname, 'selftest').selftestCommand(config, rest[0]);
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
