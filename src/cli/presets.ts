import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Option } from 'commander';
import { CHOICES, listPresets, type PresetFile, type PresetSettings } from '../core';
import { causeOf } from '../core/util/errors';
import { UsageError } from './exit';
import { textAtPath } from './files';
import { tell } from './output';

export const presetsOption = (): Option =>
  new Option('--presets <dir>', "a folder of KindOrder files, each a preset under its file's name");

export async function presetFilesIn(folder: string): Promise<Map<string, PresetFile>> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw new UsageError(`cannot read the presets in ${folder}: ${causeOf(error)}.`);
  });
  const presets = listPresets(folder, names);
  if ('fault' in presets) throw new UsageError(presets.fault);
  return presets;
}

export async function presetAt(folder: string, preset: PresetFile): Promise<PresetSettings> {
  const path = join(folder, preset.file);
  const read = preset.read(path, await textAtPath(path));
  if ('fault' in read) throw new UsageError(read.fault);
  for (const note of read.notes) tell(`${path}: ${note}`);
  return read.settings;
}

export async function settingsOfPreset(name: string | undefined, folder: string | undefined): Promise<PresetSettings> {
  const files = folder === undefined ? new Map<string, PresetFile>() : await presetFilesIn(folder);
  if (name === undefined) return {};
  const file = files.get(name);
  if (file) return presetAt(folder ?? '', file);
  const preset = CHOICES.preset.find((one) => one === name);
  if (preset) return { preset };
  const names = [...new Set([...CHOICES.preset, ...files.keys()])].join(', ');
  throw new UsageError(`there is no preset called ${name}. Allowed choices are ${names}.`);
}
