import { request } from 'node:http';

/** Unlike fetch, this sends whatever Host and Origin it is given. */
export function ask(
  url: string,
  headers: Record<string, string> = {},
  body?: string,
): Promise<{ status: number; headers: any; text: string }> {
  return new Promise((resolve, reject) => {
    const options = { method: body === undefined ? 'GET' : 'POST', headers, agent: false };
    request(url, options, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode as number, headers: response.headers, text });
    })
      .on('error', reject)
      .end(body);
  });
}
