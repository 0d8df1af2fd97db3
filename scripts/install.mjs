// Lets `npm start`, `npm test` and `npm pack` work from a fresh clone, and again after the lock file changes.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.lock-hash';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

function install() {
  const npm = process.env.npm_execpath;
  if (!npm) {
    console.error('Run this through npm: npm start, npm test or npm run build.');
    process.exit(1);
  }
  // An outer `npm install --global` or `npm pack --dry-run` hands its flags down.
  const here = ['--global=false', '--prefix=.', '--dry-run=false'];
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', ...here];
  const { status } = spawnSync(process.execPath, [npm, 'ci', ...flags], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== wanted) {
  // npm runs `prepare` at the end of its own install, which need not be done twice.
  const isFresh = ['ci', 'install'].includes(process.env.npm_command ?? '') && existsSync('node_modules/vite');
  if (!isFresh) install();
  writeFileSync(STAMP, wanted);
}
