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
