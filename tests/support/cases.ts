import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, it } from 'vitest';
import { read } from './planning';

/** Answers recorded from the real tools. They are other projects' data, so they live outside this one. */
const CASES = fileURLToPath(new URL('../../../shared/cases', import.meta.url));

export function describeCases(title, body) {
  describe(title, existsSync(CASES) ? body : () => it.skip('needs ../shared/cases', () => {}));
}

export const casePath = (...path) => join(CASES, ...path);
export const hasCase = (...path) => existsSync(join(CASES, ...path));
export const caseText = (...path) => readFileSync(join(CASES, ...path), 'utf8');
export const caseJson = (...path) => JSON.parse(caseText(...path));
export const caseNames = (...path) => readdirSync(join(CASES, ...path)).sort();
export const caseFolders = (...path) => caseNames(...path).filter((name) => hasCase(...path, name, 'expected.json'));

export function caseInput(...path) {
  const files = ['input.yaml', 'crds.yaml'].filter((file) => hasCase(...path, file));
  return files.map((file) => read(caseText(...path, file), file));
}

export const caseFolder = (...path) => caseNames(...path).map((file) => read(caseText(...path, file), file, true));
export const caseBackup = (name) => caseFolder('move', 'live', name, 'to-directory');
