import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { Home } from '../support/home';

export const test = base.extend<{ home: Home }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  home: async ({}, use) => {
    const home = new Home();
    await use(home);
    await home.close();
  },
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export function rows(page: Page, text?: string | RegExp) {
  return page.getByRole('listbox', { name: 'Calls' }).getByRole('option').filter({ hasText: text });
}

/** No serious accessibility fault and no sideways scrolling, dark at 1920×1080 and light at 1280×720. */
export async function expectSound(page: Page): Promise<void> {
  for (const [colorScheme, width, height] of [
    ['dark', 1920, 1080],
    ['light', 1280, 720],
  ] as const) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    // The panel has no frames, and the other mode opens a second page for each run.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
}
