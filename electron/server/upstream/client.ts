// A bundle of its own, loaded only once the user has enabled a server.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import {
  ErrorCode,
  McpError,
  ResultSchema,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { Fields } from '../../../shared/reply';
import { CUT_OFF, directFetch, StaleSession } from './fetch';

export interface RequestOptions {
  timeout: number;
  signal?: AbortSignal;
  progress?(message: string): void;
}

/** `down` and `rejected` mean that it did not run, `lost` that it may have. */
export type Fault = { kind: 'down' | 'stale' | 'rejected' | 'failed' | 'lost'; message: string };
export type Outcome = { result: Fields; fault?: undefined } | { fault: Fault };

export interface Session {
  request(method: string, params: Fields, options: RequestOptions): Promise<Outcome>;
  close(): void;
}

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EHOSTUNREACH|ENETUNREACH|EAI_AGAIN)$/;
const NOT_STARTED: number[] = [ErrorCode.InvalidParams, ErrorCode.InvalidRequest, ErrorCode.MethodNotFound];
const NO_ANSWER: number[] = [CUT_OFF, ErrorCode.RequestTimeout, ErrorCode.ConnectionClosed];

function faultOf(error: unknown): Fault {
  const { message, code } = error as Error & { code?: unknown };
  if (error instanceof StaleSession) return { kind: 'stale', message: 'The session has ended.' };
  if (NEVER_CONNECTED.test(String(code))) return { kind: 'down', message };
  if (!(error instanceof McpError) || NO_ANSWER.includes(error.code)) return { kind: 'lost', message };
  return { kind: NOT_STARTED.includes(error.code) ? 'rejected' : 'failed', message };
}

export async function connect(
  url: string,
  version: string,
  timeout: number,
  onListChanged: () => void,
): Promise<Session | Fault> {
  const client = new Client({ name: 'backlot', version });
  client.setNotificationHandler(ToolListChangedNotificationSchema, onListChanged);
  const close = (): void => void client.close().catch(() => {});
  try {
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { fetch: directFetch }), { timeout });
  } catch (error) {
    close();
    return faultOf(error);
  }
  return {
    close,
    // The loosest schema, since one odd tool must not hide the others.
    request: (method, params, { timeout, signal, progress }) =>
      client
        .request({ method, params }, ResultSchema, {
          timeout,
          signal,
          onprogress:
            progress && (({ message, progress: done, total }) => progress(message ?? `${done} of ${total ?? '?'}`)),
        })
        .then(
          (result) => ({ result }),
          (error) => ({ fault: faultOf(error) }),
        ),
  };
}
