import { CHECKSUMS, SAVED_MANAGERS } from '../clusterctl/marks';
import { FIELD_MANAGER_NAMES, FIELD_MANAGER_SIGNS } from '../gitops/fieldManagers';
import { catalogueOf } from '../graph/catalogue';
import { Inventory } from '../graph/inventory';
import { collect } from '../input/collect';
import type { DumpKey } from '../kube/dumpKey';
import type { DumpRecord } from '../kube/dumpRecord';
import { DUMP_ANNOTATION, DUMP_VERSION, recordsIn } from '../kube/dumpRecord';
import { parseFieldPath } from '../kube/fieldPath';
import { CRD, NAMESPACE, SECRET } from '../kube/kinds';
import type { KubeObject, Manifest } from '../kube/object';
import { withOmissions } from '../kube/omitted';
import { picked, type Shape, shapeOf } from '../kube/pick';
import { DIGEST_ANNOTATION, digestOf } from '../kube/secretValues';
import type { References } from '../providers/format';
import { CONTROLLER, gatesAlone } from '../target/features';
import { sortedBy } from '../util/collections';
import type { Json, Mapping } from '../util/json';
import { listAt, merged, valueAt } from '../util/json';
import { writeJson } from '../util/jsonText';
import { printableData } from '../util/prose';
import { ALSO_DUMPED, AllowList } from './allowList';

const NEVER_DUMPED = ['kubectl.kubernetes.io/last-applied-configuration', SAVED_MANAGERS, CHECKSUMS];

const asRead = (record: DumpRecord): string => JSON.stringify({ ...record, isWhole: true });

/** Marks an object as a fact: it describes the cluster, and gets no card. */
export function asFact(manifest: Manifest, record?: DumpRecord): Json {
  const { body, groupKind } = manifest;
  const mark = { metadata: { annotations: { [DUMP_ANNOTATION]: record ? asRead(record) : '' } } };
  if (groupKind !== CONTROLLER) return merged(body, mark);
  const { status: _, ...rest } = body;
  return merged({ ...rest, spec: gatesAlone(manifest) }, mark);
}

/** A stand-in Namespace that carries the dump record, for a role that may read none. */
export const recordAlone = (record: DumpRecord): Json => ({
  apiVersion: 'v1',
  kind: NAMESPACE,
  metadata: { name: 'kube-system', annotations: { [DUMP_ANNOTATION]: asRead(record) } },
});

/** Strips a CRD down to the schema text that identifies references, and its conversion to the Service. */
function withoutSchemas(crd: KubeObject, shapes: readonly Shape[]): Json {
  const kept = picked(crd.body, shapes);
  const read = listAt(kept, 'spec', 'versions');
  const versions = listAt(crd.body, 'spec', 'versions').map((one, at) =>
    merged(merged(one, { schema: null, additionalPrinterColumns: null }), {
      schema: valueAt(read[at], 'schema') ?? null,
    }),
  );
  const bare = merged(crd.body, { spec: { versions, conversion: null }, status: null });
  return merged(bare, { spec: { conversion: valueAt(kept, 'spec', 'conversion') ?? null } });
}

const NAMES = shapeOf(FIELD_MANAGER_NAMES.map(parseFieldPath), 'text');
const SIGNS = shapeOf(FIELD_MANAGER_SIGNS.map(parseFieldPath), 'presence');

/** The managedFields without their field sets, whose keys can hold values. */
const fieldManagersOf = ({ body }: KubeObject): Json =>
  valueAt(picked(body, [NAMES, SIGNS]), 'metadata', 'managedFields') ?? null;

function dumped(object: KubeObject, inventory: Inventory, allowed: AllowList, key: DumpKey | undefined): Json {
  const shapes = [...allowed.of(object), ...ALSO_DUMPED, NAMES];
  const [record] = DUMP_ANNOTATION in object.annotations ? recordsIn([object]) : [];
  const digest = object.groupKind === SECRET ? digestOf(object) : undefined;
  const annotations = {
    ...Object.fromEntries(NEVER_DUMPED.filter((one) => one in object.annotations).map((one) => [one, null])),
    ...(record && { [DUMP_ANNOTATION]: JSON.stringify({ ...record, version: DUMP_VERSION, isWhole: undefined }) }),
    ...(digest && { [DIGEST_ANNOTATION]: digest }),
  };
  const body = merged(object.groupKind === CRD ? withoutSchemas(object, shapes) : object.body, {
    metadata: { managedFields: fieldManagersOf(object), ...(Object.keys(annotations).length > 0 && { annotations }) },
  }) as Mapping;
  return withOmissions({ ...object, body }, shapes, (text) => inventory.named(text).length > 0, key);
}

export interface DumpOptions {
  /** The fields that these name are kept. */
  references?: readonly References[];
  /** Without a key, omitted values get no digest and cannot be compared. */
  key?: DumpKey;
}

/** One List, with an item on each line, and with no value that could be a credential. */
export function dumpText(manifests: readonly Manifest[], { references, key }: DumpOptions = {}): string {
  const inventory = new Inventory(collect(manifests).objects, catalogueOf(references));
  const allowed = new AllowList(inventory);
  const items = sortedBy(inventory.objects, ({ id }) => id).map((one) =>
    printableData(writeJson(dumped(one, inventory, allowed, key))),
  );
  return `{"apiVersion":"v1","kind":"List","items":[\n${items.join(',\n')}\n]}\n`;
}
