import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import { readDocuments } from '../core/manifest/documents';
import { identify } from '../core/manifest/identify';
import type { Json } from '../core/manifest/json';
import type { KubeObject } from '../core/manifest/object';
import { decodeText } from '../core/manifest/text';
import { writeYaml } from '../core/manifest/yaml';
import type { Setback, Transform } from '../core/mutate/transform';
import { findPlugin } from './pluginLookup';
import { progressBar } from './progress';
import { onInterrupt } from './signals';
import { type Ended, runProgram } from './subprocess';

/** Plugins often wait for something else, so there are more of them than cores. */
const CONCURRENCY = Math.max(8, 2 * availableParallelism());

function bodyFrom({ stdout, stderr: detail, fault }: Ended, object: KubeObject): { body: Json } | Setback {
  if (fault) return { object, cause: fault, detail };
  const { documents, faults } = readDocuments(decodeText(stdout));
  const [[document], [junk]] = [documents, faults];
  if (junk) return { object, cause: `what it printed is not YAML (line ${junk.line}: ${junk.cause})`, detail };
  if (!document) return { object, cause: 'it printed nothing', detail };
  if (documents.length > 1) return { object, cause: `it printed ${documents.length} documents, not one`, detail };
  const manifest = identify(document, object.file);
  return typeof manifest === 'string'
    ? { object, cause: `what it printed is not usable. ${manifest.replace(/\.$/, '')}`, detail }
    : { body: document.value };
}

/** A program that gets one object as YAML on standard input, and prints it back. */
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
      let setback: Setback | undefined;
      const runOne = async (object: KubeObject): Promise<Json> => {
        if (cancel.signal.aborted) return null;
        const result = bodyFrom(await runProgram(path, writeYaml(object.body), limitMs, cancel.signal), object);
        progress.advance();
        if ('body' in result) return result.body;
        setback ??= result;
        cancel.abort();
        return null;
      };
      const bodies = await pMap(objects, runOne, { concurrency: CONCURRENCY });
      progress.clear();
      stopListening();
      return setback ?? bodies;
    },
  };
}
