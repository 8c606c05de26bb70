import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { Home } from './home';

export interface Peer {
  socket: Socket;
  notify(command: string, params: unknown): void;
  answer(fields: object): void;
}

/** A stand-in for UEFN's workflow server, which shares no code with the product. */
export class MockWorkflowServer {
  readonly requests: any[] = [];
  readonly open = new Set<Socket>();
  port = 0;
  buildState = 0;
  canPush = true;
  onConnect: (peer: Peer) => void = () => {};
  onRequest: (peer: Peer) => void = (peer) => peer.answer({ result: { message: '', numErrors: 0, numWarnings: 0 } });

  static async start(home: Home): Promise<MockWorkflowServer> {
    const mock = new MockWorkflowServer();
    const server = createServer((socket) => mock.serve(socket)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    mock.port = (server.address() as AddressInfo).port;
    home.onClose(() => {
      for (const socket of mock.open) socket.destroy();
      server.close();
    });
    return mock;
  }

  private serve(socket: Socket): void {
    let request: any;
    const send = (message: object): void => {
      const body = JSON.stringify(message);
      socket.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    };
    const peer: Peer = {
      socket,
      notify: (command, params) => send({ seq: 0, type: 0, command, params }),
      answer: (fields) => send({ seq: request.seq, type: 2, command: request.command, ...fields }),
    };
    this.open.add(socket);
    socket.on('close', () => this.open.delete(socket)).on('error', () => socket.destroy());
    socket.on('data', (data) => {
      request = JSON.parse(data.toString().split('\r\n\r\n')[1] as string);
      this.requests.push(request);
      this.onRequest(peer);
    });
    peer.notify('updateBuildState', this.buildState);
    peer.notify('canPushVerseChanges', this.canPush);
    this.onConnect(peer);
  }
}
