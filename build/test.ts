// `npm test`: finds or installs what the suites need, then builds, checks and tests.
import which from 'which';
import { blenders, canShowWindows, chromium, python } from '../e2e/support/programs';
import { findElectron } from '../electron/server/cli/app';
import { ROOT } from './paths';
import { run, runAll } from './run';

interface Need {
  name: string;
  present(): unknown;
  debian: string;
  suites: string;
}

const hasDebianPackage = (name: string): boolean =>
  !which.sync('dpkg', { nothrow: true }) || run(`dpkg -s ${name} >/dev/null 2>&1`, true);
const MESA = 'libgl1-mesa-dri libegl1 libegl-mesa0 libglx-mesa0';

const NEEDS: Need[] = [
  { name: 'Python 3.9 or later', present: python, debian: 'python3', suites: 'listener, simulator and panel' },
  { name: 'Chromium, Chrome or Edge', present: chromium, debian: 'chromium', suites: 'panel' },
  { name: 'Blender', present: () => blenders().length, debian: 'blender python3-numpy', suites: 'Blender' },
  {
    name: 'Xvfb and Mesa',
    present: () => canShowWindows() && hasDebianPackage(MESA),
    debian: `xvfb ${MESA}`,
    suites: 'Blender window',
  },
];

async function missingNeeds(): Promise<Need[]> {
  const present = await Promise.all(NEEDS.map((need) => need.present()));
  return NEEDS.filter((_, index) => !present[index]);
}

function install(needs: Need[]): void {
  const asRoot = process.getuid?.() === 0 ? '' : 'sudo -n ';
  if (!which.sync('apt-get', { nothrow: true }) || !run(`${asRoot}true 2>/dev/null`, true)) return;
  const apt = `${asRoot}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  run(
    `${apt} update && ${apt} install -y --no-install-recommends ${needs.map((need) => need.debian).join(' ')} >/dev/null`,
  );
}

let missing = await missingNeeds();
if (missing.length > 0) {
  install(missing);
  missing = await missingNeeds();
}

if (run('tsx build/build.ts')) runAll(['tsx build/check.ts', 'vitest run', 'playwright test']);
else process.exitCode = 1;

for (const { name, debian, suites } of missing) {
  console.error(`Skipped the ${suites} tests. Install ${name} (on Debian: apt-get install ${debian}).`);
}
if (!findElectron(ROOT)) console.error("Skipped the Electron launch test. `npm start` downloads Electron's binary.");
if (process.env.CI && missing.length > 0) {
  console.error('Under CI, only the Electron launch test may be skipped.');
  process.exitCode = 1;
}
