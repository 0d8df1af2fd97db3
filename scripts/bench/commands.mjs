import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Wall time in milliseconds. @param {string} program @param {string[]} args */
function timeOf(program, ...args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stderr}`);
  return performance.now() - start;
}

const BARE = "require('js-yaml').load(require('node:fs').readFileSync(process.argv[1], 'utf8'))";

/** @param {string} file */
export const bareParseInNode = (file) => timeOf(process.execPath, '--max-old-space-size=8192', '-e', BARE, file);

/** @param {string} file */
export const planInNode = (file) => timeOf(process.execPath, 'dist/cli/moveorder.js', 'plan', file, '-o', 'json');

/** @param {string} file */
export const yqSort = (file) => timeOf('yq', '.items |= sort_by(.kind, .metadata.name)', file);

/** @param {string} file */
export function kustomizeBuild(file) {
  writeFileSync(join(dirname(file), 'kustomization.yaml'), `resources: [${basename(file)}]\n`);
  return timeOf('kustomize', 'build', dirname(file));
}
