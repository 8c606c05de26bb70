import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium as browsers } from '@playwright/test';
import { CHROMIUM_ARGS, chromium } from '../support/programs';
import { inTurns, timed } from './measure';
import { report } from './report';
import { tool, withRig } from './rig';

const ROWS = 100_000;
const ROWS_PER_FILE = 10_000;

function writePast(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const first = Date.now() - ROWS * 1000;
  for (let file = 0; file < ROWS / ROWS_PER_FILE; file++) {
    const lines = Array.from({ length: ROWS_PER_FILE }, (_, line) => {
      const [id, n] = [`past${file}-${line}`, file * ROWS_PER_FILE + line];
      const call = { agent: `agent ${n % 3}`, via: 'stdio', tool: 'set_actor_transform', effect: 'write' };
      const start = { event: 'start', id, at: first + n * 1000, ...call, summary: `Move Crate ${n}`, args: {} };
      return `${JSON.stringify(start)}\n${JSON.stringify({ event: 'end', id, outcome: n % 97 ? 'ok' : 'not_run', ms: 1 })}\n`;
    });
    writeFileSync(join(folder, `past${file}.jsonl`), lines.join(''));
  }
}

// These run in the page, and are text so that the compiler adds nothing to them.
export const whenShown = (selector: string, text: string): string => `void (window.shown = new Promise((done) => {
  const list = document.querySelector('${selector}');
  new MutationObserver((_, self) => list.textContent.includes('${text}') && (self.disconnect(), done(Date.now())))
    .observe(list, { childList: true, subtree: true });
}))`;
export const searching = (text: string): string => `new Promise((done) => {
  const [input, began] = [document.querySelector('[type=search]'), performance.now()];
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, '${text}');
  input.dispatchEvent(new Event('input', { bubbles: true }));
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
})`;
export const scrolling = (selector: string, pixels: number): string => `(async () => {
  const [list, began] = [document.querySelector('${selector}'), performance.now()];
  for (let frame = 0; frame < 120; frame++) await new Promise(requestAnimationFrame).then(() => list.scrollBy(0, ${pixels}));
  return (performance.now() - began) / 120;
})()`;

export async function benchPanel(): Promise<void> {
  await withRig(async (rig) => {
    writePast(join(rig.home.state, 'activity'));
    const backlot = await rig.backlot({ kind: 'simulator', tick_hz: 60 });
    const { url } = await rig.home.serve();
    const browser = await browsers.launch({ executablePath: chromium(), args: CHROMIUM_ARGS });
    rig.home.onClose(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const measure = async (work: string, rounds: number, value: () => Promise<number>, limit?: number) =>
      report({ work, unit: 'ms', ...(await inTurns(rounds, { value })), limit });
    await measure('The panel loads 100,000 calls', 3, async () => {
      await page.goto('about:blank');
      return timed(() => page.goto(`${url}#activity`).then(() => page.getByText('100,000 calls').waitFor()));
    });
    let round = 0;
    const callToRow = async (): Promise<number> => {
      const label = `probe-${++round}`;
      await page.evaluate(whenShown('.calls', label));
      await sleep(100 + round * 3);
      const sent = Date.now();
      await backlot.call(tool('list_actors', { label }));
      return (await page.evaluate<number>('window.shown')) - sent;
    };
    await measure('A call to its row, with those loaded', 15, callToRow, 50);
    await measure('A frame while they scroll', 3, () => page.evaluate<number>(scrolling('.calls', -120)), 17.5);
    await measure('The first search of them', 1, () => page.evaluate<number>(searching('crate 1')), 100);
    await measure('A later search', 7, () => page.evaluate<number>(searching(`crate ${++round}`)), 100);
  });
}
