import { expect, type Page } from '@playwright/test';
import { connect } from '../support/agent';
import type { Home } from '../support/home';

export async function openIsland(home: Home, page: Page, screen = 'scene', tick_hz = 60) {
  const agent = await connect(home, { name: 'builder' });
  const editor = await agent.start('simulator', { tick_hz });
  const server = await home.serve();
  await page.goto(`${server.url}#${screen}`);
  const option = async (label: string, option: string) =>
    (await agent.ok('device_get_option', { label, option })).value;
  return { agent, editor, server, option };
}

export const line = (page: Page, label: string) =>
  page.getByRole('treeitem').filter({ has: page.getByText(label, { exact: true }) });
export const inspector = (page: Page) => page.getByRole('complementary', { name: 'Inspector' });
export const field = (page: Page, name: string) => inspector(page).getByRole('group', { name, exact: true });
export const box = (page: Page, name: string) => inspector(page).getByRole('textbox', { name, exact: true });

export async function pick(page: Page, name: string): Promise<void> {
  await page.getByRole('dialog').getByRole('combobox').fill(name);
  await page.getByRole('dialog').getByRole('option').getByText(name, { exact: true }).click();
}

/** Through Ctrl+K. */
export async function goTo(page: Page, name: string): Promise<void> {
  await expect(page.getByRole('heading', { name: 'Backlot', exact: true })).toBeAttached();
  await page.keyboard.press('Control+k');
  await pick(page, name);
}

export async function inspect(page: Page, label: string): Promise<void> {
  await goTo(page, label);
  await expect(inspector(page).getByRole('heading', { name: label })).toBeVisible();
}

/** Resolves once the editor's value has been read back. */
export async function enter(page: Page, name: string, text: string): Promise<void> {
  await box(page, name).fill(text);
  await box(page, name).press('Enter');
  await expect(box(page, name)).not.toHaveAttribute('data-draft');
}
