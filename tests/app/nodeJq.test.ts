// This is the command line's, and is here since it replaces a module.
import { beforeEach, expect, it, vi } from 'vitest';
import { nodeJq } from '../../src/cli/nodeJq';

const OUTPUT = { stdout: '1', stderr: '', exitCode: 0 };
/** What each thread in turn does with a call, before it answers. */
const fates = vi.hoisted(() => []);

vi.mock('node:worker_threads', async (original) => {
  const { Worker } = await original();
  const scriptWith = (fate = '') => `
    const { parentPort } = require('node:worker_threads');
    parentPort.on('message', () => { ${fate}; parentPort.postMessage(${JSON.stringify(OUTPUT)}); });
    parentPort.postMessage('ready');`;
  return {
    Worker: class extends Worker {
      constructor() {
        super(scriptWith(fates.shift()), { eval: true });
      }
    },
  };
});

beforeEach(() => void fates.splice(0));

function runWith(...given) {
  fates.push(...given);
  const jq = nodeJq();
  return jq.run('.', '1', 20_000).finally(() => jq.close());
}

it.each([
  ['throw new Error("Broken")', 'Broken'],
  ['process.exit(3)', 'Its thread ended with code 3.'],
])('replaces a thread that dies by %s, and blames no filter for a second death', async (fate, reason) => {
  expect(await runWith(fate)).toEqual(OUTPUT);
  await expect(runWith(fate, fate)).rejects.toThrow(`jq could not be run. ${reason}`);
});
