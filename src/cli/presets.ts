import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Option } from 'commander';
import {
  isBuiltIn,
  type OrderFile,
  PRESET_NAMES,
  PRESETS,
  presetNameOf,
  readKindOrder,
  type Settings,
  sameRules,
  settingsOfFile,
} from '../core';
import { causeOf } from '../core/util/errors';
import { UsageError } from './exit';
import { textAtPath } from './files';
import { tell } from './output';

export const presetsOption = (): Option =>
  new Option('--presets <dir>', "a folder of KindOrder files, each a preset under its file's name");

/** The name of each preset's file, by the preset's name. */
export async function presetFilesIn(folder: string): Promise<Map<string, string>> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw new UsageError(`cannot read the presets in ${folder}: ${causeOf(error)}.`);
  });
  const files = new Map<string, string>();
  for (const file of names.sort()) {
    const name = presetNameOf(file);
    if (name === undefined) continue;
    if (files.has(name)) throw new UsageError(`${folder} has both ${files.get(name)} and ${file}. Remove one.`);
    files.set(name, file);
  }
  return files;
}

/** A site's folder also holds the built-in files. Saved work names those, so a changed one is refused. */
export async function readPreset(name: string, path: string): Promise<OrderFile> {
  const read = readKindOrder(await textAtPath(path));
  if (read.fault) throw new UsageError(`${path}:${read.fault.line}: ${read.fault.message}`);
  const { order, notes } = read;
  if (isBuiltIn(name) && !(sameRules(order, PRESETS[name]) && order.lanes === PRESETS[name].lanes))
    throw new UsageError(`${path} differs from the built-in preset ${name}. Give the file another name.`);
  for (const note of notes) tell(`${path}: ${note}`);
  return order;
}

/** What `--preset` and `--presets` choose. */
export async function settingsOfPreset(
  name: string | undefined,
  folder: string | undefined,
): Promise<Pick<Settings, 'preset' | 'order' | 'lanes'>> {
  const files = folder === undefined ? new Map<string, string>() : await presetFilesIn(folder);
  if (name === undefined) return {};
  const file = files.get(name);
  const order = file && (await readPreset(name, join(folder ?? '', file)));
  if (isBuiltIn(name)) return { preset: name };
  if (order) return settingsOfFile({ ...order, name });
  const names = [...new Set([...PRESET_NAMES, ...files.keys()])].join(', ');
  throw new UsageError(`there is no preset called ${name}. Allowed choices are ${names}.`);
}
