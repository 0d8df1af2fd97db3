// The References format, which the built-in providers and users' own files share. Its JSON Schema is made from this.
import * as v from 'valibot';

const API_VERSION = 'moveorder/v1';

/** What a kind's CRD says to clusterctl: no label, the clusterctl label, or that and a move label. */
export const CRD_LABELS = ['unseen', 'seen', 'move', 'move-hierarchy'] as const;
export type CrdLabels = (typeof CRD_LABELS)[number];

const about = <T extends v.GenericSchema>(schema: T, text: string) => v.pipe(schema, v.description(text));
const maybe = <T extends v.GenericSchema>(schema: T, text: string) => v.optional(about(schema, text));
const oneOrMore = <T extends v.GenericSchema>(schema: T) => v.union([schema, v.array(schema)]);

const GROUP_KIND = v.pipe(
  v.string(),
  v.regex(
    /^[A-Z][A-Za-z\d]*(\.[a-z\d.-]+)?$/,
    'Expected Kind.group, such as Widget.example.com, or a core kind such as Secret',
  ),
);
const PATH = v.pipe(
  v.string(),
  v.regex(
    /^[\w$@-]+(\.[\w$@-]+|\.\*|\[\]|\["[^"*]+"\])*$/,
    'Expected a field path, such as spec.zones[].secretRef or metadata.annotations["a.b/c"]',
  ),
);

const WHEN = maybe(
  v.record(v.string(), oneOrMore(v.string())),
  'Values that the mapping must have. An empty one means absent.',
);

const IF_SET = maybe(oneOrMore(PATH), 'Only where one of these fields is set.');
const NAMES = oneOrMore(v.string());

const REFERENCE = v.strictObject({
  path: about(
    oneOrMore(PATH),
    'Leads to a name, or to a mapping with a name and perhaps a kind, API group and namespace.',
  ),
  to: maybe(
    oneOrMore(GROUP_KIND),
    'The kinds that it can name, the default first. Omit it if the field always states its kind.',
  ),
  keys: maybe(
    v.strictObject({ name: v.string(), namespace: v.optional(v.string()) }),
    "The mapping's keys, where they are not name and namespace.",
  ),
  when: WHEN,
  onlyIf: maybe(
    v.record(PATH, oneOrMore(v.string())),
    'Values that other fields of the object must have. An empty one means absent.',
  ),
  onlyWith: maybe(
    oneOrMore(GROUP_KIND),
    'The object, or its ClusterClass, must also refer to one of these kinds, or to a template for one.',
  ),
  prefix: maybe(v.string(), 'The value starts with this, and the name follows.'),
  namePart: maybe(v.literal('after-dot'), 'The name is what follows the first dot of the value.'),
  namespace: maybe(
    v.literal('controller'),
    "The object is in the controller's namespace, unless the reference names one.",
  ),
  inNamespace: maybe(v.string(), 'The object is in this namespace, unless the reference names one.'),
  owner: maybe(
    v.picklist(['referrer', 'target', 'cluster']),
    'Who the controller makes the owner: the referrer of what it names, the reverse, or the Cluster of what it names.',
  ),
  addsLabel: maybe(
    v.picklist(['move', 'move-hierarchy']),
    'The controller puts this clusterctl label on what is named.',
  ),
  produces: maybe(v.literal(true), 'The controller creates what is named, if it is absent.'),
  mayDangle: maybe(v.literal(true), 'The name may match nothing, and nothing breaks then.'),
});

const CONVENTION = v.strictObject({
  name: about(v.string(), 'The name that the controller looks for.'),
  to: about(GROUP_KIND, 'The kind that it looks for.'),
  ...v.pick(REFERENCE, ['namespace', 'inNamespace', 'owner']).entries,
  ifSet: IF_SET,
  unless: maybe(oneOrMore(PATH), 'Fields that name something in its place. In a list, every item must have the field.'),
  optional: maybe(v.literal(true), 'The controller works without it, so its loss is a note.'),
});

const IGNORED = v.union([
  PATH,
  v.strictObject({
    path: PATH,
    value: maybe(v.string(), 'The text at the path. With this, "when" is about the mapping that holds the text.'),
    when: WHEN,
  }),
]);

const RECREATED = v.strictObject({
  kind: maybe(GROUP_KIND, 'The kind of what it makes. Omit it for any kind.'),
  name: maybe(NAMES, "The names that it gives. {name} stands for the owner's name, and * for any text."),
  listedIn: maybe(PATH, 'Leads to the manifests in the owner that it makes, each with its metadata.name.'),
  controlled: maybe(v.literal(true), 'Its ownerReference on what it makes says "controller: true".'),
  unless: maybe(PATH, "A field of the owned object that holds a user's settings, which nobody makes again."),
});

const REWRITE = v.strictObject({
  path: about(oneOrMore(PATH), 'The fields, with all that lies below them.'),
  name: maybe(NAMES, 'Only in objects of these names. * stands for any text.'),
  ownedBy: maybe(oneOrMore(GROUP_KIND), 'Only in objects that have an owner of one of these kinds, at any depth.'),
});

const GATE = v.strictObject({
  name: about(v.string(), "The gate's name in --feature-gates."),
  provider: maybe(v.string(), "The provider whose controller has the gate, if that is not the file's controller."),
  onByDefault: maybe(v.literal(true), "It is on where the controller's arguments do not name it."),
  ifSet: IF_SET,
});

const HOST_STATUS = v.strictObject({
  state: about(PATH, 'The field of the status that says how far the host is provisioned.'),
  safeStates: about(v.array(v.string()), 'The states to which the spec alone leads back. An empty one means absent.'),
  savedIn: about(v.string(), 'The annotation from which the controller restores the status.'),
  pausedBy: about(v.string(), 'The annotation that pauses the host.'),
  savedFor: maybe(
    v.strictObject({ path: PATH, kind: GROUP_KIND }),
    'The provider sets both annotations on pausing a Cluster, if this field names one of its objects of this kind.',
  ),
});

const STATUS_ONLY = v.strictObject({
  path: about(PATH, 'The field of the status.'),
  unless: maybe(PATH, 'A field that holds the same, so that nothing is lost while it is set.'),
  outcome: about(v.string(), 'A sentence on what happens without it.'),
});

const RELEASE = v.pipe(
  v.string(),
  v.regex(/^v?\d+\.\d+\.\d+(-[\da-z]+(\.[\da-z]+)*)?$/, 'Expected a release, such as v1.2.3'),
);

const FAULT = v.strictObject({
  ifSet: IF_SET,
  unless: maybe(oneOrMore(PATH), 'Not where one of these fields is set.'),
  since: maybe(RELEASE, "The first release of the file's provider that has the fault."),
  until: maybe(RELEASE, 'The first release that no longer has it.'),
  inSource: maybe(v.literal(true), "The source's release counts, whatever the target has."),
  moveOnly: maybe(v.literal(true), 'A restore by Velero does not meet it.'),
  severity: maybe(v.literal('warning'), 'Omit it if machines are made or destroyed, data is lost or the move fails.'),
  loses: maybe(v.array(GROUP_KIND), 'Kinds of what it owns, whose loss is not harmless in these releases.'),
  outcome: about(v.string(), 'A sentence on what happens.'),
  advice: maybe(v.string(), 'What to do, where an upgrade is not the answer.'),
});

const POOL = v.strictObject({
  to: about(GROUP_KIND, 'The kind that it picks from, in its own namespace or in none.'),
  sharing: maybe(
    v.strictObject({ own: PATH, theirs: PATH }),
    'Two fields that must be equal. Omit it if any object of the kind may be picked.',
  ),
  selector: maybe(PATH, 'A label selector that they must match. Where it is absent, nothing is picked.'),
});

const CLUSTER_SECRET = v.strictObject({
  suffix: about(v.string(), "What follows the Cluster's name and a dash."),
  owner: maybe(v.literal('referrer'), 'The controller adopts the Secret.'),
});

const HOSTING = v.strictObject({
  outcome: about(v.string(), 'A sentence on what a move does to it.'),
  unless: maybe(PATH, 'A field that puts it in another cluster.'),
});

const USABLE_FROM = v.strictObject({
  selector: about(PATH, "The label selector that a referrer's namespace must match."),
  list: maybe(PATH, 'A list of namespaces that are allowed whatever their labels.'),
});

const KIND = v.strictObject({
  partial: maybe(v.literal(true), 'The entry says only some things about the kind, and does not make it known.'),
  scope: maybe(v.picklist(['namespaced', 'cluster']), 'Used where the input has no CRD.'),
  crd: maybe(v.picklist(CRD_LABELS), "The clusterctl labels of the kind's CRD. Used where the input has no CRD."),
  template: maybe(v.literal(true), 'A kind with Template added to the name has the same fields under spec.template.'),
  references: maybe(v.array(REFERENCE), 'The fields that name other objects of the management cluster.'),
  conventions: maybe(v.array(CONVENTION), 'Objects that its controller finds by a fixed name, if they exist.'),
  ignore: maybe(v.array(IGNORED), 'Fields that look like references and are none, with all that lies below them.'),
  picksFrom: maybe(v.array(POOL), 'Objects that its controller chooses among, with no field naming one.'),
  clusterSecrets: maybe(
    v.array(CLUSTER_SECRET),
    "Secrets that its controller finds by the Cluster's name, if they exist.",
  ),
  hosts: maybe(HOSTING, 'It runs part of the workload cluster inside the management cluster.'),
  recreates: maybe(
    v.array(v.union([GROUP_KIND, RECREATED])),
    'Objects that its controller owns, and makes again in the target if it needs them.',
  ),
  usableFrom: maybe(USABLE_FROM, 'Only some namespaces may refer to it, as with an identity.'),
  alwaysThere: maybe(v.array(v.string()), 'Names of this kind that every management cluster has.'),
  madeIfAbsent: maybe(
    v.array(v.string()),
    'Names of this kind that a controller makes with defaults, where no user has. * stands for any text.',
  ),
  kubeconfigs: maybe(
    v.array(v.string()),
    "The further kubeconfig Secrets that this control plane writes, by what follows the Cluster's name and a dash.",
  ),
  needsCa: maybe(v.literal(true), 'This control plane needs the Secret CLUSTER-ca, and would make a new one.'),
  gates: maybe(v.array(GATE), 'The feature gates that the target must have on.'),
  rewrites: maybe(v.array(REWRITE), 'Fields to which a controller gives new values in a healthy cluster.'),
  hostStatus: maybe(HOST_STATUS, 'It is a host that is taken for a new one, and wiped, if its status is not saved.'),
  statusOnly: maybe(v.array(STATUS_ONLY), 'State that only the status holds, and that the controller cannot rebuild.'),
  faults: maybe(v.array(FAULT), 'What some releases of its provider do wrong when it is moved or restored.'),
  guarded: maybe(v.string(), 'What to do in place of labelling or copying it, where a webhook refuses both.'),
});

export const REFERENCES = v.strictObject({
  apiVersion: v.literal(API_VERSION, `Expected ${API_VERSION}. A newer Move Order may have written this file`),
  kind: v.literal('References'),
  name: maybe(v.string(), 'The provider or team that these kinds belong to.'),
  sources: maybe(
    v.array(v.strictObject({ repository: v.string(), commit: v.string() })),
    'Where these facts were read.',
  ),
  controller: maybe(
    v.strictObject({ provider: v.optional(v.string()), namespace: v.string() }),
    "The name of clusterctl's Provider object, and the namespace that the controller usually runs in.",
  ),
  kinds: about(
    v.record(GROUP_KIND, v.nullable(KIND)),
    'By Kind.group. A kind that is listed counts as known, even with nothing below it, unless it is partial.',
  ),
});

export type References = v.InferOutput<typeof REFERENCES>;
export type KindDescription = v.InferOutput<typeof KIND>;
export type ReferenceEntry = v.InferOutput<typeof REFERENCE>;
export type IgnoredEntry = v.InferOutput<typeof IGNORED>;
export type Convention = v.InferOutput<typeof CONVENTION>;
export type Recreated = v.InferOutput<typeof RECREATED>;
export type FeatureGate = v.InferOutput<typeof GATE>;
export type HostStatus = v.InferOutput<typeof HOST_STATUS>;
export type ProviderFault = v.InferOutput<typeof FAULT> & { provider?: string };
export type StatusOnly = v.InferOutput<typeof STATUS_ONLY>;

export const NO_REFERENCES: References = { apiVersion: API_VERSION, kind: 'References', kinds: {} };

export const templateKindOf = (groupKind: string): string => groupKind.replace(/(?=\.|$)/, 'Template');

/** A file's kinds, each template spelled out. */
export function kindsIn({ kinds }: References): [groupKind: string, entry: KindDescription][] {
  return Object.entries(kinds).flatMap(([groupKind, entry]): [string, KindDescription][] =>
    entry?.template
      ? [
          [groupKind, entry],
          [templateKindOf(groupKind), templateOf(entry)],
        ]
      : [[groupKind, entry ?? {}]],
  );
}

function templateOf(entry: KindDescription): KindDescription {
  const {
    references = [],
    conventions = [],
    ignore = [],
    picksFrom = [],
    gates = [],
    crd,
    partial,
    kubeconfigs,
  } = entry;
  const inside = (path: string): string => `spec.template.${path}`;
  const allInside = (paths?: string | string[]): string[] | undefined =>
    paths ? [paths].flat().map(inside) : undefined;
  return {
    partial,
    kubeconfigs,
    ...(crd && { crd: crd === 'unseen' ? crd : 'seen' }),
    // Manifests lack a template's copies, so the template owns what they would own. It does not get their owners.
    references: references.map((one) => ({
      ...one,
      path: [one.path].flat().map(inside),
      owner: one.owner === 'target' ? undefined : one.owner,
      onlyIf:
        one.onlyIf && Object.fromEntries(Object.entries(one.onlyIf).map(([path, values]) => [inside(path), values])),
    })),
    conventions: conventions.map((one) => ({
      ...one,
      owner: one.owner === 'target' ? undefined : one.owner,
      ifSet: allInside(one.ifSet),
      unless: allInside(one.unless),
    })),
    gates: gates.map((one) => ({ ...one, ifSet: allInside(one.ifSet) })),
    picksFrom: picksFrom.map(({ to, sharing, selector }) => ({
      to,
      selector: selector && inside(selector),
      sharing: sharing && { ...sharing, own: inside(sharing.own) },
    })),
    ignore: ignore.map((one) => (typeof one === 'string' ? inside(one) : { ...one, path: inside(one.path) })),
  };
}
