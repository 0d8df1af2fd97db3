import { spawnSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { findOnPath, isExecutable } from './programs.mjs';

export const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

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

function installDebians() {
  if (!findOnPath('apt-get')) return undefined;
  console.error("Trying Debian's chromium package.");
  const apt = process.getuid?.() === 0 ? ['apt-get'] : ['sudo', '--non-interactive', 'apt-get'];
  if (succeeds([...apt, 'update'])) succeeds([...apt, 'install', '--yes', 'chromium']);
  return findOnPath(...NAMES);
}

/** The path of a browser, installing one if need be. Exits with advice when there is none to be had. */
export function requireBrowser() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !isExecutable(chosen)) {
    console.error(`CHROME_PATH is ${chosen}, which is not a program. Correct it or unset it.`);
    process.exit(1);
  }
  const path = chosen || (findOnPath(...NAMES) ?? playwrightsOwn() ?? installPlaywrights() ?? installDebians());
  if (path) return path;
  console.error(
    'The browser tests need Chromium or Chrome, and none could be installed. Install one and put it on PATH, or set CHROME_PATH to it.',
  );
  process.exit(1);
}
