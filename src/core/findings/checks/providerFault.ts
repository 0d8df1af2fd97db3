// Reports known faults of provider releases that break a move or a restore.

import { compare, validate } from 'compare-versions';
import type { Inventory } from '../../graph/inventory';
import { isSetAt, stepsOfRule } from '../../kube/fieldPath';
import type { KubeObject } from '../../kube/object';
import { type ProviderRecord, providersIn } from '../../kube/providerRecords';
import type { ProviderFault } from '../../providers/format';
import { type Prose, say } from '../../util/prose';
import type { CheckContext } from '../context';
import { type Finding, findingOn } from '../finding';
import { garbageCollected } from './garbageCollected';
import { restoresStatus } from './unrestoredStatus';

interface Destination {
  target: Inventory;
  sent(object: KubeObject): KubeObject;
}

/** Users register a provider with or without its vendor, as in `infrastructure-tinkerbell-tinkerbell`. */
const withoutVendor = (label: string): string => label.replace(/-.*-/, '-');

function recordOf(provider: string | undefined, inventory: Inventory): ProviderRecord | undefined {
  if (!provider) return undefined;
  const installed = providersIn(inventory).filter(({ isPending, version }) => !isPending && validate(version));
  return (
    installed.find(({ label }) => label === provider) ??
    installed.find(({ label }) => withoutVendor(label) === withoutVendor(provider))
  );
}

/** An unknown release is assumed to be the latest. */
function holdsIn({ since, until }: ProviderFault, version: string | undefined): boolean {
  if (!version) return !until;
  return (!since || compare(version, since, '>=')) && (!until || compare(version, until, '<'));
}

const isOfStatus = (path: string): boolean => stepsOfRule(path)[0] === 'status';

function fits({ ifSet, unless = [] }: ProviderFault, object: KubeObject, sent: KubeObject): boolean {
  const isSet = (path: string): boolean => isSetAt((isOfStatus(path) ? object : sent).body, path);
  return (!ifSet || [ifSet].flat().some(isSet)) && ![unless].flat().some(isSet);
}

function adviceOn({ advice, until, provider, inSource }: ProviderFault): Prose | undefined {
  if (advice) return say`${advice}`;
  if (!until || !provider) return undefined;
  return say`First upgrade ${provider} to ${until} or later in ${inSource ? 'both clusters' : 'the target'}.`;
}

function findingsOn(
  groupKind: string,
  fault: ProviderFault,
  context: CheckContext,
  destination?: Destination,
): Finding[] {
  const { inventory } = context.graph;
  const isVelero = !context.assignment.move;
  const theirs = destination && !fault.inSource ? recordOf(fault.provider, destination.target) : undefined;
  const record = theirs ?? recordOf(fault.provider, inventory);
  if ((isVelero && fault.moveOnly) || !holdsIn(fault, record?.version)) return [];
  const release = record && `${record.label} ${record.version}`;
  const grounds = release
    ? `The ${theirs ? 'target' : 'source'} has ${release}, which has this fault.`
    : 'No release of its provider is known to mend this.';
  // Velero's Restore may ask for the status, but the backup cannot show that.
  const mayKeepStatus = isVelero && [fault.ifSet ?? []].flat().some(isOfStatus);
  return inventory
    .ofKind(groupKind)
    .filter((object) => context.planned.has(object) && !object.isOnlyOnTarget)
    .filter((object) => fits(fault, object, destination?.sent(object) ?? object))
    .filter((object) => !(mayKeepStatus && restoresStatus(object)))
    .map((object) =>
      findingOn(object, 'provider-fault', {
        severity: mayKeepStatus ? 'warning' : (fault.severity ?? 'error'),
        related: fault.loses ? context.ownedBy(object).filter((one) => fault.loses?.includes(one.groupKind)) : [],
        cause: `fault ${groupKind} ${fault.outcome}`,
        title: say`${object.kind} objects meet a known fault of ${release ?? 'their provider'}`,
        message: say`${fault.outcome} This holds for ${object}. ${grounds}`,
        advice: adviceOn(fault),
      }),
    );
}

/** Unless the target shows its provider's release, it is assumed to run the source's. */
export function providerFaults(context: CheckContext, destination?: Destination): Finding[] {
  const { move, tool } = context.assignment;
  const { groupKinds, catalogue } = context.graph.inventory;
  if (!move && tool !== 'velero') return [];
  return groupKinds.flatMap((groupKind) =>
    catalogue.of(groupKind).faults.flatMap((fault) => findingsOn(groupKind, fault, context, destination)),
  );
}

const isFault = ({ code }: Finding): boolean => code === 'provider-fault';

/** Matches the notes that call a loss harmless, where one of these faults makes it harmful. */
function contradictedBy(faults: readonly Finding[]): (finding: Finding) => boolean {
  const missed = new Set(faults.flatMap(({ related }) => related));
  return ({ code, severity, object }) => code === 'garbage-collected' && severity === 'note' && missed.has(object);
}

/** Replaces the provider faults among the findings, which may have been judged for another release. */
export function withFaults(findings: readonly Finding[], faults: readonly Finding[], context: CheckContext): Finding[] {
  const earlier = findings.filter(isFault);
  const withheld = earlier.length > 0 ? garbageCollected(context, 'move').filter(contradictedBy(earlier)) : [];
  const isContradicted = contradictedBy(faults);
  return [...[...findings, ...withheld].filter((one) => !isFault(one) && !isContradicted(one)), ...faults];
}

/** Withholds the fixes for an object whose webhook would refuse a label or a copy. */
export function withoutRefusedFixes(finding: Finding, { graph }: CheckContext): Finding {
  const guarded = finding.fixes && graph.inventory.catalogue.of(finding.object.groupKind).guarded;
  return guarded ? { ...finding, fixes: undefined, advice: say`${guarded}` } : finding;
}
