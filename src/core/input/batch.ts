// A batch is some YAML that can be parsed by itself.

import { parseYaml } from '../kube/yaml';
import type { Json } from '../util/json';
import { writePlainJson } from '../util/jsonText';

export interface BatchAnswer {
  /** Text, since JSON.parse takes a fraction of the time of a structured clone. Without it, whoever asked parses the batch. */
  json: string | undefined;
}

/** The documents in a batch, or undefined if it has a fault. */
export function valuesInBatch(batch: string, answer?: BatchAnswer): Json[] | undefined {
  if (answer?.json !== undefined) return JSON.parse(answer.json);
  const parsed = parseYaml(batch);
  return parsed.fault ? undefined : parsed.values;
}

/** A worker's whole job. */
export function answerTo(batch: string): BatchAnswer {
  const parsed = parseYaml(batch);
  // Aliases can make JSON far larger than the YAML.
  return { json: parsed.fault || parsed.hasAliases ? undefined : writePlainJson(parsed.values) };
}
