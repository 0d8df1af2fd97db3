// The page's side of `moveorder ui --kubeconfig`. It asks that command for dumps, and sends only the token.
import type { News } from '../../core/target/sighting';
import type { References } from '../../view/types';

export interface Bridged {
  /** The names of the contexts. */
  source: string;
  target?: string;
  /** Empty for all namespaces. */
  namespace: string;
  references: References[];
  /** The flags of `moveorder move` for these two clusters, and for these references. */
  flags: { clusters?: string; references: string };
}

const STOPPED = 'The command moveorder ui has stopped. Start it again';
/** The command writes a line every few seconds, so a longer silence means that it has stopped. */
const SILENCE_MS = 20_000;
const STORAGE_KEY = 'moveorder.clusters';

export const tokenIn = (hash: string): string | undefined =>
  location.hostname === '127.0.0.1' ? /^#clusters=([\w-]+)$/.exec(hash)?.[1] : undefined;

/** The token is removed from the address at once, so the tab stores it for a reload. */
function takeToken(): string | undefined {
  const given = tokenIn(location.hash);
  try {
    if (given) sessionStorage.setItem(STORAGE_KEY, given);
    return given ?? sessionStorage.getItem(STORAGE_KEY) ?? undefined;
  } catch {
    return given;
  }
}

export const TOKEN = takeToken();

/** All that the page may connect to once its presets are here. */
export const CONNECTIONS = TOKEN ? `${location.origin}/clusters ${location.origin}/clusters/` : "'none'";

export async function askBridge(route: '' | '/source' | '/target' | '/news', signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/clusters${route}`, { headers: { Authorization: `Bearer ${TOKEN}` }, signal }).catch(
    () => {
      throw new Error(STOPPED);
    },
  );
  if (response.status === 404) throw new Error('moveorder ui was started without --kubeconfig');
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

export async function* newsFromBridge(): AsyncGenerator<News> {
  const ending = new AbortController();
  const lines = (await askBridge('/news', ending.signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let rest = ''; lines; ) {
      const timer = setTimeout(() => ending.abort(), SILENCE_MS);
      const { value } = await lines
        .read()
        .catch(() => Promise.reject(new Error(STOPPED)))
        .finally(() => clearTimeout(timer));
      if (value === undefined) return;
      const parts = (rest + value).split('\n');
      rest = parts.pop() ?? '';
      for (const line of parts) yield JSON.parse(line);
    }
  } finally {
    ending.abort();
  }
}
