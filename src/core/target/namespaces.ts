// Whether the namespaces in which objects land may use the identities that those name.

import { type Finding, type Fix, findingOn } from '../findings/finding';
import { kubectl } from '../findings/fixes/kubectl';
import type { IdentityUse, Labels, NamespaceAccess } from '../findings/namespaceAccess';
import { accessTo, admits, identityUses, labelsFor, spellLabels } from '../findings/namespaceAccess';
import { describeAddress } from '../graph/directory';
import { NAMESPACE } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { groupBy } from '../util/collections';
import { say } from '../util/prose';
import { commandFix, onCluster, TARGET_CAVEAT } from './clusterCommands';
import type { Sides } from './sides';

interface Need extends IdentityUse {
  /** The namespaces allowed by the identity that the target will have. */
  access: NamespaceAccess;
  /** The namespaces allowed by the source's identity. */
  sent: NamespaceAccess | undefined;
}

interface Landing {
  needs: readonly Need[];
  /** The labels that the identities require on the namespace. */
  labels: Labels;
}

function needOf(use: IdentityUse, sides: Sides): Need[] {
  const { to, address } = use.reference;
  const { target, context } = sides;
  const own = to ? sides.copyOf(to) : target.at(address.groupKind, sides.landingOf(address.namespace), address.name);
  const sent = to && accessTo(sides.sent(to), context.graph.inventory);
  const access = own ? accessTo(own, context.graph.inventory) : sent;
  return access ? [{ ...use, access, sent }] : [];
}

/** By the name of the namespace in the target. */
export function landingsIn(sides: Sides): Map<string, Landing> {
  const needs = identityUses(sides.context).flatMap((use) => needOf(use, sides));
  return new Map(
    Array.from(
      groupBy(needs, ({ user }) => sides.addressOf(user).namespace),
      ([name, same]) => {
        const [{ known }] = same;
        // If the source namespace's labels are unknown, only the source's identities may decide the new labels.
        const accesses = same.flatMap(({ access, sent }) => (known ? access : (sent ?? [])));
        return [name, { needs: same, labels: labelsFor(accesses, name, known) }];
      },
    ),
  );
}

function labelling(name: string, labels: Labels, exists: boolean): Fix {
  const address = { groupKind: NAMESPACE, namespace: '', name };
  const commands = [
    ...(exists ? [] : [kubectl('create', address)]),
    kubectl('label', address, '--overwrite', ...spellLabels(labels)),
  ];
  return commandFix(
    say`${exists ? 'Label' : 'Create and label'} the namespace ${name} in the target.`,
    commands.map((one) => onCluster('target', one)),
    [say`Other identities and policies may select these labels too.`, TARGET_CAVEAT],
  );
}

function refusal(
  { user, reference }: Need,
  name: string,
  details: Pick<Finding, 'cause'> & Partial<Finding>,
  why: string,
): Finding {
  const identity = reference.to ?? describeAddress(reference.address);
  return findingOn(user, 'target-namespace', {
    related: reference.to ? [reference.to] : [],
    title: say`The namespace ${name} may not use its identity in the target`,
    message: say`${user} will get no credentials from ${identity}, which allows only some namespaces. ${why}`,
    ...details,
  });
}

/** `makesNamespaces`: Move Order itself moves, and gives a new namespace its labels. */
export function refusedNamespaces(sides: Sides, makesNamespaces: boolean): Finding[] {
  const carried = sides.planned.map((one) => sides.sent(one)).filter(({ groupKind }) => groupKind === NAMESPACE);
  const namespaceAt = (name: string): KubeObject | undefined =>
    sides.target.clusterScopedNamed(NAMESPACE, name) ?? carried.find((one) => one.name === name);
  return [...landingsIn(sides)].flatMap(([name, { needs, labels }]) => {
    const existing = namespaceAt(name);
    const wanted = spellLabels(labels).join(', ');
    return needs.flatMap((need) => {
      if (admits(need.access, name, existing?.labels ?? {})) return [];
      if (!admits(need.access, name, { ...existing?.labels, ...labels })) {
        const identity = describeAddress(need.reference.address);
        const advice = say`Make the target's ${identity} allow ${name}, or move into a namespace that it allows.`;
        return refusal(need, name, { cause: `barred ${name} ${identity}`, advice }, `${name} is not among them.`);
      }
      const fixes = (): Fix[] => [labelling(name, labels, existing !== undefined)];
      if (existing)
        return refusal(
          need,
          name,
          { cause: `unlabelled ${name}`, fixes },
          `The target's ${name} has to have ${wanted}.`,
        );
      if (makesNamespaces) return [];
      const title = say`clusterctl creates the namespace ${name} without the labels that an identity needs`;
      return refusal(
        need,
        name,
        { severity: 'warning', cause: `bare ${name}`, title, fixes },
        `Stock clusterctl creates ${name} without ${wanted}. A move or a restore by Move Order adds that.`,
      );
    });
  });
}
