// Which workload removes an object's finalizer, and what that workload needs in order to do so.

import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import { SECRET } from '../../kube/kinds';
import { isBuiltInGroup, isClusterApiGroup } from '../../kube/knownKinds';
import { type KubeObject, splitGroupKind } from '../../kube/object';
import { append, cached, lazy, sortedBy } from '../../util/collections';
import { type Prose, say } from '../../util/prose';
import { isFirm } from '../context';
import { serves } from '../hazards/gates';
import { installerFinder } from '../hazards/lateKinds';
import { accountOf, ByAccount, type Grant, lists } from './access';
import { type Finalizer, finalizerOf, isSure, rowOf, writtenFinalizers } from './finalizers';
import { type CleanUpNeed, HANGS, type NeedTerms, needOf } from './need';
import type { Teardown } from './teardown';

interface Candidate {
  workload: KubeObject;
  /** The workload's rights to change the object or its finalizers. */
  grants: readonly Grant[];
  score: number;
  /** The workload has the controller's usual name, or a rule on this very API group. */
  isEvident: boolean;
  /** The workload's rules are typical of a controller that uses a finalizer. */
  suggestsFinalizer: boolean;
}

const CONTROLLER_NAME = /operator|controller|manager/;
const COMMON_WORDS = /^(com|org|dev|net|k8s|kubernetes|apps?|finalizers?|operator|controller|cluster|.{0,2})$/;
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => !COMMON_WORDS.test(word));

/** Keys beside real namespaces: for an object of unknown namespace, and for cluster-wide rights. */
const [ANYWHERE, EVERYWHERE] = ['?', '*'];

const EVIDENCE: Readonly<Record<Finalizer, string>> = {
  written: 'It has a finalizer',
  known: 'Its kind gets a finalizer',
  unknown: 'It may get a finalizer',
};

/** For an object that is kept: this deletion finishes, but a later one hangs. */
const LATER = { severity: 'note', outcome: `${HANGS} whenever it, or its Namespace, is deleted later` } as const;

export class Controllers {
  private readonly teardown: Teardown;
  /** Top-level workloads only, since a Deployment's ReplicaSets and Pods go with it. */
  private readonly workloads = lazy(() => {
    const { context } = this.teardown;
    const all = this.teardown.ofKinds(POD_TEMPLATES.keys());
    return sortedBy(
      all.filter((one) => serves(one) && !context.ownersOf(one).some(serves)),
      ({ id }) => id,
    );
  });
  private readonly byAccount = lazy(() => {
    const workloads = new ByAccount<KubeObject>();
    for (const one of this.workloads()) workloads.add(accountOf(one, this.teardown.graph), one);
    return workloads;
  });
  private readonly installerOf = lazy(() => installerFinder(this.teardown.context));
  private readonly best = new Map<string, Map<string, Candidate>>();
  private readonly needs = new Map<Candidate | KubeObject, Map<Finalizer, CleanUpNeed[]>>();

  constructor(teardown: Teardown) {
    this.teardown = teardown;
  }

  hasFinalizer(object: KubeObject): boolean {
    const finalizer = finalizerOf(object);
    return isSure(finalizer) || (finalizer !== undefined && this.candidateFor(object)?.suggestsFinalizer === true);
  }

  needsOf(object: KubeObject): readonly CleanUpNeed[] {
    const finalizer = finalizerOf(object);
    if (!finalizer) return [];
    const found = this.candidateFor(object) ?? (isSure(finalizer) ? this.packageOf(object) : undefined);
    if (!found || ('workload' in found && !isSure(finalizer) && !found.isEvident)) return [];
    return cached(
      cached(this.needs, found, () => new Map()),
      finalizer,
      () => ('workload' in found ? this.workloadNeeds(found, finalizer) : this.packageNeeds(found, finalizer)),
    );
  }

  /** The object that installs the controller, for when its workload is not in the input. */
  private packageOf(object: KubeObject): KubeObject | undefined {
    const definer = this.teardown.graph.referencesOf(object).find(({ basis }) => basis === 'definer')?.to;
    return definer?.kind === 'Provider' ? definer : this.installerOf()(object);
  }

  private candidateFor(object: KubeObject): Candidate | undefined {
    const { graph } = this.teardown;
    // Many controllers may update a built-in kind, so the finalizer's name has to identify the right one.
    const signs = isBuiltInGroup(object.group) ? writtenFinalizers(object).join() : object.groupKind;
    const best = cached(this.best, `${object.groupKind} ${signs}`, () => this.bestByPlace(object, wordsOf(signs)));
    if (graph.inventory.isClusterScoped(object)) return best.get(EVERYWHERE);
    const namespace = graph.namespaceOf(object);
    if (!namespace) return best.get(ANYWHERE);
    return [best.get(namespace), best.get(''), best.get(EVERYWHERE)].reduce((a, b) =>
      a && (!b || a.score >= b.score) ? a : b,
    );
  }

  private bestByPlace(sample: KubeObject, words: readonly string[]): Map<string, Candidate> {
    const { context, graph, access } = this.teardown;
    const grants = new Map<KubeObject, Grant[]>();
    const usualName = rowOf(sample)?.controller;
    const workloads = this.workloads();
    for (const one of usualName ? workloads : []) if (usualName?.test(one.name)) grants.set(one, []);
    const resource = context.resourceOf(sample.groupKind);
    for (const grant of workloads.length > 0 ? access().grantsOn(resource, 'update', 'patch') : [])
      for (const workload of this.holdersOf(grant)) append(grants, workload, grant);

    const best = new Map<string, Candidate>();
    for (const [workload, own] of sortedBy(grants, ([{ id }]) => id)) {
      const candidate = this.candidateOf(workload, own, sample, words);
      if (!candidate) continue;
      const reach = own.length > 0 ? own.map(({ namespace }) => namespace ?? EVERYWHERE) : [EVERYWHERE];
      // On a tie, prefer the workload in the object's own namespace.
      const home = reach.includes(EVERYWHERE) ? [graph.namespaceOf(workload)] : [];
      for (const place of [...reach, ...home, ANYWHERE])
        if (candidate.score > (best.get(place)?.score ?? -1)) best.set(place, candidate);
    }
    return best;
  }

  /** A right that many accounts have singles out no controller, unless they share a namespace and one is named so. */
  private holdersOf({ account }: Grant): KubeObject[] {
    if (!account.name && !account.namespace) return [];
    return this.byAccount()
      .of(account)
      .filter(({ name }) => account.name || CONTROLLER_NAME.test(name));
  }

  private candidateOf(
    workload: KubeObject,
    all: readonly Grant[],
    sample: KubeObject,
    words: readonly string[],
  ): Candidate | undefined {
    const { context, graph } = this.teardown;
    const plural = splitGroupKind(context.resourceOf(sample.groupKind)).kind;
    const names = (resource: string): Grant[] => all.filter(({ rule }) => lists(rule, 'resources', resource));
    const grants = all.filter(({ rule }) => lists(rule, 'resources', '*', plural, `${plural}/finalizers`));
    const hasFinalizerRule = names(`${plural}/finalizers`).length > 0;
    const hasStatusRule = names(`${plural}/status`).length > 0;
    const isOfGroup = grants.some(({ rule }) => !lists(rule, 'apiGroups', '*'));
    const usualName = rowOf(sample)?.controller;
    const isUsual = usualName?.test(workload.name) ?? false;
    const isAkin = wordsOf(workload.name).some((word) => words.includes(word));
    const isNamedSo = CONTROLLER_NAME.test(workload.name);

    const isPlausible = (): boolean => {
      if (isBuiltInGroup(sample.group)) return isAkin || (hasFinalizerRule && writtenFinalizers(sample).length > 0);
      // A dashboard or another controller may also update a well-known kind, so ask for more evidence.
      if (usualName) return isOfGroup && (hasFinalizerRule || hasStatusRule || (isNamedSo && names(plural).length > 0));
      // Cluster API's own controllers have every right on the groups of all providers.
      if (isClusterApiGroup(sample.group)) return names(plural).length > 0;
      return isOfGroup || isAkin || (isNamedSo && graph.inventory.crdOf(sample.groupKind) !== undefined);
    };
    if (!isUsual && (grants.length === 0 || !isPlausible())) return undefined;
    // Scaffolded roles grant every verb. A role that may update but not create is probably for a finalizer.
    const isNarrowed = names(plural).length > 0 && !grants.some(({ rule }) => lists(rule, 'verbs', '*', 'create'));
    const signs = [isUsual, hasFinalizerRule, hasStatusRule, isOfGroup, isAkin, isNamedSo, this.stays(workload)];
    return {
      workload,
      grants,
      score: signs.reduce((score, sign) => 2 * score + Number(sign), 0),
      isEvident: isUsual || isOfGroup,
      suggestsFinalizer: hasFinalizerRule || isNarrowed,
    };
  }

  private stays(object: KubeObject): boolean {
    return this.teardown.takersOf(object).length === 0;
  }

  private need(
    controller: KubeObject,
    needed: readonly KubeObject[],
    terms: Pick<NeedTerms, 'severity' | 'why' | 'ifKept'>,
  ): CleanUpNeed {
    const title = say`Objects with a finalizer can outlive their controller, ${controller}`;
    const cause = `controller ${controller.id}`;
    return needOf(
      needed,
      { ...terms, cause, title, outcome: HANGS, until: 'gone', subject: controller },
      this.teardown,
    );
  }

  private workloadNeeds(
    { workload, grants, isEvident, suggestsFinalizer }: Candidate,
    finalizer: Finalizer,
  ): CleanUpNeed[] {
    const { graph, access } = this.teardown;
    const severity = isSure(finalizer) ? (isEvident ? 'error' : 'warning') : suggestsFinalizer ? 'warning' : 'note';
    const removal = isSure(finalizer)
      ? say`${EVIDENCE[finalizer]}, which ${workload} ${isEvident ? 'removes' : 'seems to remove'}`
      : say`${EVIDENCE[finalizer]} from ${workload}, whose role ${suggestsFinalizer ? 'suggests' : 'allows'} that`;
    // The controller keeps its rights if any one grant survives.
    const rights = grants.some(({ through }) => through.every((one) => this.stays(one)))
      ? []
      : grants.flatMap(({ through }) => through);
    const secrets = graph
      .referencesOf(workload)
      .filter((one) => isFirm(one) && !one.path.includes('imagePullSecrets'))
      .flatMap(({ to }) => (to?.groupKind === SECRET ? to : []));
    return [
      this.need(workload, [workload, ...access().serviceAccount(accountOf(workload, graph)), ...rights], {
        severity,
        why: (needed) => (needed === workload ? say`${removal}.` : say`${removal}, and that takes ${needed}.`),
        ifKept: isSure(finalizer) ? LATER : undefined,
      }),
      this.need(workload, secrets, {
        severity: severity === 'error' ? 'warning' : 'note',
        why: (needed) => say`${removal}, and no new Pod of that starts without ${needed}.`,
      }),
    ];
  }

  private packageNeeds(installer: KubeObject, finalizer: Finalizer): CleanUpNeed[] {
    const isCertain = installer.kind === 'Provider';
    const why = (): Prose =>
      say`${EVIDENCE[finalizer]}, and its controller ${isCertain ? 'comes' : 'seems to come'} from ${installer}.`;
    return [this.need(installer, [installer], { severity: isCertain ? 'error' : 'warning', why })];
  }
}
