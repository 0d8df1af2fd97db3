import { spawnSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { findOnPath, isExecutable } from './programs.mjs';

export const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
/** Chromium without its windows. The whole browser builds a window for each test, which doubles their time. */
const HEADLESS_SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];

/** @param {string[]} words */
function succeeds([program = '', ...args]) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(program, args, { stdio: 'inherit', env }).status === 0;
}

function playwrightsOwn() {
  const path = chromium.executablePath();
  // A download alone may lack the system libraries it needs to start.
  const starts = () => process.platform !== 'linux' || spawnSync(path, ['--version']).status === 0;
  return isExecutable(path) && starts() ? path : undefined;
}

function installPlaywrights() {
  console.error("No Chromium or Chrome found. Trying Playwright's download.");
  succeeds([process.execPath, PLAYWRIGHT, 'install', '--no-shell', 'chromium']);
  return playwrightsOwn();
}

/** Only as root, since a test run must not ask for more rights than it was given. @param {string[]} names */
function installDebians(names) {
  if (process.getuid?.() !== 0 || !findOnPath('apt-get')) return undefined;
  const [name = ''] = names;
  console.error(`Trying Debian's ${name} package.`);
  if (succeeds(['apt-get', 'update'])) succeeds(['apt-get', 'install', '--yes', name]);
  return findOnPath(...names);
}

/** The path of a browser, installing one if need be. Exits with advice when there is none to be had. */
export function requireBrowser({ prefersHeadlessShell = false } = {}) {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !isExecutable(chosen)) {
    console.error(`CHROME_PATH is ${chosen}, which is not a program. Correct it or unset it.`);
    process.exit(1);
  }
  const names = prefersHeadlessShell ? [...HEADLESS_SHELLS, ...NAMES] : NAMES;
  const path = chosen || (findOnPath(...names) ?? playwrightsOwn() ?? installPlaywrights() ?? installDebians(names));
  if (path) return path;
  console.error(
    'The browser tests need Chromium or Chrome, and none could be installed. Install one and put it on PATH, or set CHROME_PATH to it.',
  );
  process.exit(1);
}
