import { blockYamlAsJson, exactJson } from '../kube/blockYaml';
import { parseYaml } from '../kube/yaml';
import type { Json } from '../util/json';
import { decodeText } from '../util/text';

/** Some YAML that can be parsed by itself. */
export type Batch = string | Uint8Array;

const textOf = (batch: Batch): string => (typeof batch === 'string' ? batch : decodeText(batch));

function parsedValues(text: string): Json[] | undefined {
  const parsed = parseYaml(text);
  return parsed.fault ? undefined : parsed.values;
}

/** The documents in a batch, or undefined if it has a fault. `json` is a worker's answer, if there is one. */
export function valuesInBatch(batch: Batch, json = blockYamlAsJson(textOf(batch))): Json[] | undefined {
  return json === undefined ? parsedValues(textOf(batch)) : JSON.parse(json);
}

/** A worker's whole job. It answers in text, since JSON.parse takes a fraction of the time of a structured clone. */
export function batchAsJson(batch: Batch): string | undefined {
  const text = textOf(batch);
  return blockYamlAsJson(text) ?? exactJson(parsedValues(text), text);
}
