import { expect, it, onTestFinished, vi } from 'vitest';
import { WorkerEngine } from '../../src/worker/workerEngine';

const fileOf = (name) => ({
  path: `${name}.yaml`,
  inFolder: false,
  blob: new Blob([`apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`]),
});

it.each([0, 60_000])('reports progress at once and then holds back, in a worker that is %i ms old', async (age) => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(age);
  onTestFinished(() => clock.mockRestore());
  const onProgress = vi.fn();
  await new WorkerEngine().loadInput('input', ['a', 'b', 'c'].map(fileOf), onProgress);
  expect(onProgress).toHaveBeenCalledOnce();
});
