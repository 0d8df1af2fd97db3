// Refuses a reading that is incomplete, or that shows another move than the one asked for.

import type { MoveMark } from '../clusterctl/marks';
import { moveMarkOn, originalKey } from '../clusterctl/marks';
import { PAUSED_KINDS } from '../clusterctl/pausing';
import { type Code, type Finding, findingOn } from '../findings/finding';
import { describeAddress } from '../graph/directory';
import type { Inventory } from '../graph/inventory';
import { CRD } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { mayBeSame } from '../target/sides';
import { sameData } from '../util/json';
import type { Prose } from '../util/prose';
import { listed, plainText, say } from '../util/prose';
import type { Side } from './request';
import type { Situation } from './situation';

/** A fatal error about the whole transfer. A finding needs an object, so it takes the first. */
export function refusal({ items, copies, origin }: Situation, code: Code, title: Prose, message: Prose): Finding[] {
  const carrier = items[0]?.source ?? copies[0] ?? origin.objects[0];
  return carrier ? [findingOn(carrier, code, { cause: plainText(title), title, message, isFatal: true })] : [];
}

/** An object of a kind that cannot be listed would be left behind, or taken for absent. */
function unlistedIn(side: Side, inventory: Inventory, situation: Situation): Finding[] {
  const { discovery } = situation.reading.plan.assignment.move ?? {};
  const unlisted = inventory.records().flatMap((record) => Object.entries(record.unlisted));
  const ids = new Set(situation.items.map(({ sent }) => describeAddress(sent)));
  const { request, copies } = situation;
  const isNeeded = (what: string): boolean => {
    // A restore asks for its objects by name where it may not list them.
    if (request.kind === 'restore') return ids.has(what);
    // A rollback with no copies only unpauses, so no other unreadable kind may block it.
    if (side === 'source' && request.intent === 'rollback' && copies.length === 0) return PAUSED_KINDS.includes(what);
    const { labels, basis } = discovery?.factsOf(what) ?? {};
    // clusterctl finds kinds by their CRDs, so a backup does not need an API that has none.
    return what === CRD || (labels !== 'unseen' && !(request.kind === 'backup' && basis === 'assumed'));
  };
  const needed = unlisted.filter(([what]) => isNeeded(what)).map(([what, reason]) => `${what} (${reason})`);
  return needed.length > 0
    ? refusal(
        situation,
        'forbidden',
        say`The ${side} cannot be read whole`,
        say`The ${side} would not give ${listed(needed)}. A ${situation.request.kind} has to see every object that it may carry.`,
      )
    : [];
}

const describeMutators = ({ mutators = [] }: MoveMark): Prose =>
  mutators.length > 0 ? listed(mutators, mutators.length) : say`no mutators`;

/** A restore changes no copy, so its mutators may be corrected or added to. A version 1 mark does not name any. */
function hasOtherMutators(earlier: MoveMark, { request: { mark, kind, intent } }: Situation): boolean {
  if (intent === 'rollback' || !earlier.version || earlier.mutatorDigest === mark.mutatorDigest) return false;
  return kind !== 'restore' || (earlier.mutators ?? []).some((name) => !mark.mutators?.includes(name));
}

/** How the interrupted run differs from this one, as the rest of a sentence. */
function differenceFrom(earlier: MoveMark, situation: Situation): Prose | undefined {
  const { request, items, copies } = situation;
  const { mark } = request;
  const landings = new Map(copies.map((copy) => [moveMarkOn(copy)?.original, copy.id]));
  const landingOf = (source: KubeObject): string | undefined =>
    landings.get(originalKey(source)) ?? (request.kind === 'move' ? moveMarkOn(source)?.landsAs : undefined);
  const elsewhere = items.find(({ source, sent }) => (landingOf(source) ?? sent.id) !== sent.id);
  if (!mayBeSame(earlier.to, mark.to))
    return say`went to another target cluster. Give the kubeconfig and the context of that one.`;
  if (!sameData(earlier.clusters?.toSorted() ?? null, mark.clusters?.toSorted() ?? null))
    return say`took ${earlier.clusters ? listed(earlier.clusters) : 'every Cluster'}. Give the same ${{ code: '--cluster' }} flags.`;
  if (hasOtherMutators(earlier, situation))
    return say`ran with ${describeMutators(earlier)}, and this run has ${sameData(earlier.mutators ?? [], mark.mutators ?? []) ? 'other contents in them' : describeMutators(mark)}. Give the mutators and plugins of that run.`;
  return (
    elsewhere &&
    say`sent ${elsewhere.source} as ${landingOf(elsewhere.source) ?? ''}. Give the mutators and plugins of that run.`
  );
}

/** Marks in the source that are not of a move from there to this target. */
function foreignMarks(situation: Situation): Finding[] {
  const { request, reading, items } = situation;
  const marked =
    request.kind === 'restore' ? [] : items.filter(({ source, fate }) => fate !== 'deleted' && moveMarkOn(source));
  const isInbound = (mark?: MoveMark): boolean =>
    mark !== undefined && (mark.original !== undefined || !mayBeSame(mark.from, request.mark.from));
  const inbound = marked.find(({ source }) => isInbound(moveMarkOn(source)));
  const moving = reading.target ? undefined : marked.find(({ source }) => !moveMarkOn(source)?.kind);
  const title = say`Another move is unfinished`;
  if (inbound)
    return refusal(
      situation,
      'half-moved',
      title,
      say`${inbound.source} has come to the source by a move or a restore that is not finished. Finish that one first.`,
    );
  return moving
    ? refusal(
        situation,
        'half-moved',
        title,
        say`A move of ${moving.source} has begun. Finish it or roll it back, with its ${{ code: '--to-kubeconfig' }}.`,
      )
    : [];
}

export function mismatchesIn(situation: Situation): Finding[] {
  const { request, reading, origin, interruption } = situation;
  const earlier = interruption?.mark;
  const difference = earlier && differenceFrom(earlier, situation);
  const wrong = reading.review.findings.filter(({ isMixUp }) => isMixUp);
  if (wrong.length > 0) return wrong;
  return [
    ...(request.kind === 'restore' ? [] : unlistedIn('source', origin, situation)),
    ...unlistedIn('target', situation.target, situation),
    ...foreignMarks(situation),
    ...(difference
      ? refusal(
          situation,
          'half-moved',
          say`This is not the ${request.kind} that was begun`,
          say`The interrupted ${request.kind} ${difference}${request.intent === 'start' ? ' It has to be finished with --resume, or rolled back, before another can begin.' : ''}`,
        )
      : []),
  ];
}
