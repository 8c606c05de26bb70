import { expect, type Page } from '@playwright/test';
import { connect } from '../support/agent';
import { type Home, until } from '../support/home';
import { CAN_STAND_IN, traceOf, UnrealRig } from '../support/unreal-engine';
import { write } from '../support/unreal-files';
import { expectSound, rows, test } from './fixtures';

test.skip(!CAN_STAND_IN, "The engine's stand-ins run only on Linux.");

async function open(page: Page, home: Home) {
  const rig = new UnrealRig(home);
  await page.goto(`${(await home.serve()).url}#editors`);
  const section = page.getByRole('region', { name: 'Unreal builds and runs' });
  await expect(section).toContainText('appear here');
  await section.getByLabel('Game to build or run').fill(rig.root);
  return { rig, section };
}

test('a build shows its progress, and a click on an error shows its source', async ({ page, home }) => {
  const { rig, section } = await open(page, home);
  const { step, release } = rig.hold();
  write(rig.root, { 'Source/Game/Door.cpp': '#include "Door.h"\n\nvoid ADoor::Open()\n{\n\tbIsOpn = true;\n}\n' });
  const errors = [
    `${rig.root}/Source/Game/Door.cpp(5,2): error C2065: 'bIsOpn': undeclared <b>identifier</b>`,
    'Door.cpp.obj : error LNK2019: unresolved external symbol',
  ];
  rig.script({ steps: ['[1/4] Compile [x64] Door.cpp', step, ...errors, { exit: 6 }] });
  await section.getByRole('button', { name: 'Build', exact: true }).click();
  await expect(section.getByRole('progressbar')).toHaveAttribute('value', '0.25');
  release();
  await section.getByRole('button', { name: /Door.cpp:5.*<b>identifier/ }).click();
  await expect(section.locator('[aria-current]')).toContainText('bIsOpn = true;');
  await expectSound(page);
});

test('a run is stopped, and its trace is charted', async ({ page, home }) => {
  const { rig, section } = await open(page, home);
  rig.script({
    trace: traceOf(Array.from({ length: 152 }, (_, at) => (at % 50 === 20 ? 30 + at / 4 : 11 + (at % 5)))),
  });
  await section.getByRole('button', { name: 'Run game', exact: true }).click();
  await until(() => home.files('logs', '.log')[0], 40_000);
  await section.getByRole('button', { name: 'Stop' }).click();
  await section.getByRole('button', { name: 'Analyse', exact: true }).click();
  const chart = section.getByRole('img', { name: /3 of 150 frames over/ });
  await expect(chart.locator('.over')).toHaveCount(3);
  await expect(section.getByRole('table', { name: 'Longest frames' })).toContainText('Spawn, then wait');
  await expectSound(page);
});

test('Revert puts an edited file back', async ({ page, home }) => {
  const rig = new UnrealRig(home);
  write(rig.root, { 'Source/Game/Door.h': 'mine\r\n' });
  const agent = await connect(home);
  await agent.ok('write_cpp_file', { project: rig.project, path: 'Game/Door.h', content: 'theirs\n' });
  await page.goto(`${(await home.serve()).url}#activity`);
  await rows(page, 'Write Game/Door.h').click();
  await page.getByRole('button', { name: 'Revert', exact: true }).click();
  await expect(rows(page, 'Revert a call')).toContainText('Done');
  expect(rig.read('Source/Game/Door.h')).toBe('mine\r\n');
});
