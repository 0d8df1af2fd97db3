// Every field that a lane, an order or a finding reads. Links, saved work and dumps keep only these, and strings that
// name a loaded object.

import { DELETE_FOR_MOVE, MOVE_MARK } from '../clusterctl/marks';
import { PAUSED_ANNOTATION } from '../clusterctl/pausing';
import { BLOCK_MOVE_ANNOTATION } from '../clusterctl/preflight';
import { schemaFieldsFor } from '../graph/crdSchema';
import { DEFINING_FIELDS } from '../graph/definers';
import { guessAbout, isGuessedAt } from '../graph/guessedReferences';
import { describesCluster, type Inventory } from '../graph/inventory';
import { keysBeside, mentionsIn } from '../graph/mentions';
import { CREATION_POLICY, SECRET_MAKERS } from '../graph/producers';
import { KUSTOMIZATION } from '../graph/table/addOns';
import { REFERENCE_KEYS } from '../graph/tableReferences';
import { DUMP_ANNOTATION } from '../kube/dumpRecord';
import { parseFieldPath, type Steps, spellPath, withoutIndexes } from '../kube/fieldPath';
import { PROVIDER, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { type Shape, shapeOf } from '../kube/pick';
import {
  ARGO_DELETION,
  ARGO_HOOK,
  ARGO_OPTIONS,
  ARGO_WAVE,
  HELM_DELETION,
  HELM_HOOK,
  HELM_WEIGHT,
} from '../lanes/annotations';
import { STATUS_ANNOTATION } from '../mutate/builtIn';
import { ENDPOINT } from '../target/interruption';
import { append, cached } from '../util/collections';
import { APPLY_FIELDS } from './fields/applying';
import { CONTROLLER_FIELDS } from './fields/controllers';
import { DELETE_FIELDS } from './fields/deleting';
import { describedFields } from './fields/described';
import { SPARING_FIELDS, SPARING_OPTIONS } from './fields/lanes';
import { annotations, type FieldRow, isAbout, selector, under } from './fields/row';
import { TARGET_FIELDS } from './fields/target';
import { configFields, waitingFields } from './fields/waiting';

const LANE_ANNOTATIONS = annotations(
  HELM_HOOK,
  HELM_WEIGHT,
  HELM_DELETION,
  ARGO_HOOK,
  ARGO_WAVE,
  ARGO_DELETION,
  ARGO_OPTIONS,
);
const MOVE_ANNOTATIONS = annotations(PAUSED_ANNOTATION, BLOCK_MOVE_ANNOTATION, DELETE_FOR_MOVE);

const ROWS: readonly FieldRow[] = [
  {
    values: [
      'apiVersion',
      'kind',
      ...under('metadata', 'name', 'generateName', 'namespace', 'uid', 'labels.*'),
      ...under('metadata.ownerReferences[]', 'apiVersion', 'kind', 'name', 'uid', 'controller'),
      ...LANE_ANNOTATIONS,
      'metadata.deletionTimestamp',
      ...under('spec', 'clusterName', 'replicas'),
      ...selector('spec.clusterSelector'),
    ],
    presence: [
      'metadata.ownerReferences[]',
      ...MOVE_ANNOTATIONS,
      'spec.kubeadmConfigSpec.clusterConfiguration.etcd.external',
    ],
  },
  { kinds: [SECRET, PROVIDER], values: ['type'] },
  { kinds: [KUSTOMIZATION], values: ['spec.path'] },
  ...Array.from(DEFINING_FIELDS, ([kind, values]) => ({ kinds: [kind], values })),
  ...APPLY_FIELDS,
  ...SPARING_FIELDS,
  ...DELETE_FIELDS,
  ...TARGET_FIELDS,
  ...CONTROLLER_FIELDS,
  ...Array.from(SECRET_MAKERS, ([kind, path]) => ({
    kinds: [kind],
    values: [path.join('.'), CREATION_POLICY.join('.')],
  })),
];

const NAME: Shape = { keeps: 'value', below: (key) => (key === '[]' ? [NAME] : []) };
const KEYS = shapeOf(
  REFERENCE_KEYS.flatMap((key) => [[key], ['[]', key]]),
  'value',
);

/** At any depth, the fields whose names say that they are references. */
const GUESSABLE: Shape = {
  below(key) {
    const guess = guessAbout(key);
    if (guess === 'foreign') return [];
    return guess ? [GUESSABLE, KEYS, ...(guess === 'name' ? [NAME] : [])] : [GUESSABLE];
  },
};

const ROWS_BY_KIND = new Map<string, Shape[]>();

function shapesOfRows(object: KubeObject): Shape[] {
  const rows = ROWS.filter((row) => isAbout(row, object));
  const paths = (field: 'values' | 'presence'): string[][] =>
    rows.flatMap((row) => row[field] ?? []).map(parseFieldPath);
  return [
    shapeOf(paths('values'), 'value'),
    shapeOf(paths('presence'), 'presence'),
    shapeOf(annotations(DUMP_ANNOTATION, MOVE_MARK).map(parseFieldPath), 'text'),
  ];
}

function allowedOf(object: KubeObject, inventory: Inventory): Shape[] {
  const knowledge = inventory.catalogue.of(object.groupKind);
  return [
    ...cached(ROWS_BY_KIND, object.groupKind, () => shapesOfRows(object)),
    ...describedFields(object.groupKind, inventory),
    ...(isGuessedAt(knowledge) ? [{ below: (key: string) => (key === 'spec' ? [GUESSABLE] : []) }] : []),
  ];
}

/** The fields that suspected references need: each string that names a loaded object, its siblings, and its CRD schema. */
function placesOfMentions(inventory: Inventory): Map<KubeObject, Steps[]> {
  const places = new Map<KubeObject, Steps[]>();
  const described = new Set<string>();
  for (const object of inventory.managed) {
    const crd = inventory.crdOf(object.groupKind);
    for (const { steps } of mentionsIn(object, inventory, (name) =>
      inventory.named(name).some((one) => one !== object),
    )) {
      append(places, object, steps);
      for (const key of keysBeside(steps.at(-1))) append(places, object, [...steps.slice(0, -1), key]);
      const field = `${object.groupKind} ${object.version} ${withoutIndexes(spellPath(steps))}`;
      if (!crd || described.has(field)) continue;
      described.add(field);
      for (const place of Object.values(schemaFieldsFor(crd, object, steps))) append(places, crd, place);
    }
  }
  return places;
}

export class AllowList {
  private readonly byKind = new Map<string, Shape[]>();
  private readonly mentions: ReadonlyMap<KubeObject, Steps[]>;
  private readonly waiting: readonly Shape[];

  constructor(private readonly inventory: Inventory) {
    this.waiting = waitingFields(inventory);
    this.mentions = placesOfMentions(inventory);
  }

  /** What may be kept of any object of this one's kind. */
  ofKind(object: KubeObject): Shape[] {
    return cached(this.byKind, object.groupKind, () => [...allowedOf(object, this.inventory), ...this.waiting]);
  }

  of(object: KubeObject): Shape[] {
    const places = this.mentions.get(object);
    return [
      ...this.ofKind(object),
      ...configFields(object),
      ...(places ? [shapeOf(places, describesCluster(object) ? 'text' : 'value')] : []),
    ];
  }
}

const NAMESPACE_LIST = shapeOf([['list', '[]']], 'value');

/** At any depth, what a rename of the namespace may have to change. */
const NAMESPACES: Shape = {
  below: (key) => [
    NAMESPACES,
    ...(/namespace$/i.test(key) ? [NAME] : key === 'allowedNamespaces' ? [NAMESPACE_LIST] : []),
  ],
};

const only = (step: string, shape: Shape): Shape => ({ below: (key) => (key === step ? [shape] : []) });

/** All of Move Order's own annotations, but the one into which a mutator copies a whole status. */
const OWN_ANNOTATIONS: Shape = {
  below: (key) => (key.startsWith('moveorder/') && key !== STATUS_ANNOTATION ? [shapeOf([[]], 'text')] : []),
};

/** A dump keeps these too, because it is compared with another cluster and has to show the state of a move. */
export const ALSO_DUMPED: readonly Shape[] = [
  shapeOf(
    [
      ...under('metadata', 'generation', 'resourceVersion'),
      ...MOVE_ANNOTATIONS,
      ENDPOINT.join('.'),
      ...under('status', 'phase', 'observedGeneration'),
      ...['status', 'status.v1beta2', 'status.deprecated.v1beta1'].flatMap((root) =>
        under(`${root}.conditions[]`, 'type', 'status', 'observedGeneration'),
      ),
    ].map(parseFieldPath),
    'value',
  ),
  shapeOf(['metadata.ownerReferences[].name', ...LANE_ANNOTATIONS, ...SPARING_OPTIONS].map(parseFieldPath), 'text'),
  only('metadata', only('annotations', OWN_ANNOTATIONS)),
  { below: (key) => (/^(metadata|data|binaryData)$/.test(key) ? [] : [NAMESPACES]) },
];
