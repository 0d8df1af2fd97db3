import { INDEX_FILE, PRESET_FOLDER, presetNameOf, writePresetIndex } from '../order/presetIndex';
import { readPreset } from '../workspace/presetFile';

export interface PresetFile {
  file: string;
  read(path: string, text: string): ReturnType<typeof readPreset>;
}

/** The presets among a folder's files, by preset name. */
export function listPresets(folder: string, files: readonly string[]): Map<string, PresetFile> | { fault: string } {
  const presets = new Map<string, PresetFile>();
  for (const file of files.toSorted()) {
    const name = presetNameOf(file);
    if (name === undefined) continue;
    const other = presets.get(name);
    if (other) return { fault: `${folder} has both ${other.file} and ${file}. Remove one.` };
    presets.set(name, { file, read: (path, text) => readPreset(name, path, text) });
  }
  return presets;
}

const SITE_PATH = `/${PRESET_FOLDER}/`;

/** What to add to a site with these paths so that it offers more presets: their files and a new index, by URL path. */
export function hostPresets(
  sitePaths: readonly string[],
  files: ReadonlyMap<string, Uint8Array>,
): Map<string, Uint8Array> {
  const builtIn = sitePaths.flatMap((path) => (path.startsWith(SITE_PATH) ? path.slice(SITE_PATH.length) : []));
  const index = writePresetIndex([...new Set([...builtIn, ...files.keys()])].filter(presetNameOf));
  const all = new Map(files).set(INDEX_FILE, new TextEncoder().encode(index));
  return new Map(Array.from(all, ([file, bytes]) => [SITE_PATH + file, bytes]));
}
