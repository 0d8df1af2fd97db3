// Whether the target has the source's providers, whoever installed them.

import { compareVersions, validate } from 'compare-versions';
import { PROVIDER_LABEL } from '../clusterctl/labels';
import { type Finding, type Fix, findingOn } from '../findings/finding';
import { type Inventory, isKnownToLack } from '../graph/inventory';
import { conditionsOf } from '../kube/conditions';
import { CRD, PROVIDER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { Installer, ProviderRecord } from '../kube/providerRecords';
import { coreAmong, OPERATOR_KINDS, providersIn } from '../kube/providerRecords';
import { groupBy } from '../util/collections';
import { listed, say } from '../util/prose';
import { commandFix } from './clusterCommands';
import { caveatsOf, moveCommand } from './commands';
import { installFix, upgradeFix } from './installing';
import type { Sides } from './sides';

/** Whether a provider that the input has no record of is known to be absent. */
export function showsAllProviders(inventory: Inventory): boolean {
  const shows = (kind: string): boolean => inventory.ofKind(kind).length > 0 || isKnownToLack(inventory, kind);
  const served = OPERATOR_KINDS.filter((kind) => inventory.crdOf(kind));
  const isRefused = inventory.records().some(({ unlisted }) => served.some((kind) => kind in unlisted));
  return !isRefused && (OPERATOR_KINDS.some(shows) || (served.length === 0 && shows(PROVIDER)));
}

/** For a move that only clusterctl refuses. */
export function ownMoveFix(sides: Sides): Fix {
  const command = moveCommand(sides.describe());
  return commandFix(say`Let Move Order make the move.`, [command.text], caveatsOf(command));
}

/** Whether no object of this provider moves. False if its CRDs are not loaded. */
function isUnused({ label }: ProviderRecord, { context, planned }: Sides): boolean {
  const { inventory } = context.graph;
  const isIts = (crd: KubeObject | undefined): boolean => crd?.labels[PROVIDER_LABEL] === label;
  return inventory.ofKind(CRD).some(isIts) && !planned.some(({ groupKind }) => isIts(inventory.crdOf(groupKind)));
}

const isOlder = (one: ProviderRecord, other: ProviderRecord): boolean =>
  compareVersions(one.version, other.version) < 0;

/** A provider of the source, with the target's records of it. */
interface Pair {
  wanted: ProviderRecord;
  theirs: readonly ProviderRecord[];
}

type Standing = 'absent' | 'pending' | 'older' | 'unknown' | 'present';

function standingOf({ wanted, theirs }: Pair): Standing {
  const installed = theirs.filter(({ isPending }) => !isPending);
  // A Provider object that clusterctl has left behind says nothing once the operator has taken over.
  const current = installed.filter(({ installer }) => installer === installed[0]?.installer);
  if (current.length === 0) return theirs.length > 0 ? 'pending' : 'absent';
  if (![wanted, ...current].every(({ version }) => validate(version))) return 'unknown';
  return current.every((one) => isOlder(one, wanted)) ? 'older' : 'present';
}

export class ProviderComparison {
  private readonly ours: readonly ProviderRecord[];
  private readonly theirs: readonly ProviderRecord[];
  private readonly pairs: ReadonlyMap<KubeObject, Pair>;

  constructor(private readonly sides: Sides) {
    this.ours = providersIn(sides.context.graph.inventory).filter(({ isPending }) => !isPending);
    this.theirs = providersIn(sides.target);
    const held = groupBy(this.theirs, ({ label }) => label);
    this.pairs = new Map(
      Array.from(
        groupBy(this.ours, ({ label }) => label),
        ([label, [wanted]]) => [wanted.object, { wanted, theirs: held.get(label) ?? [] }],
      ),
    );
  }

  /** Reports the providers that are absent, older or not ready in the target. */
  lacking(): Finding[] {
    const showsAll = showsAllProviders(this.sides.target);
    return [...this.pairs.values()].flatMap((pair) => {
      const standing = standingOf(pair);
      if (standing === 'absent') return showsAll ? this.absent(pair) : [];
      const down = pair.theirs.filter(({ object }) => conditionsOf(object).get('Ready') === 'False');
      if (standing === 'present' && down.length > 0)
        return this.pending({ ...pair, theirs: down }, 'it, but not Ready');
      return standing === 'pending' ? this.pending(pair) : standing === 'older' ? this.older(pair) : [];
    });
  }

  /** The labels of the providers that the input is not enough to compare. */
  uncompared(): string[] {
    const open: Standing[] = showsAllProviders(this.sides.target) ? ['unknown'] : ['unknown', 'absent'];
    return [...this.pairs.values()].filter((pair) => open.includes(standingOf(pair))).map(({ wanted }) => wanted.label);
  }

  /** `checkTargetProviders` in mover.go reads only clusterctl's own records, on both sides. */
  unseenByClusterctl(): Finding[] {
    const isItsOwn = ({ installer }: ProviderRecord): boolean => installer === 'clusterctl';
    const present = new Map(
      [...this.pairs.values()]
        .filter((pair) => standingOf(pair) === 'present')
        .map((pair) => [pair.wanted.label, pair]),
    );
    return this.ours.filter(isItsOwn).flatMap((wanted) => {
      const { object, label } = wanted;
      const { theirs } = present.get(label) ?? {};
      if (!theirs || standingOf({ wanted, theirs: theirs.filter(isItsOwn) }) === 'present') return [];
      return findingOn(object, 'target-provider', {
        severity: 'warning',
        cause: 'provider unseen',
        title: say`clusterctl does not see the providers that the operator installed in the target`,
        message: say`Stock clusterctl will refuse the move, although the target has ${label}. clusterctl goes by its own Provider objects, and the operator writes none.`,
        fixes: () => [ownMoveFix(this.sides)],
      });
    });
  }

  /** The installer of the target's Cluster API. A target without providers is judged by its operator CRDs. */
  private installer(): Installer {
    const { target } = this.sides;
    const kind = OPERATOR_KINDS.findIndex((one) => target.crdOf(one));
    const installer = kind < 0 ? 'clusterctl' : kind === 0 ? 'turtles' : 'operator';
    return (coreAmong(this.theirs) ?? this.theirs[0])?.installer ?? installer;
  }

  private pairsOf(objects: readonly KubeObject[]): Pair[] {
    return objects.flatMap((object) => this.pairs.get(object) ?? []);
  }

  /** clusterctl refuses a move over any provider that it has a record of, even an unused one. */
  private finding(
    { wanted }: Pair,
    state: string,
    details: Pick<Finding, 'cause' | 'title'> & Partial<Finding>,
  ): Finding {
    const { object, label, version } = wanted;
    const isChecked = this.ours.some((one) => one.label === label && one.installer === 'clusterctl');
    const isHarmless = !isChecked && isUnused(wanted, this.sides);
    const outcome = isChecked
      ? 'clusterctl will refuse the move.'
      : isHarmless
        ? `Nothing that moves belongs to ${label}.`
        : 'The target may drop fields of what moves, or never reconcile it. clusterctl does not compare the providers that the operator installed.';
    return findingOn(object, 'target-provider', {
      ...details,
      ...(isHarmless && { severity: 'note', cause: `unused ${details.cause}` }),
      message: say`${outcome} The source has ${`${label} ${version}`.trim()}, and the target has ${state}.`,
    });
  }

  private absent(pair: Pair): Finding {
    return this.finding(pair, 'no such provider', {
      cause: 'provider absent',
      title: say`The target lacks a provider`,
      fixes: (objects) => [
        installFix(
          this.pairsOf(objects).map(({ wanted }) => wanted),
          this.installer(),
        ),
      ],
    });
  }

  private pending(pair: Pair, state = 'not installed it yet'): Finding {
    const objects = pair.theirs.map(({ object: { kind, namespace, name } }) => `${kind} ${namespace}/${name}`);
    return this.finding(pair, state, {
      cause: `provider pending ${pair.wanted.label}`,
      title: say`A provider is not ready in the target`,
      advice: say`Wait for it, or see what the conditions of the target's ${listed(objects)} say.`,
    });
  }

  private older(pair: Pair): Finding {
    const heldIn = ({ theirs }: Pair): ProviderRecord[] => theirs.filter(({ isPending }) => !isPending).slice(0, 1);
    const [{ version = '', installer = '' } = {}] = heldIn(pair);
    return this.finding(pair, version, {
      cause: `provider older ${installer}`,
      title: say`A provider is older in the target`,
      fixes: (objects) => [
        upgradeFix(this.pairsOf(objects).flatMap((one) => heldIn(one).map((held) => ({ wanted: one.wanted, held })))),
      ],
    });
  }
}
