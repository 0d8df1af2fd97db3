// A restore in words: before it, and after.

import { isPaused } from '../clusterctl/pausing';
import { CLUSTER, CLUSTER_CLASS, NAMESPACE } from '../kube/kinds';
import { idOf } from '../kube/object';
import { counted, listed, plainText, printable } from '../util/prose';
import type { RestorePlan } from './restore';
import type { Entry, State } from './states';
import { inState } from './states';
import type { TransferStep } from './steps';
import { isArrival } from './steps';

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
  ofKind(entries, CLUSTER).filter(({ live, item }) => isPaused(item.object, live));

const runningClusters = (entries: readonly Entry[]): Entry[] =>
  ofKind(entries, CLUSTER).filter(({ live, item }) => live && !isPaused(item.object, live));

/** What is about to be done, a line for each fact. */
export function describeIntent({ entries, steps, findings, keepsPaused }: RestorePlan): string[] {
  const namespaces = steps.flatMap((step) => ('name' in step ? step.name : []));
  const count = (...states: State[]): number => inState(entries, ...states).length;
  const clusters = ofKind(entries, CLUSTER);
  const classes = ofKind(entries, CLUSTER_CLASS).length;
  const counts = [
    `${count('missing')} to create`,
    count('reused') > 0 && `${count('reused')} to reuse`,
    count('created', 'finished') > 0 && `${count('created', 'finished')} there already`,
  ];
  return [
    `Objects:     ${entries.length} (${counts.filter(Boolean).join(', ')})`,
    `Clusters:    ${clusters.length}${clusters.length > 0 ? ` (${namesOf(clusters)})` : ''}`,
    classes > 0 && `Classes:     ${classes}`,
    namespaces.length > 0 && `Namespaces:  ${namespaces.length} to create (${namespaces.join(', ')})`,
    ...findings.map(({ severity, message }) => `${severity}: ${plainText(message)}`),
    clusters.length > 0 &&
      `warning: The source must no longer be running these Clusters${keepsPaused ? ' by the time you unpause them' : ''}. Pause them there, or shut it down. Two management clusters would fight over the same machines.`,
  ].filter((line) => line !== false);
}

/** The steps that a person would look for. Only arrivals are numbered. */
export function stepTable({ entries, steps }: RestorePlan): string {
  let number = 0;
  const lines = steps
    .filter(({ action }) => action !== 'mark' && action !== 'finish')
    .map((step) => {
      const [action, id] = 'id' in step ? [step.action, step.id] : ['create', idOf(NAMESPACE, '', step.name)];
      const place = isArrival(step) ? String(++number) : '';
      return `${place.padStart(String(entries.length).length)}  ${action.padEnd(7)}  ${printable(id)}\n`;
    });
  return lines.join('');
}

const DOING: Partial<Record<TransferStep['action'], string>> = {
  'create-namespace': 'creating namespace',
  create: 'creating',
  mark: 'marking',
  finish: 'finishing',
  unpause: 'unpausing',
};

/** Completes "Stopped while …". */
export function describeStep(step: TransferStep | undefined): string {
  return step ? `${DOING[step.action]} ${'id' in step ? step.id : step.name}` : 'starting';
}

/** How the target stands after a run that did not reach its end. */
export function describeStop({ entries }: RestorePlan, inDoubt: Entry | undefined): string {
  const existing = entries.filter(({ live }) => live);
  const running = runningClusters(entries);
  const pauses = [
    running.length > 0 && `Not paused: ${namesOf(running)}.`,
    inDoubt && `${namesOf([inDoubt])} may or may not have been unpaused.`,
    `${running.length > 0 || inDoubt ? 'Any other' : 'Every'} Cluster that was created stays paused.`,
  ];
  return `${existing.length} of ${counted(entries.length, 'object')} are known to exist. ${pauses.filter(Boolean).join(' ')}`;
}

export function describeEnd({ entries, keepsPaused }: RestorePlan): string {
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

export function describeNothingLeft({ entries }: RestorePlan): string {
  const paused = pausedClusters(entries);
  const pauses = paused.length > 0 ? ` Paused, and left so: ${namesOf(paused)}.` : '';
  return `The objects exist already, and no restore of them is unfinished. Nothing was written.${pauses}`;
}
