import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import type { Home } from './home';
import { png, writeFile } from './pictures';

/** One triangle. */
function glb(): Buffer {
  const points = Buffer.from(new Float32Array([0, 0, 0, 2, 0, 0, 0, 1, 0]).buffer);
  const scene = JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, name: 'Generated' }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [2, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36 }],
  });
  const json = Buffer.from(scene.padEnd(Math.ceil(scene.length / 4) * 4));
  const words = (...values: number[]): Buffer => Buffer.from(new Uint32Array(values).buffer);
  return Buffer.concat([
    words(0x46546c67, 2, json.length + 64, json.length, 0x4e4f534a),
    json,
    words(36, 0x004e4942),
    points,
  ]);
}

/** ComfyUI's HTTP API, as its documentation and its server describe it. It generates a green square or a triangle. */
export class ComfyMock {
  url = '';
  /** While set, runs stay in the queue, of which the first is running. */
  holding = false;
  readonly queue: [number, string, any][] = [];
  readonly submitted: any[] = [];
  readonly uploads = new Map<string, Buffer>();
  private readonly history: Record<string, object> = {};
  private readonly files = new Map<string, Buffer>();

  static async start(home: Home): Promise<ComfyMock> {
    const mock = new ComfyMock();
    const server = createServer(getRequestListener(mock.routes().fetch, { overrideGlobalObjects: false })).listen(
      0,
      '127.0.0.1',
    );
    await once(server, 'listening');
    home.onClose(() => server.close().closeAllConnections());
    mock.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return mock;
  }

  release(): void {
    this.holding = false;
    for (const [, id, workflow] of this.queue.splice(0)) this.history[id] = this.execute(workflow);
  }

  private save(filename: string, subfolder: string, type: string, content: Buffer): object[] {
    this.files.set([type, subfolder, filename].join('/'), content);
    return [{ filename, subfolder, type }];
  }

  private execute(workflow: Record<string, any>): object {
    const outputs: Record<string, object> = {};
    for (const [id, { class_type, inputs }] of Object.entries(workflow)) {
      if (inputs.width > 8000) {
        const fault = { node_id: id, node_type: class_type, exception_message: 'Allocation on device\n' };
        return {
          outputs: {},
          status: { status_str: 'error', completed: false, messages: [['execution_error', fault]] },
        };
      }
      const image = png(8, () => [0, 200, 0]);
      if (class_type === 'SaveImage')
        outputs[id] = { images: this.save(`${inputs.filename_prefix}_00001_.png`, '', 'output', image) };
      if (class_type === 'PreviewImage')
        outputs[id] = { images: this.save('ComfyUI_temp_00001_.png', '', 'temp', image) };
      if (class_type === 'SaveGLB') outputs[id] = { '3d': this.save('ComfyUI_00001_.glb', 'mesh', 'output', glb()) };
    }
    return { outputs, status: { status_str: 'success', completed: true, messages: [] } };
  }

  private routes(): Hono {
    const app = new Hono();
    app.get('/moved/*', (c) => c.redirect(c.req.path.slice('/moved'.length)));
    app.get('/system_stats', (c) => c.json({ system: { comfyui_version: '0.3.0' }, devices: [{ name: 'cpu' }] }));
    app.get('/queue', (c) => c.json({ queue_running: this.queue.slice(0, 1), queue_pending: this.queue.slice(1) }));
    app.get('/history/:id', (c) => c.json({ [c.req.param('id')]: this.history[c.req.param('id')] }));
    app.get('/view', (c) => {
      const { filename, subfolder, type, preview } = c.req.query();
      const content = this.files.get([type, subfolder, filename].join('/'));
      const headers = { 'content-type': preview?.startsWith('jpeg') ? 'image/jpeg' : 'application/octet-stream' };
      return content ? new Response(new Uint8Array(content), { headers }) : c.body(null, 404);
    });
    app.post('/upload/image', async (c) => {
      const image = (await c.req.formData()).get('image') as File;
      this.uploads.set(image.name, Buffer.from(await image.arrayBuffer()));
      return c.json({ name: image.name, subfolder: '', type: 'input' });
    });
    app.post('/prompt', async (c) => {
      const { prompt } = await c.req.json();
      for (const [id, { class_type, inputs }] of Object.entries<any>(prompt)) {
        if (!inputs.ckpt_name || inputs.ckpt_name === 'model.safetensors') continue;
        const errors = [
          { type: 'value_not_in_list', message: 'Value not in list', details: `ckpt_name: '${inputs.ckpt_name}'` },
        ];
        const error = {
          type: 'prompt_outputs_failed_validation',
          message: 'Prompt outputs failed validation',
          details: '',
        };
        return c.json({ error, node_errors: { [id]: { errors, class_type } } }, 400);
      }
      const [number, id] = [this.submitted.push(prompt), randomUUID()];
      this.queue.push([number, id, prompt]);
      if (!this.holding) this.release();
      return c.json({ prompt_id: id, number, node_errors: {} });
    });
    app.post('/queue', async (c) => {
      const doomed = (await c.req.json()).delete;
      this.queue.push(...this.queue.splice(1).filter(([, id]) => !doomed.includes(id)));
      return c.body(null);
    });
    // As in older versions, it stops whatever is running.
    app.post('/interrupt', (c) => {
      const [, id] = this.queue.shift() ?? [];
      if (id)
        this.history[id] = { outputs: {}, status: { status_str: 'error', messages: [['execution_interrupted', {}]] } };
      return c.body(null);
    });
    return app;
  }
}

const node = (class_type: string, inputs: object, title = class_type) => ({ class_type, inputs, _meta: { title } });

export const WORKFLOWS = {
  Texture: {
    3: node('KSampler', { seed: 1, steps: 20, model: ['4', 0], positive: ['7', 0], negative: ['6', 0] }),
    4: node('CheckpointLoaderSimple', { ckpt_name: 'model.safetensors' }),
    5: node('EmptyLatentImage', { width: 512 }),
    6: node('CLIPTextEncode', { text: 'blurry', clip: ['4', 1] }),
    7: node('CLIPTextEncode', { text: 'a wall', clip: ['4', 1] }),
    8: node('PreviewImage', { images: ['3', 0] }),
    9: node('SaveImage', { filename_prefix: 'ComfyUI', images: ['3', 0] }),
    10: node('Upscaler', { api_key: 'made-up-for-this-test' }),
  },
  Mesh: { 1: node('LoadImage', { image: 'example.png' }), 2: node('SaveGLB', { mesh: ['1', 0] }) },
};

/** Starts a mock and does what a user would: gives its address and saves workflows, here with a BOM. */
export async function configureComfy(home: Home): Promise<ComfyMock> {
  const mock = await ComfyMock.start(home);
  writeFile(join(home.state, 'settings.json'), JSON.stringify({ comfyui: { url: mock.url } }));
  for (const [name, workflow] of Object.entries(WORKFLOWS))
    writeFile(join(home.state, 'workflows', `${name}.json`), `\ufeff${JSON.stringify(workflow, null, 2)}`);
  return mock;
}
