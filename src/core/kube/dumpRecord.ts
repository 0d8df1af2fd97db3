// What `moveorder dump` says about itself. It is an annotation, so that every release can load the dump.

import * as v from 'valibot';
import { valueAt } from '../util/json';
import { parseJson } from '../util/jsonText';
import type { Manifest } from './object';

/** On a Namespace this holds the record. With an empty value, it marks an object that only describes the cluster. */
export const DUMP_ANNOTATION = 'moveorder/dump';

/** A version 1 record has no `version`, and its dump omits only the values of Secrets. */
export const DUMP_VERSION = 2;

const RECORD = v.object({
  version: v.optional(v.number()),
  /** The objects are as the cluster gave them. A printed dump never has this. */
  isWhole: v.optional(v.literal(true)),
  /** Empty means all namespaces. */
  namespace: v.string(),
  /** When the dump began, by the clock of the machine that made it. */
  at: v.optional(v.pipe(v.string(), v.isoTimestamp())),
  /** The kinds that could not be listed, as `Kind.group`, each with the reason. */
  unlisted: v.record(v.string(), v.string()),
  /** Kinds, such as Provider, that the cluster has none of, as opposed to kinds that were cut out of the dump. */
  lacks: v.array(v.string()),
});

export type DumpRecord = v.InferOutput<typeof RECORD>;

/** Reads only `version`, since a later version's record may have another form. */
export const isOfLaterVersion = ({ annotations }: Manifest): boolean =>
  Number(valueAt(parseJson(annotations[DUMP_ANNOTATION] ?? ''), 'version')) > DUMP_VERSION;

export function recordsIn(namespaces: readonly Manifest[]): DumpRecord[] {
  return namespaces
    .map(({ annotations }) => parseJson(annotations[DUMP_ANNOTATION] ?? ''))
    .filter((one) => v.is(RECORD, one));
}
