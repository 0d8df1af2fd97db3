// Runs the two halves of the tests side by side, since each leaves a core idle while it waits for other programs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=default', '--reporter=./scripts/skips.mjs'];
const PLAYWRIGHT = ['scripts/browser-tests.mjs', '--reporter=dot,./scripts/skips.mjs'];
const unit = spawn(process.execPath, VITEST, { stdio: 'inherit' });
const browser = spawn(process.execPath, PLAYWRIGHT, { stdio: ['ignore', 'pipe', 'inherit'] });
const [[unitStatus], [browserStatus], browserReport] = await Promise.all([
  once(unit, 'close'),
  once(browser, 'close'),
  text(browser.stdout),
]);
// This report is short unless a test fails, so the end of the log shows the failures of either half.
process.stdout.write(browserReport);
process.exitCode = unitStatus === 0 && browserStatus === 0 ? 0 : 1;
