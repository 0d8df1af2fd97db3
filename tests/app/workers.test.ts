import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Pool } from '../../src/core/input/pool';
import { browserJq } from '../../src/worker/browserJq';
import { browserThreads } from '../../src/worker/browserThreads';
import { hostHelpers } from '../../src/worker/helpers';
import { startWorker } from '../../src/worker/start';

vi.hoisted(() => vi.stubGlobal('navigator', { hardwareConcurrency: 2 }));
vi.mock('../../src/worker/yaml.worker.ts?script', () => ({ default: '' }));

let workers = [];

/** It does only what a test tells it to. */
class FakeWorker extends EventTarget {
  received = [];
  isRunning = true;
  constructor() {
    super();
    workers.push(this);
  }
  postMessage(message) {
    this.received.push(message);
  }
  terminate() {
    this.isRunning = false;
  }
  /** Over the port that it was handed. */
  answer(data) {
    this.received[1].postMessage(data);
  }
  say(data) {
    this.dispatchEvent(new MessageEvent('message', { data }));
  }
  start() {
    this.say({ lifeSign: 'started' });
  }
  crash() {
    this.dispatchEvent(Object.assign(new Event('error'), { message: 'Broken' }));
  }
}

/** Unlike Node's, it delivers at once, so that fake timers can keep time. */
class FakeChannel {
  port1 = { postMessage: (data) => this.port2.onmessage?.({ data }), close() {} };
  port2 = { postMessage: (data) => this.port1.onmessage?.({ data }), close() {} };
}

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const stillRunning = () => workers.filter(({ isRunning }) => isRunning);

beforeEach(() => {
  workers = [];
  vi.useFakeTimers();
  vi.stubGlobal('Worker', FakeWorker);
  vi.stubGlobal('MessageChannel', FakeChannel);
  hostHelpers({ onMessage: (listener) => vi.stubGlobal('postMessage', listener) });
});
afterEach(() => vi.useRealTimers());

describe('starting a worker', () => {
  it.each([0, 1])('tries another beside a silent one, and keeps the first to answer (%i)', async (first) => {
    const onDeath = vi.fn();
    startWorker('', onDeath).postMessage('work');
    await pass(1000);
    workers[first].start();
    workers[1 - first].start();
    await pass(60_000);
    expect(stillRunning()).toEqual([workers[first]]);
    expect(workers.filter(({ received }) => received.includes('work'))).toEqual([workers[first]]);
    expect(onDeath).not.toHaveBeenCalled();
  });

  it('gives up, and says so once', async () => {
    const onDeath = vi.fn();
    startWorker('', onDeath);
    await pass(15_000);
    workers[0].crash();
    expect(onDeath.mock.calls).toEqual([['The browser did not start its worker.', false]]);
    expect(stillRunning()).toEqual([]);
  });

  it('ends when the worker is no longer wanted', async () => {
    const onDeath = vi.fn();
    startWorker('', onDeath).terminate();
    await pass(60_000);
    expect([workers.length, stillRunning(), onDeath.mock.calls]).toEqual([1, [], []]);
  });
});

it('the pool hands a batch back if no worker starts', async () => {
  const answer = new Pool(browserThreads).parse({});
  await pass(15_000);
  expect([await answer, stillRunning()]).toEqual([undefined, []]);
});

describe('jq', () => {
  const OUTPUT = { stdout: '1', stderr: '', exitCode: 0 };
  const run = () =>
    browserJq(async () => '')
      .run('.', '1', 5000)
      .catch(({ message }) => message);
  const load = async () => {
    await pass(0);
    workers.at(-1).start();
    workers.at(-1).answer('ready');
    await pass(0);
    return workers.at(-1);
  };

  it('runs a filter again on a new worker', async () => {
    const output = run();
    (await load()).crash();
    (await load()).answer(OUTPUT);
    expect(await output).toBe(OUTPUT);
  });

  it('does not blame the filter for a second death', async () => {
    const output = run();
    (await load()).crash();
    (await load()).crash();
    expect(await output).toBe('jq could not be run. Broken');
  });

  it('does not wait for ever to be loaded', async () => {
    const output = run();
    for (const _ of [1, 2]) {
      await pass(0);
      workers.at(-1).start();
      await pass(30_000);
    }
    expect([await output, stillRunning()]).toEqual(['jq could not be run. It did not finish loading.', []]);
  });
});
