import { Console } from 'node:console';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { Backlot } from '../backlot';
import type { Answer, Request } from '../calls/call';
import { createMcpServer } from '../mcp/server';
import { noteCaller } from '../setup/clients/sightings';
import type { Config } from '../state/config';
import { exitCleanly, onStopSignal } from './exit';

/** Far above the limit on arguments: an overflow here ends the connection, where the pipeline would explain. */
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;

/** Notes its client's first call, which is what shows as "connected" in Setup. */
class ClientsBacklot extends Backlot {
  private wasCalled = false;

  override call(request: Request): Promise<Answer> {
    if (!this.wasCalled && request.via === 'stdio') {
      this.wasCalled = true;
      noteCaller(this.config, request.agent);
    }
    return super.call(request);
  }
}

export function mcpCommand(config: Config): void {
  // Only the protocol may reach stdout.
  globalThis.console = new Console(process.stderr);
  const backlot = new ClientsBacklot(config);
  const exit = exitCleanly(backlot);
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  // The transport adds a listener for each reply that is waiting on a full pipe.
  process.stdout.setMaxListeners(0);
  serveStdio(({ era }) => createMcpServer(backlot, { via: 'stdio', lasting: true, era }), { transport });
  const { onclose } = transport;
  transport.onclose = () => {
    onclose?.();
    exit();
  };
  onStopSignal(() => void transport.close());
}
