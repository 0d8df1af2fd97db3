// As much of a browser as the stores touch. The engine is the real one, behind a message port in this process.
import { expose } from 'comlink';
import { beforeEach, onTestFinished, vi } from 'vitest';
import { WorkerEngine } from '../../src/worker/workerEngine';

/** Its items are its own properties, since the app lists them with `Object.keys`. */
class LocalStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (browser.isFull) throw new DOMException('Full', 'QuotaExceededError');
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

const freshBrowser = () => ({
  localStorage: new LocalStorage(),
  indexedDb: new Map(),
  isFull: false,
  isBlocked: false,
  startsWorkers: true,
  workers: new Set(),
  /** The name of each method that a worker was asked to run. */
  calls: [],
  /** By a word in a call's name or arguments: whether the worker `hangs` or `dies` on it. */
  traps: {},
  /** The text of each file that the host has, by path. */
  hosted: {},
  requests: [],
});

/** What all tabs share. Each test has a new one. */
export const browser = freshBrowser();

function unlessBlocked(storage) {
  if (browser.isBlocked) throw new DOMException('Access is denied', 'SecurityError');
  return storage;
}

beforeEach(() => {
  Object.assign(browser, freshBrowser());
  const get = () => unlessBlocked(browser.localStorage);
  vi.stubGlobal('fetch', async (path) => {
    browser.requests.push(path);
    return new Response(browser.hosted[path], { status: path in browser.hosted ? 200 : 404 });
  });
  Object.defineProperty(globalThis, 'localStorage', { configurable: true, get });
});

vi.mock('idb-keyval', () => ({
  createStore: () => unlessBlocked(browser.indexedDb),
  get: async (key, store) => store.get(key),
  set: async (key, value, store) => void store.set(key, value),
  keys: async (store) => [...store.keys()],
  delMany: async (keys, store) => {
    for (const key of keys) store.delete(key);
  },
  clear: async (store) => store.clear(),
}));

vi.mock('../../src/worker/engine.worker.ts?script', () => ({ default: '' }));
vi.mock('../../src/worker/start', () => ({
  startWorker(_script, onDeath) {
    const { port1: outside, port2: inside } = new MessageChannel();
    inside.addEventListener('message', (event) => {
      browser.calls.push(event.data.path?.[0]);
      const [, trap] = Object.entries(browser.traps).find(([word]) => JSON.stringify(event.data).includes(word)) ?? [];
      if (trap) event.stopImmediatePropagation();
      if (trap === 'dies') onDeath('Broken', true);
    });
    if (browser.startsWorkers) expose(new WorkerEngine(), inside);
    else queueMicrotask(() => onDeath('Not started', false));
    const terminate = () => browser.workers.delete(outside) && outside.close();
    browser.workers.add(outside);
    return Object.assign(outside, { terminate, onMessage() {} });
  },
}));

const STORES = [
  'engine',
  'filter',
  'findings',
  'hostPresets',
  'inputs',
  'inspection',
  'latestAnswer',
  'mutators',
  'opening',
  'order',
  'savedPresets',
  'savedWork',
  'search',
  'session',
  'start',
  'verdict',
  'workspace',
];

/** A tab's list of entries. It outlasts a reload, which only changes the window that hears of it. */
class History {
  entries = [null];
  at = 0;
  get state() {
    return this.entries[this.at];
  }
  replaceState(state) {
    this.entries[this.at] = structuredClone(state);
    this.location.hash = '';
  }
  pushState(state) {
    this.entries.length = ++this.at;
    this.replaceState(state);
  }
  go(steps) {
    if (!(this.at + steps in this.entries)) return;
    this.at += steps;
    this.window.dispatchEvent(new Event('popstate'));
  }
  /** As when a link is pasted into the address bar. */
  follow(hash) {
    this.pushState(null);
    this.location.hash = hash;
    this.go(0);
  }
}

/**
 * Loads the stores afresh, as a page does, and gives all that they export. The stores use the globals of the tab that
 * was opened last, until another's `focus` is called.
 */
export async function openTab({ hash = '', search = '', entries = [null], at = 0 } = {}) {
  const location = { hash, search, href: `http://127.0.0.1/${search}${hash}` };
  const window = new EventTarget();
  const history = Object.assign(new History(), { entries: [...entries], at, location, window });
  const focus = () =>
    Object.assign(globalThis, { window, history, location, document: { getElementById: () => null } });
  focus();
  vi.resetModules();
  const stores = {};
  for (const name of STORES) Object.assign(stores, await import(`../../src/app/store/${name}.ts`));
  Object.assign(stores, await import('../../src/app/inputs/add'));
  stores.startStores();
  onTestFinished(() => {
    for (const worker of browser.workers) worker.terminate();
  });
  return {
    ...stores,
    focus,
    history,
    reload: () => openTab({ search, entries: history.entries, at: history.at }),
    warnsOnLeaving: () => !window.dispatchEvent(new Event('beforeunload', { cancelable: true })),
  };
}
