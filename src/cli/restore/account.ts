// What the user is told before, and after.
import { CLUSTER, CLUSTER_CLASS } from '../../core/manifest/kinds';
import { counted, listed, plainText } from '../../core/manifest/prose';
import { printable, tell } from '../output';
import { isPaused } from './bodies';
import { differsFromBackup, type Entry, type State } from './states';
import type { Survey } from './survey';

const ACTIONS: Record<State, string> = {
  missing: 'create',
  reused: 'reuse',
  created: 'exists',
  finished: 'exists',
  taken: 'exists',
  gone: 'gone',
};

const inState = (entries: readonly Entry[], ...states: State[]): Entry[] =>
  entries.filter(({ state }) => states.includes(state));
const ofKind = (entries: readonly Entry[], kind: string): Entry[] =>
  entries.filter(({ item }) => item.object.groupKind === kind);
const namesOf = (entries: readonly Entry[]): string =>
  plainText(
    listed(
      entries.map(({ item: { object } }) => `${object.namespace}/${object.name}`),
      10,
    ),
  );
const pausedClusters = (entries: readonly Entry[]): Entry[] =>
  ofKind(entries, CLUSTER).filter(({ live, item }) => isPaused(live, item.object));

const runningClusters = (entries: readonly Entry[]): Entry[] =>
  ofKind(entries, CLUSTER).filter(({ live, item }) => live && !isPaused(live, item.object));

export const hasWorkLeft = ({ entries }: Survey): boolean => inState(entries, 'missing', 'created').length > 0;

export function tellIntent({ entries, missingNamespaces }: Survey, keepsPaused: boolean): void {
  const count = (...states: State[]): number => inState(entries, ...states).length;
  const clusters = ofKind(entries, CLUSTER);
  const classes = ofKind(entries, CLUSTER_CLASS).length;
  const counts = [
    `${count('missing')} to create`,
    count('reused') > 0 && `${count('reused')} to reuse`,
    count('created', 'finished') > 0 && `${count('created', 'finished')} there already`,
  ];
  tell(`Objects:     ${entries.length} (${counts.filter(Boolean).join(', ')})`);
  tell(`Clusters:    ${clusters.length}${clusters.length > 0 ? ` (${namesOf(clusters)})` : ''}`);
  if (classes > 0) tell(`Classes:     ${classes}`);
  if (missingNamespaces.length > 0)
    tell(`Namespaces:  ${missingNamespaces.length} to create (${missingNamespaces.join(', ')})`);
  for (const { item } of inState(entries, 'reused').filter(differsFromBackup))
    tell(`warning: ${item.object.id} differs from the backup. The target's own is used, unchanged.`);
  for (const { item } of inState(entries, 'gone'))
    tell(`warning: ${item.object.id} was removed after its Cluster was unpaused. It is not created again.`);
  if (clusters.length === 0) return;
  tell(
    `warning: The source must no longer be running these Clusters${keepsPaused ? ' by the time you unpause them' : ''}. Pause them there, or shut it down. Two management clusters would fight over the same machines.`,
  );
}

export function printSequence({ entries, missingNamespaces }: Survey, keepsPaused: boolean): void {
  const width = String(entries.length).length;
  const line = (step: string, action: string, id: string): string =>
    `${step.padStart(width)}  ${action.padEnd(7)}  ${printable(id)}\n`;
  const pending = keepsPaused ? [] : inState(entries, 'missing', 'created');
  const lines = [
    ...missingNamespaces.map((name) => line('', 'create', `Namespace//${name}`)),
    ...entries.map(({ state, item }, at) => line(String(at + 1), ACTIONS[state], item.object.id)),
    ...[CLUSTER_CLASS, CLUSTER]
      .flatMap((kind) => ofKind(pending, kind))
      .map(({ item }) => line('', 'unpause', item.object.id)),
  ];
  process.stdout.write(lines.join(''));
}

/** How the target stands after a run that did not reach its end. */
export function describeStop({ entries }: Survey, inDoubt: Entry | undefined): string {
  const existing = entries.filter(({ live }) => live);
  const running = runningClusters(entries);
  const pauses = [
    running.length > 0 && `Not paused: ${namesOf(running)}.`,
    inDoubt && `${namesOf([inDoubt])} may or may not have been unpaused.`,
    `${running.length > 0 || inDoubt ? 'Any other' : 'Every'} Cluster that was created stays paused.`,
  ];
  return `${existing.length} of ${counted(entries.length, 'object')} are known to exist. ${pauses.filter(Boolean).join(' ')}`;
}

export function describeEnd({ entries }: Survey, keepsPaused: boolean): string {
  const reused = inState(entries, 'reused').length;
  const paused = pausedClusters(entries);
  const restored = `Restored ${counted(inState(entries, 'finished').length, 'object')}${reused > 0 ? `, and reused ${reused}` : ''}.`;
  const running = keepsPaused ? runningClusters(entries) : [];
  return [
    restored,
    paused.length > 0 && `Still paused: ${namesOf(paused)}.`,
    running.length > 0 && `Not paused: ${namesOf(running)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeNothingLeft({ entries }: Survey): string {
  const paused = pausedClusters(entries);
  const pauses = paused.length > 0 ? ` Paused, and left so: ${namesOf(paused)}.` : '';
  return `The objects exist already, and no restore of them is unfinished. Nothing was written.${pauses}`;
}
