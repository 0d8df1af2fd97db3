// Finds the objects that a finalizer's clean-up reads, such as credentials.

import type { Reference } from '../../graph/reference';
import { stepsOfRule } from '../../kube/fieldPath';
import { SECRET } from '../../kube/kinds';
import { isBuiltInGroup } from '../../kube/knownKinds';
import { type KubeObject, splitGroupKind } from '../../kube/object';
import { cached, only } from '../../util/collections';
import { textAt } from '../../util/json';
import { say } from '../../util/prose';
import { isStated } from '../context';
import { finalizerOf, isSure, meetsCondition, rowOf } from './finalizers';
import type { CleanUp } from './knownFinalizers';
import { type CleanUpNeed, HANGS, type NeedTerms, needOf } from './need';
import type { Teardown } from './teardown';

const IDENTITY = /(Identity|ProviderConfig|Connection|Credentials?)$/;
/** Fields whose Secret is written, or is read only at creation. */
const NOT_CREDENTIALS =
  /files\[|passwdFrom|(user|meta|network)Data|bootstrap|ssh|oidc|imagePull|tls|generated|write|target|output|^<cluster>/i;

const isCredential = (reference: Reference): boolean =>
  isStated(reference) &&
  !reference.optional &&
  !reference.rule?.produces &&
  !NOT_CREDENTIALS.test(reference.path) &&
  (reference.to?.groupKind === SECRET || IDENTITY.test(reference.to?.kind ?? ''));

/** An object that a clean-up reads. `isGuarded` means that a finalizer holds it until its users are gone. */
export interface Read {
  object: KubeObject;
  isGuarded: boolean;
}

/** The Secrets and identities that an object names, and those that these name in turn. */
export function credentialsOf(user: KubeObject, { graph }: Teardown): Read[] {
  const found = new Map([[user, false]]);
  for (const [holder] of found) {
    const guardsSecret = rowOf(holder)?.cleanUp?.guardsSecret === true;
    for (const { to } of graph.referencesOf(holder).filter(isCredential))
      if (to) found.set(to, isSure(finalizerOf(to)) || (guardsSecret && to.groupKind === SECRET));
  }
  return Array.from(found, ([object, isGuarded]) => ({ object, isGuarded })).slice(1);
}

export function needsOfReads(
  reads: readonly Read[],
  terms: Omit<NeedTerms, 'until'>,
  teardown: Teardown,
): CleanUpNeed[] {
  return (['gone', 'guarded'] as const).flatMap((until) => {
    const needed = reads.filter(({ isGuarded }) => isGuarded === (until === 'guarded')).map(({ object }) => object);
    return needed.length > 0 ? needOf(needed, { ...terms, until }, teardown) : [];
  });
}

type Field = NonNullable<CleanUp['reads']>[number];

export class CleanUps {
  private readonly teardown: Teardown;
  private readonly needs = new Map<string, CleanUpNeed[]>();
  private readonly kinds = new Map<string, string[]>();

  constructor(teardown: Teardown) {
    this.teardown = teardown;
  }

  needsOf(user: KubeObject): readonly CleanUpNeed[] {
    if (!isSure(finalizerOf(user))) return [];
    const row = rowOf(user);
    // For an unknown custom kind, assume that the clean-up uses the credentials that it names.
    const cleanUp: CleanUp | undefined = row || isBuiltInGroup(user.group) ? row?.cleanUp : { usesCredentials: true };
    if (
      !cleanUp ||
      (cleanUp.unless && meetsCondition(user, cleanUp.unless)) ||
      (cleanUp.onlyIf && !meetsCondition(user, cleanUp.onlyIf))
    )
      return [];
    const { teardown } = this;
    const terms: Omit<NeedTerms, 'until' | 'why'> = {
      cause: `clean-up ${user.kind}`,
      title: say`${user.kind} objects can outlive what their clean-up needs`,
      severity: row ? 'error' : 'warning',
      outcome: cleanUp.outcome ?? HANGS,
    };
    const named = (cleanUp.reads ?? []).flatMap((field) => this.namedAt(user, field) ?? []);
    // Argo CD's finalizer holds a project only for the Applications in the same namespace.
    const guards = (object: KubeObject): boolean =>
      isSure(finalizerOf(object)) &&
      ['', teardown.graph.namespaceOf(user)].includes(object.namespace && teardown.graph.namespaceOf(object));
    const reads = [
      ...named.map((object) => ({ object, isGuarded: guards(object) })),
      ...(cleanUp.usesCredentials ? [user] : named.filter(({ kind }) => IDENTITY.test(kind))).flatMap((one) =>
        credentialsOf(one, teardown),
      ),
    ];
    const why: NeedTerms['why'] = (needed) =>
      say`Its finalizer stays until it has cleaned up, which ${row ? 'takes' : 'seems to take'} ${needed}.`;
    const key = `${user.groupKind} ${reads.map(({ object, isGuarded }) => `${object.index} ${isGuarded}`)}`;
    return [
      ...cached(this.needs, key, () => needsOfReads(reads, { ...terms, why }, teardown)),
      ...this.accountNeeds(user, cleanUp, terms),
    ];
  }

  private accountNeeds(
    user: KubeObject,
    { account: path }: CleanUp,
    terms: Omit<NeedTerms, 'until' | 'why'>,
  ): CleanUpNeed[] {
    const { teardown } = this;
    const name = path ? textAt(user.body, ...stepsOfRule(path)) : '';
    const namespace = teardown.graph.namespaceOf(user);
    const why: NeedTerms['why'] = (needed) =>
      needed.kind === 'ServiceAccount'
        ? say`It cleans up as ${needed}.`
        : say`It cleans up as ServiceAccount ${name}, which takes ${needed}.`;
    if (!name) return [];
    return cached(this.needs, `${user.groupKind} ${namespace}/${name}`, () => [
      needOf(teardown.access().objectsBehind({ namespace, name }), { ...terms, why, until: 'gone' }, teardown),
    ]);
  }

  private namedAt(user: KubeObject, { path, to, usual }: Field): KubeObject | undefined {
    const { graph } = this.teardown;
    const name = textAt(user.body, ...stepsOfRule(path)) || usual;
    if (!name) return undefined;
    // A ProviderConfig is in the object's API group, or in a parent of that group.
    const fits = (kind: string): boolean =>
      typeof to === 'string'
        ? kind === to
        : to.test(kind) && `.${user.group}`.endsWith(`.${splitGroupKind(kind).group}`);
    const kinds = cached(this.kinds, `${user.groupKind} ${path}`, () => graph.inventory.groupKinds.filter(fits).sort());
    // Anything but a Secret may be cluster-scoped, or in its controller's namespace.
    const elsewhere = (kind: string): KubeObject | undefined =>
      kind === SECRET ? undefined : only(graph.inventory.named(name).filter(({ groupKind }) => groupKind === kind));
    return kinds.map((kind) => graph.beside(user, kind, name) ?? elsewhere(kind)).find(Boolean);
  }
}
