// Holds the Verse code against names, logs and a project file from real UEFN, which are kept outside the repository.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { latestBuild } from '../electron/server/verse/build-log';
import { lastLines, openedProject } from '../electron/server/verse/log';
import { mangle, unmangle } from '../electron/server/verse/mangle';
import { openProject } from '../electron/server/verse/project';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: tsx build/check-verse-samples.ts <the folder that holds mangled-names.tsv>');

const rows = readFileSync(join(folder, 'mangled-names.tsv'), 'utf8').trim().split(/\r?\n/).slice(1);
assert.ok(rows.length >= 85, `Only ${rows.length} names were found.`);
for (const [name = '', mangled = ''] of rows.map((row) => row.split('\t'))) {
  assert.equal(mangle(name), mangled);
  assert.equal(unmangle(mangled), name);
}

const failed = await latestBuild(join(folder, 'verse-build-failed.log'));
assert.equal(failed.verdict, 'failed');
assert.deepEqual(
  failed.errors.map(({ file, line, column, code }) => [file?.split('/').at(-1), line, column, code]),
  [['GameManager.verse', 1111, 55, 3512]],
);
assert.match(failed.errors[0]?.message ?? '', /^This invocation .* effect$/);
assert.equal((await latestBuild(join(folder, 'verse-build-fragments.txt'))).verdict, 'success');

const startUp = join(folder, 'editor-log-lines.log');
assert.equal((await latestBuild(startUp)).verdict, 'unknown');
assert.match((await openedProject(startUp)) ?? '', /^C:\/.*\/MyIsland\.uefnproject$/);
assert.equal((await lastLines(startUp, 50, '', 'warning')).lines.length, 1);

const project = openProject(join(folder, 'MyIsland.uefnproject'));
assert.match(project.mount ?? '', /^\/2{8}-/);
assert.match(project.projectId ?? '', /^1{8}-/);
assert.ok(project.pythonEnabled && project.toolsetsEnabled);

console.log(`${rows.length} mangled names, 3 logs and a project file agree.`);
