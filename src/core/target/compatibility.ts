// Whether the target can take the plan's objects at all.

import type { Assumption } from '../clusterctl/assumptions';
import { describeUnlisted } from '../clusterctl/assumptions';
import { isOwnRun } from '../clusterctl/releases';
import { type Finding, findingOn } from '../findings/finding';
import { kubectl } from '../findings/fixes/kubectl';
import { type Inventory, isKnownToLack } from '../graph/inventory';
import { isLaterVersion, servedVersionsOf } from '../kube/crdVersions';
import { CRD, NAMESPACE } from '../kube/kinds';
import { isBuiltInGroup, isClusterApiGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import { isBeingDeleted } from '../kube/object';
import { providersIn } from '../kube/providerRecords';
import { textAt } from '../util/json';
import { listed, say } from '../util/prose';
import { commandFix, dumpCommand, onCluster, TARGET_CAVEAT } from './clusterCommands';
import { contractSkew, foreignContracts } from './contracts';
import { featuresOff } from './features';
import { refusedNamespaces } from './namespaces';
import { ProviderComparison, showsAllProviders } from './providers';
import { type Sides, showsNamespace } from './sides';

const showsCrds = (target: Inventory): boolean => target.ofKind(CRD).length > 0 || isKnownToLack(target, CRD);

function unservedKinds(sides: Sides): Finding[] {
  if (!showsCrds(sides.target)) return [];
  return sides.planned.flatMap((object) => {
    const { groupKind, group, kind, version } = sides.sent(object);
    const crd = sides.target.crdOf(groupKind);
    const versions = servedVersionsOf(crd);
    const isServed = crd ? (versions?.includes(version) ?? true) : isBuiltInGroup(group);
    if (isServed) return [];
    const isRetired = versions?.some((one) => isLaterVersion(one, version));
    return findingOn(object, 'target-kind', {
      cause: `unserved ${groupKind} ${version}`,
      title: say`The target does not serve ${kind}${versions ? ` at ${version}` : ''}`,
      pattern: {
        key: `unserved ${group} ${Boolean(versions)}`,
        subject: [kind],
        title: (kinds) => say`The target does not serve ${kinds}${versions ? ` at ${version}` : ''}`,
      },
      message: say`The target will refuse ${object}. It would be sent as ${{ code: `${group}/${version}` }}, and the target ${versions ? say`serves that kind at ${versions.length > 0 ? listed(versions) : 'no version'}` : 'has no CRD for that kind'}.`,
      advice: isRetired
        ? say`Upgrade the provider or operator of ${{ code: group }} in the source, or give the target a release that still serves ${version}.`
        : say`Install the provider or operator of ${{ code: group }} in the target, at the source's version or a later one.`,
    });
  });
}

function terminatingNamespaces(sides: Sides): Finding[] {
  const isTerminating = ({ body }: KubeObject): boolean =>
    isBeingDeleted(body) || textAt(body, 'status', 'phase') === 'Terminating';
  const terminating = new Set(
    sides.target
      .ofKind(NAMESPACE)
      .filter(isTerminating)
      .map(({ name }) => name),
  );
  return (terminating.size > 0 ? sides.planned : []).flatMap((object) => {
    const { namespace } = sides.addressOf(object);
    if (!terminating.has(namespace)) return [];
    const wait = onCluster(
      'target',
      kubectl('wait', { groupKind: 'namespace', namespace: '', name: namespace }, '--for=delete'),
    );
    return findingOn(object, 'target-namespace', {
      cause: `ending ${namespace}`,
      title: say`The namespace ${namespace} is being deleted in the target`,
      message: say`The target will refuse ${object}. Its namespace ${namespace} is being deleted there.`,
      fixes: () => [commandFix(say`Wait until it is gone. The move creates it again.`, [wait], [TARGET_CAVEAT])],
    });
  });
}

/** What the target's dump cannot show. */
function gapsIn(sides: Sides, uncheckedGates: readonly string[], uncomparedProviders: readonly string[]): Assumption[] {
  const { target, context, landing } = sides;
  const hasClusterApi = context.assignment.move || sides.planned.some(({ group }) => isClusterApiGroup(group));
  const showsProviders = (inventory: Inventory): boolean =>
    !hasClusterApi || providersIn(inventory).length > 0 || showsAllProviders(inventory);
  const dumped = target.records().map(({ namespace }) => namespace);
  const texts = [
    !showsProviders(target) &&
      say`The target's dump has no Provider objects, so it cannot show whether the target has the source's providers.`,
    showsProviders(target) &&
      uncomparedProviders.length > 0 &&
      say`The dumps do not show whether the target has ${listed(uncomparedProviders)} at the source's version.`,
    !showsCrds(target) && say`The target's dump has no CRDs, so it cannot show which kinds the target serves.`,
    uncheckedGates.length > 0 &&
      say`The target's dump lacks a controller's Deployment, so it cannot show whether ${listed(uncheckedGates)} ${uncheckedGates.length > 1 ? 'are' : 'is'} switched on.`,
    !showsNamespace(target, landing) &&
      say`The target's dump is of ${listed(dumped)}, so it cannot show what is in ${landing || 'the other namespaces'}.`,
  ].filter((text) => text !== false);
  const isSourceBlind = showsProviders(target) && !showsProviders(context.graph.inventory);
  const ofSource = {
    text: say`The source's input has no Provider objects, so they cannot be compared with the target's.`,
    command: dumpCommand('source', context.assignment.move?.discovery.namespace ?? ''),
  };
  return [
    ...(isSourceBlind ? [ofSource] : []),
    ...texts.map((text) => ({ text, command: dumpCommand('target', landing) })),
    ...[describeUnlisted(target, "The target's dump") ?? []].flat(),
  ];
}

/** `isAhead`: the move has yet to be made. */
export function compatibilityOf(sides: Sides, isAhead: boolean): { findings: Finding[]; assumptions: Assumption[] } {
  const providers = new ProviderComparison(sides);
  const mayBeClusterctl = isAhead && sides.context.assignment.move !== undefined && !isOwnRun(sides.target);
  const features = featuresOff(sides);
  return {
    findings: [
      ...providers.lacking(),
      ...(mayBeClusterctl ? providers.unseenByClusterctl() : []),
      ...contractSkew(sides).filter(({ severity }) => mayBeClusterctl || severity === 'error'),
      ...foreignContracts(sides),
      ...unservedKinds(sides),
      ...features.findings,
      ...terminatingNamespaces(sides),
      ...refusedNamespaces(sides, !mayBeClusterctl),
    ],
    assumptions: gapsIn(sides, features.unchecked, providers.uncompared()),
  };
}
