import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve, sep } from 'node:path';
import { UsageError } from './exit';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A path is taken as it is. A bare name is found as clusterctl finds `clusterctl NAME`. */
export function findPlugin(name: string): string {
  if (name.includes('/') || name.includes(sep)) {
    if (!isProgram(name)) throw new UsageError(`the plugin ${name} is not an executable file.`);
    return resolve(name);
  }
  const file = [
    'clusterctl',
    ...name
      .trim()
      .split(/\s+/)
      .map((word) => word.replaceAll('-', '_')),
  ].join('-');
  // Go's lookup refuses a program that a relative entry of PATH leads to.
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const found = folders.map((folder) => join(folder, file)).find(isProgram);
  if (!found)
    throw new UsageError(
      `the plugin ${name} was not found: no executable ${file} is on PATH. For a file here, write ./${name}.`,
    );
  return found;
}
