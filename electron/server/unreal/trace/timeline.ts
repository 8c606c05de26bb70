/** Times are in seconds. */
export interface Timer {
  name: string;
  count: number;
  self: number;
  total: number;
  max: number;
}

interface Tally extends Timer {
  /** The number of its latest event. */
  seen: number;
  /** For each depth, its total when the event now open at that depth began. */
  totalsBefore: number[];
}

interface Event {
  timer: Tally;
  start: number;
  duration: number;
  depth: number;
}

/** Totals one thread's nested events in constant memory, whether parents come before their children or after. */
export class Timeline {
  readonly timers = new Map<string, Tally>();
  private readonly open: Event[] = [];
  /** For each depth, the time of the events that still wait for their parent, and when the first began. */
  private readonly unclaimed: number[] = [];
  private readonly unclaimedFrom: number[] = [];
  /** For each depth, the number of the latest event to end there. */
  private readonly ended: number[] = [];
  private count = 0;

  constructor(private readonly onEvent: (name: string, at: number, self: number) => void) {}

  add(name: string, start: number, duration: number, depth: number): void {
    let timer = this.timers.get(name);
    if (!timer) {
      // A copy, since a slice would keep its whole chunk of the file in memory.
      timer = { name: Buffer.from(name).toString(), count: 0, self: 0, total: 0, max: 0, seen: 0, totalsBefore: [] };
      this.timers.set(timer.name, timer);
    }
    // The middle is safe from the rounding of the ends.
    const middle = start + duration / 2;
    for (let top = this.open.at(-1); top; top = this.open.at(-1)) {
      if (top.depth < depth && middle < top.start + top.duration) break;
      this.close(this.open.pop() as Event);
    }
    this.open.push({ timer, start, duration, depth });
  }

  finish(): Timer[] {
    for (const event of this.open.splice(0).reverse()) this.close(event);
    return [...this.timers.values()];
  }

  /** Events come here after their children. */
  private close({ timer, start, duration, depth }: Event): void {
    const { unclaimed, unclaimedFrom, ended } = this;
    // Children from before it began are those of a parent that the export left out.
    const children = (unclaimedFrom[depth + 1] ?? 0) >= start ? (unclaimed[depth + 1] ?? 0) : 0;
    const self = Math.max(0, duration - children);
    unclaimed[depth + 1] = 0;
    if (!unclaimed[depth]) unclaimedFrom[depth] = start + duration / 2;
    unclaimed[depth] = (unclaimed[depth] ?? 0) + duration;
    // A timer inside itself must count once in its total.
    for (let level = 0, boundary = 0; level <= depth; level++) {
      boundary = Math.max(boundary, ended[level] ?? 0);
      if (boundary >= timer.seen) timer.totalsBefore[level] = timer.total;
    }
    timer.total = (timer.totalsBefore[depth] ?? timer.total) + duration;
    timer.seen = ended[depth] = ++this.count;
    timer.count++;
    timer.self += self;
    timer.max = Math.max(timer.max, duration);
    this.onEvent(timer.name, start + duration / 2, self);
  }
}
