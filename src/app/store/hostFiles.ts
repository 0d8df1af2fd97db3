// Fetches the presets that are hosted beside the page.

import { INDEX_FILE, PRESET_FOLDER, presetNameOf, readPresetIndex } from '../../core/order/presetIndex';
import { isBuiltIn } from '../../core/order/presetNames';
import { lazy } from '../../core/util/collections';
import { CONNECTIONS } from './bridge';

export type HostFile = { path: string; name?: string } & ({ text: string; fault?: undefined } | { fault: string });

/** The engine waits for these requests, so a host that does not answer must not hold it up for long. */
const PATIENCE_MS = 5000;

/** moveorder.html is a single file, and has no presets folder. */
const HAS_FOLDER = import.meta.env.MODE !== 'page';

export const wantedPreset = (): string | undefined => new URLSearchParams(location.search).get('preset') || undefined;

/** Undefined if there is no such file. */
async function fetched(file: string): Promise<HostFile | undefined> {
  const known = { path: `${PRESET_FOLDER}/${file}`, name: presetNameOf(file) };
  try {
    const response = await fetch(known.path, { cache: 'no-cache', signal: AbortSignal.timeout(PATIENCE_MS) });
    // Some hosts answer every unknown path with a page.
    const isPage = response.ok && response.headers.get('Content-Type')?.includes('html');
    if (response.status === 404 || isPage) return undefined;
    return response.ok
      ? { ...known, text: await response.text() }
      : { ...known, fault: `The host answered ${response.status}.` };
  } catch {
    return { ...known, fault: 'It could not be fetched.' };
  }
}

async function fetchAll(): Promise<HostFile[]> {
  const index = await fetched(INDEX_FILE);
  const read = index ? (index.fault ?? readPresetIndex(index.text)) : [];
  const names = typeof read === 'string' ? [] : [...new Set(read)];
  const listed = names
    .filter((file) => !isBuiltIn(presetNameOf(file) ?? ''))
    .map(
      async (file) =>
        (await fetched(file)) ?? {
          path: `${PRESET_FOLDER}/${file}`,
          name: presetNameOf(file),
          fault: 'The index lists it, but the host has no such file.',
        },
    );
  const files = await Promise.all(listed);
  const wanted = wantedPreset();
  const isUnlisted = wanted && !isBuiltIn(wanted) && !files.some(({ name }) => name === wanted);
  for (const ending of isUnlisted && presetNameOf(`${wanted}.yaml`) ? ['yaml', 'yml', 'json'] : []) {
    const file = presetNameOf(`${wanted}.${ending}`) && (await fetched(`${wanted}.${ending}`));
    if (!file) continue;
    files.push(file);
    break;
  }
  return index && typeof read === 'string' ? [{ path: index.path, fault: read }, ...files] : files;
}

/** A policy can only be tightened, and stays after its element is removed. Later workers inherit it. */
function forbidConnections(): void {
  const policy = { httpEquiv: 'Content-Security-Policy', content: `connect-src ${CONNECTIONS}` };
  document.head.appendChild(Object.assign(document.createElement('meta'), policy)).remove();
}

/** The host's presets as text. Once they are fetched, the page can no longer connect to its host. */
export const hostFiles = lazy(async (): Promise<HostFile[]> => {
  if (!HAS_FOLDER) return [];
  const files = await fetchAll();
  // Hot reloading needs its socket.
  if (!import.meta.env.DEV) forbidConnections();
  return files;
});
