import { setTimeout as sleep } from 'node:timers/promises';
import type { Fields } from '../../../shared/reply';
import type { Config } from '../state/config';
import type { Tool } from '../tools/tool';
import { epicName, listableName } from './names';
import { wrapRemoteTool } from './remote-tool';
import { enabledUpstreams, HOW_TO_ENABLE, PRESETS } from './settings';
import { Upstream } from './upstream';

const WATCH_MS = 2000;
const FRESH_MS = 500;

/** The tools of every enabled upstream server. Nothing is contacted unless the user has enabled it. */
export class Gateway {
  private readonly upstreams = new Map<string, Upstream>();
  private readonly listeners = new Set<() => void>();
  private wrapped: Tool[] | undefined;
  private watcher: NodeJS.Timeout | undefined;

  constructor(
    private readonly config: Config,
    private readonly isTaken: (name: string) => boolean,
    private readonly afterCheck: () => Promise<unknown>,
  ) {}

  /** Calls back when tools come, go or change. Returns a function that stops that. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** From now on, notices a server that is enabled, started or restarted. */
  watch(): void {
    this.watcher ??= setTimeout(async () => {
      await Promise.allSettled(this.enabled().map((upstream) => upstream.check()));
      await this.afterCheck().catch(() => {});
      this.watcher?.refresh();
    }, WATCH_MS).unref();
  }

  /** Asks each server for its list, waiting up to `waitMs` for a busy one. */
  async tools(waitMs: number): Promise<Tool[]> {
    const stale = this.enabled().filter(
      ({ refreshedAt, state }) => state !== 'running' || Date.now() - refreshedAt > FRESH_MS,
    );
    if (stale.length > 0) {
      await Promise.race([Promise.all(stale.map((upstream) => upstream.refresh())), sleep(waitMs, 0, { ref: false })]);
    }
    return this.current();
  }

  /** By its listed name, its own name, or an Epic name from before or after the renames. */
  async find(name: string, waitMs: number): Promise<Tool | undefined> {
    const within = (tools: Tool[]): Tool | undefined => {
      const byAlias = tools.filter((tool) => tool.aliases?.includes(name));
      const listedAs = name.includes('.') ? epicName(name) : name;
      return byAlias.length === 1 ? byAlias[0] : tools.find((tool) => tool.name === listedAs);
    };
    const allLive = this.upstreams.size > 0 && this.all().every(({ state }) => state === 'running');
    return (allLive ? within(this.current()) : undefined) ?? within(await this.tools(waitMs));
  }

  all(): Upstream[] {
    return [...this.upstreams.values()];
  }

  /** An enabled server that is down, and so may be where an unknown tool lives. */
  absentee(): Upstream | undefined {
    return this.all().find(({ state }) => state !== 'running');
  }

  get isEnabled(): boolean {
    return this.enabled().length > 0;
  }

  async status(): Promise<Fields> {
    await this.tools(5000);
    const upstreams = this.all().map(({ name, address, state, tools, problem }) => ({
      name,
      url: address,
      state,
      tools: tools.length,
      problem: state === 'not_answering' ? problem : undefined,
    }));
    return upstreams.length ? { upstreams } : { upstreams, presets: PRESETS, next: HOW_TO_ENABLE };
  }

  private enabled(): Upstream[] {
    const wanted = enabledUpstreams(this.config);
    for (const [name, upstream] of this.upstreams) {
      if (wanted.get(name) === upstream.url) continue;
      upstream.disconnect();
      this.upstreams.delete(name);
      this.changed();
    }
    for (const [name, url] of wanted) {
      if (this.upstreams.has(name)) continue;
      this.upstreams.set(name, new Upstream(name, url, this.config, () => this.changed()));
      this.wrapped = undefined;
    }
    return this.all();
  }

  private changed(): void {
    this.wrapped = undefined;
    for (const listener of this.listeners) listener();
  }

  private current(): Tool[] {
    if (this.wrapped) return this.wrapped;
    const all = this.all().flatMap((upstream) =>
      upstream.tools.map((remote) => {
        const full = remote.toolset ? `${remote.toolset}.${remote.name}` : remote.name;
        return { upstream, remote, full, short: remote.toolset ? epicName(full) : listableName(full) };
      }),
    );
    const uses = new Map<string, number>();
    for (const { short } of all) uses.set(short, (uses.get(short) ?? 0) + 1);
    // A name that two tools want goes to neither, so that a call never reaches the wrong one.
    this.wrapped = all.map(({ upstream, remote, full, short }) => {
      const isFree = uses.get(short) === 1 && !this.isTaken(short);
      return wrapRemoteTool(upstream, remote, isFree ? short : listableName(`${upstream.name}_${full}`));
    });
    this.wrapped = [...new Map(this.wrapped.map((tool) => [tool.name, tool])).values()];
    return this.wrapped;
  }
}
