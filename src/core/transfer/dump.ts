import type { DumpRecord } from '../kube/dumpRecord';
import { DUMP_ANNOTATION } from '../kube/dumpRecord';
import { CRD, NAMESPACE, SECRET } from '../kube/kinds';
import type { Manifest } from '../kube/object';
import { withValuesOmitted } from '../kube/secretValues';
import { CONTROLLER, gatesAlone } from '../target/features';
import { sortedBy } from '../util/collections';
import type { Json } from '../util/json';
import { listAt, merged } from '../util/json';
import { writeJson } from '../util/jsonText';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** A fact is kept for what it says about the cluster, and gets no card. */
export function asFact(manifest: Manifest, record?: DumpRecord): Json {
  const { body, groupKind } = manifest;
  const mark = { metadata: { annotations: { [DUMP_ANNOTATION]: record ? JSON.stringify(record) : '' } } };
  if (groupKind !== CONTROLLER) return merged(body, mark);
  const { status: _, ...rest } = body;
  return merged({ ...rest, spec: gatesAlone(manifest) }, mark);
}

/** For one who may read no Namespace. */
export const recordAlone = (record: DumpRecord): Json => ({
  apiVersion: 'v1',
  kind: NAMESPACE,
  metadata: { name: 'kube-system', annotations: { [DUMP_ANNOTATION]: JSON.stringify(record) } },
});

function withoutSchemas({ body }: Manifest): Json {
  const versions = listAt(body, 'spec', 'versions').map((one) =>
    merged(one, { schema: null, additionalPrinterColumns: null }),
  );
  return merged(body, { spec: { versions, conversion: null }, status: null });
}

function dumped(manifest: Manifest): Json {
  const body =
    manifest.groupKind === SECRET
      ? withValuesOmitted(manifest)
      : manifest.groupKind === CRD
        ? withoutSchemas(manifest)
        : manifest.body;
  return merged(body, {
    metadata: {
      managedFields: null,
      ...(LAST_APPLIED in manifest.annotations && { annotations: { [LAST_APPLIED]: null } }),
    },
  });
}

/** One List, with an item on each line, and with no Secret's values. */
export function dumpText(manifests: readonly Manifest[]): string {
  const items = sortedBy(manifests, ({ id }) => id).map((one) => writeJson(dumped(one)));
  return `{"apiVersion":"v1","kind":"List","items":[\n${items.join(',\n')}\n]}\n`;
}
