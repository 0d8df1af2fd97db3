import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { KubeObject } from '../kube/object';
import { redacted, withCopiesMasked } from '../kube/redact';
import { secretScrubber } from '../kube/scrub';
import { writeYaml } from '../kube/yaml';
import { isMapping, type Mapping, sameData, valueAt } from '../util/json';

const MASKED_PATHS = [['data'], ['stringData'], ['metadata', 'annotations']];

/** Masked values all look alike, so a changed one is labelled "(changed)". */
function shownAfter(before: KubeObject, after: KubeObject): Mapping {
  // A step may have changed the kind, and the values would then be in plain sight.
  const shown = withCopiesMasked(redacted(before.kind === 'Secret' ? { ...after, kind: before.kind } : after));
  for (const path of MASKED_PATHS) {
    const masks = valueAt(shown, ...path);
    if (!isMapping(masks)) continue;
    for (const [key, mask] of Object.entries(masks)) {
      const [old, now] = [before, after].map(({ body }) => valueAt(body, ...path, key));
      if (mask !== now && old !== undefined && !sameData(old, now)) masks[key] = `${mask} (changed)`;
    }
  }
  return shown;
}

/** A unified diff of the two as YAML, with Secret values masked. */
export function diffOf(before: KubeObject, after: KubeObject): string {
  const old = writeYaml(withCopiesMasked(redacted(before)));
  const now = writeYaml(shownAfter(before, after));
  const patch = createTwoFilesPatch(before.id, after.id, old, now, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  return old === now
    ? `--- ${before.id}\n+++ ${after.id}\n Only managedFields differ.\n`
    : patch.replace(/^\+.*/gm, secretScrubber(before));
}
