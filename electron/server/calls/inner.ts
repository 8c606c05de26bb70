import type { Fields } from '../../../shared/reply';
import type { Answer, Call } from './call';

/** The calls that a script or a batch makes. Each takes the whole pipeline, and the writes are remembered. */
export class InnerCalls {
  count = 0;
  private readonly writes: Fields[] = [];

  constructor(
    private readonly parent: Call,
    private readonly signal = parent.signal,
  ) {}

  async run(name: string, args: unknown): Promise<Answer> {
    const { parent, signal } = this;
    const answer = await parent.backlot.call({
      name,
      args,
      agent: parent.agent,
      via: parent.via,
      signal,
      parent,
      patient: true,
    });
    const { outcome, effect, summary, id } = answer.row;
    this.count++;
    if (effect !== 'read' && outcome !== 'not_run' && outcome !== 'rolled_back') {
      this.writes.push({ request: id, summary, ...(outcome !== 'ok' && { outcome }) });
    }
    return answer;
  }

  /** For the parent's error: what it leaves behind. */
  account(): { outcome: 'partial' | 'not_run'; did: Fields[] } {
    return { outcome: this.writes.length ? 'partial' : 'not_run', did: this.writes };
  }
}
