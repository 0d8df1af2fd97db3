// Stands in for `moveorder ui` on two clusters, so that a move of any size can be shown at a steady pace.
import { readFileSync } from 'node:fs';

const BATCH_MS = 200;
/** About the pace of `moveorder move`. */
const BATCH = 10;

/** @param {string} file A List in JSON. */
export function movingClusters(file) {
  const source = readFileSync(file, 'utf8');
  /** @type {{ apiVersion: string, kind: string, metadata: { name: string, namespace?: string } }[]} */
  const items = JSON.parse(source).items.filter((/** @type {(typeof items)[0]} */ one) => one.metadata.namespace);
  const sightings = (/** @type {boolean} */ isPaused) =>
    items.map(({ apiVersion, kind, metadata }) => ({
      id: [[kind, ...apiVersion.split('/').slice(0, -1)].join('.'), metadata.namespace, metadata.name].join('/'),
      ...(kind === 'Cluster' && { cluster: { isPaused } }),
    }));
  /** @type {Record<string, string>} */
  const answers = {
    '/': JSON.stringify({ source: 'a', target: 'b', namespace: '', references: [], flags: { references: '' } }),
    '/source': source,
    '/target': JSON.stringify({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default', uid: 'default' } }),
  };
  /** @type {object[]} */
  const waiting = [];
  return {
    begin() {
      const paused = sightings(true);
      waiting.push({ source: paused.filter(({ cluster }) => cluster) });
      while (paused.length > 0) waiting.push({ target: paused.splice(0, BATCH) });
    },
    /** @type {import('vite').Plugin} */
    plugin: {
      name: 'clusters',
      configurePreviewServer({ middlewares }) {
        middlewares.use('/clusters', ({ url = '' }, response) => {
          if (url !== '/news') return void response.end(answers[url]);
          const write = (news = {}) => response.write(`${JSON.stringify(news)}\n`);
          write({ source: sightings(false), target: [] });
          const timer = setInterval(() => write(waiting.shift()), BATCH_MS);
          response.on('close', () => clearInterval(timer));
        });
      },
    },
  };
}
