import type { Steps } from '../kube/fieldPath';
import { isAtOrBelow, parseFieldPath, valueAtSteps } from '../kube/fieldPath';
import type { KindScope } from '../kube/knownKinds';
import { isBuiltInGroup, KNOWN_KINDS } from '../kube/knownKinds';
import { splitGroupKind } from '../kube/object';
import { PROVIDER_FILES } from '../providers/builtIn';
import type {
  Convention,
  CrdLabels,
  FeatureGate,
  HostStatus,
  KindDescription,
  ProviderFault,
  Recreated,
  ReferenceEntry,
  References,
  StatusOnly,
} from '../providers/format';
import { kindsIn } from '../providers/format';
import { cached, groupBy } from '../util/collections';
import type { Json } from '../util/json';
import { textAt } from '../util/json';
import type { ReferenceRule, When } from './rule';
import { ADD_ONS } from './table/addOns';
import { CLUSTER_API } from './table/clusterApi';
import { KUBERNETES } from './table/kubernetes';

/** One path of one rule. */
export interface Row {
  steps: string[];
  rule: ReferenceRule;
}

interface Ignored {
  steps: string[];
  value?: string;
  when?: When;
}

/** All that is known of one kind. */
export interface KindKnowledge {
  /** `source` if its provider's source was read, `user` if only the user's rules cover it whole. */
  basis: 'source' | 'user' | undefined;
  /** The first References file that describes the kind fully, without `partial`. */
  file: References | undefined;
  scope: KindScope | undefined;
  crd: CrdLabels | undefined;
  /** Where two rows read one field, the earlier counts. */
  rows: Row[];
  conventions: ReferenceRule[];
  ignored: Ignored[];
  picksFrom: NonNullable<KindDescription['picksFrom']>;
  clusterSecrets: NonNullable<KindDescription['clusterSecrets']>;
  hosts: KindDescription['hosts'];
  usableFrom: KindDescription['usableFrom'];
  recreates: Recreated[];
  alwaysThere: string[];
  madeIfAbsent: string[];
  kubeconfigs: string[];
  needsCa: boolean;
  gates: FeatureGate[];
  rewrites: NonNullable<KindDescription['rewrites']>;
  hostStatus: HostStatus | undefined;
  statusOnly: StatusOnly[];
  faults: ProviderFault[];
  guarded: string | undefined;
}

const rowsOf = (rule: ReferenceRule): Row[] => rule.paths.map((path) => ({ steps: parseFieldPath(path), rule }));

const TABLE = groupBy(
  [...KUBERNETES, ...ADD_ONS, ...CLUSTER_API].flatMap((rule) => rule.from.map((from) => ({ from, rule }))),
  ({ from }) => from,
);

function ruleOf(
  from: string,
  { path, to = [], namespace, inNamespace, ...rest }: ReferenceEntry,
  { controller }: References,
): ReferenceRule {
  return {
    ...rest,
    from: [from],
    paths: [path].flat(),
    to: [to].flat(),
    controller: inNamespace ? { namespace: inNamespace } : namespace && controller,
  };
}

function conventionRule(from: string, convention: Convention, file: References): ReferenceRule {
  const { to, namespace, inNamespace, owner } = convention;
  return { ...ruleOf(from, { path: [], to, namespace, inNamespace, owner, mayDangle: true }, file), convention };
}

const entriesOf = (files: readonly References[]) =>
  groupBy(
    files.flatMap((file) => kindsIn(file).map(([groupKind, entry]) => ({ groupKind, entry, file }))),
    ({ groupKind }) => groupKind,
  );

const BUILT_IN = entriesOf(PROVIDER_FILES);

export function meets(mapping: Json | undefined, when: When = {}): boolean {
  return Object.entries(when).every(([key, values]) => [values].flat().includes(textAt(mapping, key)));
}

/** How many steps lead to the mapping that an entry's `when` is about. */
export const depthOfWhen = ({ steps, value }: Ignored): number => steps.length - (value === undefined ? 0 : 1);

/** Whether a file says that this place in the body holds no reference. */
export function isIgnored(body: Json, steps: Steps, { ignored }: KindKnowledge): boolean {
  const upTo = (depth: number): Json | undefined => valueAtSteps(body, steps.slice(0, depth));
  return ignored.some(
    (one) =>
      isAtOrBelow(steps, one.steps) &&
      (one.value === undefined || one.value === upTo(one.steps.length)) &&
      meets(upTo(depthOfWhen(one)), one.when),
  );
}

/** What the reference table, the providers' files and the user's own say about kinds. */
class Catalogue {
  private readonly own: ReturnType<typeof entriesOf>;
  private readonly kinds = new Map<string, KindKnowledge>();

  /** A later user file overrides an earlier one, and all of them override the built-in files. */
  constructor(userFiles: readonly References[]) {
    this.own = entriesOf(userFiles.toReversed());
  }

  of(groupKind: string): KindKnowledge {
    return cached(this.kinds, groupKind, () => this.gather(groupKind));
  }

  private gather(groupKind: string): KindKnowledge {
    const { group } = splitGroupKind(groupKind);
    const [own = [], builtIn = []] = [this.own.get(groupKind), BUILT_IN.get(groupKind)];
    const all = [...own, ...builtIn];
    const entries = all.map(({ entry }) => entry);
    const whole = [...builtIn, ...own].filter(({ entry }) => !entry.partial);
    const isRead = builtIn.some(({ entry }) => !entry.partial) || TABLE.has(groupKind) || isBuiltInGroup(group);
    const rules = [
      ...all.flatMap(({ entry, file }) => (entry.references ?? []).map((one) => ruleOf(groupKind, one, file))),
      ...[groupKind, `*.${group}`].flatMap((key) => TABLE.get(key)?.map(({ rule }) => rule) ?? []),
    ].filter(({ isUsual }) => !(isUsual && isRead));
    return {
      basis: isRead ? 'source' : whole.length > 0 ? 'user' : undefined,
      file: whole[0]?.file,
      scope: entries.find(({ scope }) => scope)?.scope ?? KNOWN_KINDS.get(groupKind),
      // clusterctl labels every CRD of a provider that it installs.
      crd: entries.find(({ crd }) => crd)?.crd ?? (whole.some(({ file }) => file.controller) ? 'seen' : undefined),
      rows: rules.flatMap(rowsOf),
      conventions: all.flatMap(({ entry, file }) =>
        (entry.conventions ?? []).map((one) => conventionRule(groupKind, one, file)),
      ),
      // A field with an `onlyIf` rule is known not to be a reference when the condition fails.
      ignored: [
        ...entries.flatMap(({ ignore = [] }) => ignore),
        ...rules.flatMap(({ onlyIf, paths }) => (onlyIf ? paths : [])),
      ].map((one) =>
        typeof one === 'string' ? { steps: parseFieldPath(one) } : { ...one, steps: parseFieldPath(one.path) },
      ),
      picksFrom: entries.flatMap(({ picksFrom = [] }) => picksFrom),
      clusterSecrets: entries.flatMap(({ clusterSecrets = [] }) => clusterSecrets),
      hosts: entries.find(({ hosts }) => hosts)?.hosts,
      usableFrom: entries.find(({ usableFrom }) => usableFrom)?.usableFrom,
      recreates: entries.flatMap(({ recreates = [] }) =>
        recreates.map((one) => (typeof one === 'string' ? { kind: one } : one)),
      ),
      alwaysThere: entries.flatMap(({ alwaysThere = [] }) => alwaysThere),
      madeIfAbsent: entries.flatMap(({ madeIfAbsent = [] }) => madeIfAbsent),
      kubeconfigs: entries.flatMap(({ kubeconfigs = [] }) => kubeconfigs),
      needsCa: entries.some(({ needsCa }) => needsCa),
      gates: all.flatMap(({ entry: { gates = [] }, file }) =>
        gates.map((one) => ({ provider: file.controller?.provider, ...one })),
      ),
      rewrites: entries.flatMap(({ rewrites = [] }) => rewrites),
      hostStatus: entries.find(({ hostStatus }) => hostStatus)?.hostStatus,
      statusOnly: entries.flatMap(({ statusOnly = [] }) => statusOnly),
      faults: all.flatMap(({ entry: { faults = [] }, file }) =>
        faults.map((one) => ({ ...one, provider: file.controller?.provider })),
      ),
      guarded: entries.find(({ guarded }) => guarded)?.guarded,
    };
  }
}

export type { Catalogue };

const WITHOUT_USER_FILES = new Catalogue([]);

/** A move plans many times over, so the usual catalogue is gathered only once. */
export const catalogueOf = (userFiles: readonly References[] = []): Catalogue =>
  userFiles.length > 0 ? new Catalogue(userFiles) : WITHOUT_USER_FILES;
