import { Option } from 'commander';
import { type References, readReferences } from '../core';
import { UsageError } from './exit';
import { textAtPath } from './files';

export function referencesOption(): Option {
  return new Option(
    '--references <file>',
    'a References file that describes your own kinds; repeat it for more',
  ).argParser((path: string, earlier: string[] = []) => [...earlier, path]);
}

export async function referencesAt(paths: readonly string[] = []): Promise<References[]> {
  const files: References[] = [];
  for (const path of paths) {
    const read = readReferences(await textAtPath(path));
    if (read.fault)
      throw new UsageError(`${path === '-' ? 'standard input' : path}:${read.fault.line}: ${read.fault.message}`);
    if (read.files.length === 0) throw new UsageError(`${path}:1: It holds no References.`);
    files.push(...read.files);
  }
  return files;
}
