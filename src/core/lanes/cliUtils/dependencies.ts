// `DependencyGraph` in pkg/object/graph/depends.go, cli-utils 5895ad6c.

import { type Address, describeAddress } from '../../graph/directory';
import type { Graph } from '../../graph/graph';
import { NAMESPACE } from '../../kube/kinds';
import { groupKindOf, idOf, isNameLike, type KubeObject, splitApiVersion } from '../../kube/object';
import { parseYaml } from '../../kube/yaml';
import { groupBy, lazy } from '../../util/collections';
import { isMapping, textAt } from '../../util/json';
import { type Prose, say } from '../../util/prose';
import { listAnnotation } from '../annotations';
import type { AnnotationFault, Ground, Wait } from '../waiting/wait';

export const DEPENDS_ON = 'config.kubernetes.io/depends-on';
export const MUTATION = 'config.kubernetes.io/apply-time-mutation';

const FORMS = say`${{ code: 'group/namespaces/NAMESPACE/Kind/name' }}, or ${{ code: 'group/Kind/name' }} for a cluster-scoped object. The group has no version, and the core group is empty`;

const RENDER = say`If a setter rewrites it, run ${{ code: 'kpt fn render' }} first.`;

const byTool = (evidence: string, because: string): Ground => ({ evidence, because: [because], source: 'tool' });
const OWN_CRD = byTool('its CRD', 'a custom resource follows its CRD');
const OWN_NAMESPACE = byTool('its Namespace', 'an object follows its Namespace');

const declaredBy = (key: string, object: KubeObject): Ground => ({
  evidence: key,
  because: say`the ${{ code: key }} of ${object} names it`,
  source: 'annotation',
});

/** `ParseObjMetadata` in pkg/object/dependson/strings.go. */
export function addressIn(entry: string): Address | undefined {
  const [group = '', ...fields] = entry.split('/');
  const [kind = '', name = ''] = fields.slice(-2);
  const isNamespaced = fields.length === 4 && fields[0] === 'namespaces';
  if (fields.length !== 2 && !isNamespaced) return undefined;
  return { groupKind: groupKindOf(group, kind), namespace: isNamespaced ? (fields[1] ?? '') : '', name };
}

/** The `depends-on` entry for an object. One without a namespace is assumed to be in `default`. */
export function entryFor(object: KubeObject, graph: Graph): string {
  const { group, groupKind, kind, name } = object;
  const isNamespaced = object.namespace
    ? !graph.inventory.isClusterScoped(object)
    : graph.inventory.scopeOf(groupKind) === 'namespaced';
  return [group, ...(isNamespaced ? ['namespaces', graph.namespaceOf(object) || 'default'] : []), kind, name].join('/');
}

/** cli-utils matches the namespace exactly. An entry may omit it only if the kind is not known to be namespaced. */
export function objectAt({ groupKind, namespace, name }: Address, graph: Graph): KubeObject | undefined {
  const { inventory } = graph;
  const scope = inventory.scopeOf(groupKind);
  if (scope === 'cluster') return namespace ? undefined : inventory.clusterScopedNamed(groupKind, name);
  if (!namespace) return scope ? undefined : inventory.at(groupKind, '', name);
  return graph.find({ groupKind, namespace, name });
}

/** Undefined if the text is not a list of substitutions. */
function sourcesIn(text: string): Address[] | undefined {
  const parsed = parseYaml(text);
  const list = parsed.fault ? undefined : (parsed.values[0] ?? []);
  if (!Array.isArray(list) || !list.every(isMapping)) return undefined;
  return list.map((one) => {
    const field = (key: string): string => textAt(one, 'sourceRef', key);
    const group = field('group') || splitApiVersion(field('apiVersion')).group;
    return { groupKind: groupKindOf(group, field('kind')), namespace: field('namespace'), name: field('name') };
  });
}

const idAt = ({ groupKind, namespace, name }: Address): string => idOf(groupKind, namespace, name);

const isOpen = (text: string): boolean => text.includes('${');

/** Reads what some objects depend on. `outcome` says what the tool does on finding a fault. */
export class Dependencies {
  readonly waits: Wait[] = [];
  readonly faults: AnnotationFault[] = [];
  /** Objects whose entries still have a placeholder, which a kpt setter may fill in. */
  readonly unrendered = new Set<KubeObject>();
  private readonly applied: ReadonlySet<KubeObject>;
  private readonly sameNamed = lazy(() => groupBy(this.applied, ({ kind, name }) => `${kind}/${name}`.toLowerCase()));

  constructor(
    objects: readonly KubeObject[],
    private readonly graph: Graph,
    private readonly outcome: Prose,
  ) {
    this.applied = new Set(objects);
    for (const object of objects) {
      this.follow(object, graph.inventory.crdOf(object.groupKind), OWN_CRD);
      this.follow(object, graph.inventory.clusterScopedNamed(NAMESPACE, graph.namespaceOf(object)), OWN_NAMESPACE);
      this.readDependsOn(object);
      this.readMutation(object);
    }
  }

  private follow(object: KubeObject, other: KubeObject | undefined, ground: Ground): boolean {
    if (!other || !this.applied.has(other)) return false;
    this.waits.push({ object, order: 'after', others: [other], ground });
    return true;
  }

  private readDependsOn(object: KubeObject): void {
    const named = new Set<string>();
    for (const entry of listAnnotation(object, DEPENDS_ON)) {
      const address = addressIn(entry);
      if (!address && isOpen(entry)) this.unrendered.add(object);
      else if (!address) {
        const shown = isNameLike(entry)
          ? say`the entry ${{ code: entry }}, which is no address`
          : say`an entry that cannot be read`;
        const advice = say`Separate the entries by commas, and write each as ${FORMS}. ${RENDER}`;
        this.refuse(object, DEPENDS_ON, 'is malformed', say`has ${entry ? shown : 'an empty entry'}`, advice);
      } else if (named.has(idAt(address))) {
        const detail = say`names ${describeAddress(address)} twice`;
        this.refuse(object, DEPENDS_ON, 'repeats an entry', detail, say`Remove one of the two entries.`);
      } else {
        named.add(idAt(address));
        this.declare(object, DEPENDS_ON, address);
      }
    }
  }

  private readMutation(object: KubeObject): void {
    const text = object.annotations[MUTATION];
    const sources = text === undefined ? [] : sourcesIn(text);
    if (sources) for (const [address] of groupBy(sources, idAt).values()) this.declare(object, MUTATION, address);
    else {
      const advice = say`Write a YAML list, each item with a ${{ code: 'sourceRef' }}, a ${{ code: 'sourcePath' }} and a ${{ code: 'targetPath' }}.`;
      this.refuse(object, MUTATION, 'is malformed', say`is not a list of substitutions`, advice);
    }
  }

  private refuse(object: KubeObject, key: string, what: string, detail: Prose, advice: Prose): void {
    this.faults.push({
      object,
      cause: `${key} ${what}`,
      title: say`An annotation ${{ code: key }} ${what}`,
      message: say`${this.outcome} The ${{ code: key }} of ${object} ${detail}.`,
      advice,
    });
  }

  private declare(object: KubeObject, key: string, address: Address): void {
    const target = objectAt(address, this.graph);
    if (this.follow(object, target, declaredBy(key, object))) return;
    if (isOpen(idAt(address))) {
      this.unrendered.add(object);
      return;
    }
    const absent = describeAddress(address);
    const [meant] = target
      ? []
      : (this.sameNamed().get(`${address.groupKind.replace(/\..*/, '')}/${address.name}`.toLowerCase()) ?? []).filter(
          (one) => one !== object,
        );
    const related = target ?? meant;
    const why = target ? 'is in the package, but is not applied' : 'is not in the package';
    const hint = meant ? say` If it means ${meant}, that is ${{ code: entryFor(meant, this.graph) }}.` : [];
    this.faults.push({
      object,
      cause: `missing ${idAt(address)}`,
      missingId: idAt(address),
      related: related ? [related] : [],
      title: say`${absent} is depended on, but is not ${target ? 'applied' : 'in the package'}`,
      message: say`${this.outcome} The ${{ code: key }} of ${object} names ${absent}, which ${why}. That it exists in the cluster does not help.${hint}`,
      advice: say`Correct or remove the entry, or apply what it names in the same package. ${RENDER}`,
    });
  }
}
