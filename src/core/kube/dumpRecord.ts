// What `moveorder dump` says about itself. It is an annotation, so that every release can load the dump.

import * as v from 'valibot';
import { valueAt } from '../util/json';
import { parseJson } from '../util/jsonText';
import type { Manifest } from './object';

/** On a Namespace it holds the record. Empty, it marks an object that is there only to describe the cluster. */
export const DUMP_ANNOTATION = 'moveorder/dump';

/** Version 1 does not say so, and omits only the values of Secrets. */
export const DUMP_VERSION = 2;

const RECORD = v.object({
  version: v.optional(v.number()),
  /** The objects are as the cluster gave them. A printed dump never has this. */
  isWhole: v.optional(v.literal(true)),
  /** Empty for all. */
  namespace: v.string(),
  /** When the reading began, by the clock of whoever read. */
  at: v.optional(v.pipe(v.string(), v.isoTimestamp())),
  /** The kinds that could not be listed, as `Kind.group`, each with the reason. */
  unlisted: v.record(v.string(), v.string()),
  /** The kinds of facts that the cluster has none of. That tells them from ones that were taken out of the dump. */
  lacks: v.array(v.string()),
});

export type DumpRecord = v.InferOutput<typeof RECORD>;

/** A later version's record may have another form. */
export const isOfLaterVersion = ({ annotations }: Manifest): boolean =>
  Number(valueAt(parseJson(annotations[DUMP_ANNOTATION] ?? ''), 'version')) > DUMP_VERSION;

export function recordsIn(namespaces: readonly Manifest[]): DumpRecord[] {
  return namespaces
    .map(({ annotations }) => parseJson(annotations[DUMP_ANNOTATION] ?? ''))
    .filter((one) => v.is(RECORD, one));
}
