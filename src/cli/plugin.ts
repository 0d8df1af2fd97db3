import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import { askPlugin, type KubeObject, type Transform, type TransformError } from '../core';
import type { Json } from '../core/util/json';
import { findPlugin } from './pluginLookup';
import { progressBar } from './progress';
import { onInterrupt } from './signals';
import { runProgram } from './subprocess';

/** Plugins often wait for the network, so more of them run than there are cores. */
const CONCURRENCY = Math.max(8, 2 * availableParallelism());

export function pluginTransform(name: string, limitMs: number): Transform {
  const path = findPlugin(name);
  const label = `plugin ${name}`;
  return {
    label,
    async apply(objects) {
      const cancel = new AbortController();
      setMaxListeners(CONCURRENCY, cancel.signal);
      // Plugins have their own process groups, which Ctrl-C does not reach.
      const stopListening = onInterrupt((signal) => {
        cancel.abort();
        process.kill(process.pid, signal);
      });
      const progress = progressBar(label, objects.length);
      let transformError: TransformError | undefined;
      const runOne = async (object: KubeObject): Promise<Json> => {
        if (cancel.signal.aborted) return null;
        const result = await askPlugin(object, (input) => runProgram(path, input, limitMs, cancel.signal));
        progress.advance();
        if ('body' in result) return result.body;
        transformError ??= result;
        cancel.abort();
        return null;
      };
      const bodies = await pMap(objects, runOne, { concurrency: CONCURRENCY });
      progress.clear();
      stopListening();
      return transformError ?? bodies;
    },
  };
}
