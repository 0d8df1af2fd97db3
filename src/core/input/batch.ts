import { blockYamlAsJson, exactJson } from '../kube/blockYaml';
import { parseYaml } from '../kube/yaml';
import type { Json } from '../util/json';

function parsedValues(batch: string): Json[] | undefined {
  const parsed = parseYaml(batch);
  return parsed.fault ? undefined : parsed.values;
}

/** The documents in a batch of YAML, or undefined if it has a fault. `json` is a worker's answer, if there is one. */
export function valuesInBatch(batch: string, json = blockYamlAsJson(batch)): Json[] | undefined {
  return json === undefined ? parsedValues(batch) : JSON.parse(json);
}

/** A worker's whole job. It answers in text, since JSON.parse takes a fraction of the time of a structured clone. */
export function batchAsJson(batch: string): string | undefined {
  return blockYamlAsJson(batch) ?? exactJson(parsedValues(batch), batch);
}
