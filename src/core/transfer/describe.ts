// The texts that are printed before and after a transfer.

import type { Finding } from '../findings/finding';
import { spellLabels } from '../findings/namespaceAccess';
import type { KubeObject } from '../kube/object';
import { isCluster } from '../kube/object';
import { WHERE } from '../target/halfMoved';
import { counted, formatNumber, listed, plainText } from '../util/prose';
import { hasPauseOfOtherBackup, lackedBy } from './backupFindings';
import type { ItemState } from './items';
import type { Situation } from './situation';
import type { Step } from './steps';
import { namespacesToCreate } from './targetSteps';

const namesOf = (objects: readonly KubeObject[]): string =>
  plainText(
    listed(
      objects.map(({ name }) => name),
      10,
    ),
  );

/** The Clusters that a transfer is about, wherever they are by now. */
export function clustersIn({ items, copies }: Situation): KubeObject[] {
  const all = [...copies, ...items.map(({ source }) => source)].filter(isCluster);
  return [...new Map(all.map((one) => [one.name, one])).values()];
}

const inState = ({ items }: Situation, ...states: ItemState[]): number =>
  items.filter(({ state }) => states.includes(state)).length;

function countsFor(situation: Situation): Record<string, number> {
  const { request, items, copies } = situation;
  const withFate = (wanted: string): number => items.filter(({ fate }) => fate === wanted).length;
  if (request.intent === 'rollback')
    return {
      'to remove from the target': copies.length,
      // clusterctl marks nothing, so a copy outside any Cluster or class looks like the target's own object.
      'to leave there, as they may be its own': inState(situation, 'reused'),
    };
  if (request.kind === 'backup') return { 'to write': items.length };
  return {
    'to create': inState(situation, 'missing', 'terminating'),
    'to reuse': inState(situation, 'reused'),
    'there already': inState(situation, 'copied', 'outdated'),
    ...(request.kind === 'move' && {
      'to delete from the source': withFate('going'),
      'to keep in the source': withFate('kept'),
    }),
  };
}

/** What is about to be done, a line for each fact. */
export function describeIntent(situation: Situation): string[] {
  const { request, interruption, reading, origin } = situation;
  const { kind, intent, keepPaused } = request;
  const clusters = clustersIn(situation);
  const namespaces = reading.target && intent !== 'rollback' ? namespacesToCreate(situation) : [];
  const labels = [...new Set(namespaces.flatMap((one) => spellLabels(one.labels)))];
  const counts = Object.entries(countsFor(situation)).flatMap(([what, count]) =>
    count > 0 ? `${formatNumber(count)} ${what}` : [],
  );
  const restores = kind === 'restore' && intent !== 'rollback';
  return [
    // A start gets this far only with `--ignore paused`, so the pause is not a move's.
    interruption !== undefined &&
      intent !== 'start' &&
      `Found:       ${kind === 'restore' ? 'a restore that is not finished' : `a move that stopped ${WHERE[interruption.stage]}`}`,
    hasPauseOfOtherBackup(situation) &&
      'Found:       the pause of a backup that did not finish, which this run takes over',
    `Clusters:    ${clusters.length}${clusters.length > 0 ? ` (${namesOf(clusters)})` : ''}`,
    counts.length > 0 && `Objects:     ${counts.join(', ')}`,
    namespaces.length > 0 &&
      `Namespaces:  ${namesOf(namespaces)} to create${labels.length > 0 ? `, with ${labels.join(', ')}` : ''}`,
    intent === 'resume' &&
      !interruption &&
      `warning: No ${kind} is unfinished here, so this starts from the beginning.`,
    restores &&
      !origin.objects.some(({ inBackup }) => inBackup) &&
      'warning: The input is not a --to-directory folder. A kubectl dump may lack objects, and has no managedFields unless it was asked for them.',
    restores &&
      clusters.length > 0 &&
      `warning: The source must no longer be running these Clusters${keepPaused ? ' by the time you unpause them' : ''}. Pause them there, or shut it down. Two management clusters would fight over the same machines.`,
  ].filter((line) => line !== false);
}

/** For the actions whose names mean nothing to the person at the terminal. */
const VERBS: Partial<Record<Step['action'], string>> = {
  'create-namespace': 'create',
  mark: 'record the progress on',
  commit: 'mark for deletion',
  release: 'take moved owners off',
  link: 'add owners to',
  remove: 'delete the copy',
};

export const describeStep = ({ action, object }: Step): string => `${VERBS[action] ?? action} ${object.id}`;

type Judged = Situation & { findings: readonly Finding[] };

/** An incomplete backup exits with 0, so the last line has to say what it lacks. */
function shortcomingsOf(round: Judged): string {
  const lacked = lackedBy(round.findings, round);
  const { namespace } = round.request.mark;
  return [
    clustersIn(round).length === 0 && ` It holds no Cluster of namespace ${namespace}.`,
    lacked.length > 0 && ` The backup is incomplete: it lacks ${plainText(listed(lacked, 5))}.`,
  ]
    .filter(Boolean)
    .join('');
}

/** `first` is what was confirmed, and `paused` are the Clusters that the last reading found paused. */
export function describeEnd(first: Judged, destination: string, paused: readonly KubeObject[]): string {
  const { request, items, interruption } = first;
  const clusters = counted(clustersIn(first).length, 'Cluster');
  const still = paused.length > 0 ? ` Still paused: ${namesOf(paused)}.` : '';
  if (request.intent === 'rollback')
    return `Rolled back.${request.kind === 'restore' ? '' : still || ` The source runs ${clusters} again.`}`;
  if (request.kind === 'backup')
    return `Wrote ${counted(items.length, 'object')} to ${destination}, with the values of their Secrets.${still || ' The source is running again.'}${shortcomingsOf(first)}`;
  if (request.kind === 'move')
    return `Moved ${clusters} to ${destination}${interruption ? '' : `, with ${counted(items.length, 'object')}`}.${still}`;
  const reused = inState(first, 'reused');
  const restored = items.length - reused - inState(first, 'removed');
  return `Restored ${counted(restored, 'object')}${reused > 0 ? `, and reused ${reused}` : ''}.${still}`;
}
