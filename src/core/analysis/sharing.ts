import { cutDown, cutDownTarget } from '../export/cutDown';
import type { TriedFix } from '../findings/change';
import { folded } from '../findings/fixes/kubectl';
import type { FindingGroup } from '../findings/groups';
import { fixesOf } from '../findings/groups';
import { verdictOf } from '../findings/verdict';
import { splitJson } from '../input/splitJson';
import { TOO_DEEP, writeYaml } from '../kube/yaml';
import { groupBy, lazy } from '../util/collections';
import { isMapping, type Json, listAt, type Mapping, valueAt } from '../util/json';
import { plainText } from '../util/prose';
import {
  damaged,
  documentText,
  parseDocument,
  readSettings,
  type StoredSettings,
  writeSettings,
} from '../workspace/document';
import { toFragment } from '../workspace/link';
import { readObjects, writeObjects } from '../workspace/objects';
import type { SendersVerdict, Settings } from '../workspace/settings';
import { fromSnapshot, looksLikeSnapshot } from '../workspace/snapshot';
import { type Analysis, analyse } from './analysis';
import { combine, type Input } from './input';
import { isUndecided } from './mutation';
import { Scoper, withTarget } from './target';

export interface ShareView {
  /** The shared workspace as YAML, with only the first objects. `unshown` counts the rest. */
  preview: string;
  unshown: number;
  /** Planning the cut-down objects gave the sender's plan and findings. */
  isSamePlan: boolean;
  /** The verdict that the receiver sees on opening, if it differs from the sender's. */
  receiversVerdict: string | undefined;
  /** The link's URL fragment. Undefined if the workspace is too large for a link. */
  fragment: string | undefined;
}

const PREVIEWED_OBJECTS = 100;

/** A fingerprint of the verdict, the order and the alarms. If the receiver's differs, the receiver is told. */
function outcomeOf({ plan, review, input }: Analysis): string {
  const alarms = review.findings.filter(({ severity }) => severity !== 'note');
  return JSON.stringify([
    verdictOf(review, input.problems.length).status,
    plan.lanes.map((lane) => lane.map(({ id }) => id)),
    alarms.map(({ code, severity, object, title }) => `${code} ${severity} ${object.id} ${plainText(title)}`).sort(),
  ]);
}

/** The sender's verdict, if the shared work opens with a different outcome for any reason. */
function verdictToTell(analysis: Analysis, opened: Analysis): SendersVerdict | undefined {
  const { mutation, review, settings } = analysis;
  const { mutators = [], sendersVerdict } = settings;
  const isJudged =
    mutation &&
    mutators.some(({ enabled }) => enabled) &&
    !(mutation.failure && isUndecided(analysis, mutation.failure));
  // An earlier sender's verdict is passed on until the mutators have run here.
  if (sendersVerdict && mutators.length > 0 && !isJudged) return sendersVerdict;
  const hasFailed = mutation?.failure !== undefined && !isUndecided(analysis, mutation.failure);
  if (!hasFailed && outcomeOf(analysis) === outcomeOf(opened)) return undefined;
  const { error: errors, warning: warnings } = verdictOf(review, 0).problems;
  return { errors, warnings, hasFailed };
}

function cutDownObjects({ input, settings, target }: Analysis): Mapping {
  const { inventory, duplicates, problems, needsRendering } = settings.tried?.length
    ? combine(input.readings, settings)
    : input;
  const theirs = new Set(target?.input.problems);
  const renamed = Array.from(target?.sides.renamed ?? [], ([from, to]) => ({ from, to }));
  return {
    ...writeObjects(
      cutDown(inventory, duplicates).filter(({ isOnlyOnTarget }) => !isOnlyOnTarget),
      problems.filter((problem) => !theirs.has(problem)),
      needsRendering,
    ),
    ...(target && {
      target: {
        ...(renamed.length > 0 && { renamed }),
        ...writeObjects(cutDownTarget(target.sides, target.input.duplicates), [...theirs], []),
      },
    }),
  };
}

/** Settings that describe the objects, such as tried fixes and the verdict, are shared only with the objects. */
export function workspaceOf(analysis: Analysis, withObjects: boolean): Mapping {
  const { settings, target } = analysis;
  if (!withObjects)
    return writeSettings({
      ...settings,
      tried: undefined,
      awaited: undefined,
      sendersVerdict: undefined,
      moment: undefined,
    });
  const objects = cutDownObjects(analysis);
  const written = (sendersVerdict?: SendersVerdict): Mapping => ({
    ...writeSettings({ ...settings, sendersVerdict, moment: target?.moment === 'after' ? 'after' : undefined }),
    ...objects,
  });
  return written(verdictToTell(analysis, received(written())));
}

/** The fragment of an address that opens the app with these settings, unless they are too large for one. */
export const linkToSettings = (settings: Settings): Promise<string | undefined> =>
  toFragment(documentText(writeSettings(settings)));

/** The workspace in a file's text, which may be a snapshot's. */
export function parseWorkspace(fileText: string): Json {
  const text = looksLikeSnapshot(fileText) ? fromSnapshot(fileText) : fileText;
  if (splitJson({ text, line: 1 })?.[0]?.isTooDeep) throw damaged(TOO_DEEP);
  return parseDocument(text);
}

export const inputOf = (workspace: Json): (() => Input) =>
  lazy(() => combine(new Map([['workspace', [readObjects(workspace)]]])));

/** Finds our own fix with these commands, so that a sender's commands are never offered to the user. */
function fixWith(commands: readonly string[], { review }: Analysis): TriedFix | undefined {
  const wanted = folded(commands).join('\n');
  // A fix may have been tried for one cause of a problem, or for one object.
  const parts = (group: FindingGroup): FindingGroup[] => [
    ...groupBy(group, ({ own }) => own?.cause).values(),
    ...groupBy(group, ({ object }) => object).values(),
  ];
  for (const group of [...review.groups, ...review.groups.flatMap(parts)]) {
    const fix = fixesOf(group).find((one) => folded(one.commands).join('\n') === wanted);
    if (fix) return { summary: fix.summary, commands: fix.commands, caveats: fix.caveats, change: fix.change };
  }
  return undefined;
}

/** The settings with their fixes tried again, without any that this input no longer calls for. */
export function withTried({ settings, tried: wanted }: StoredSettings, input: () => Input): Settings {
  if (wanted.length === 0) return settings;
  const tried: TriedFix[] = [];
  for (const commands of wanted) {
    const fix = fixWith(commands, analyse(input(), { ...settings, tried }));
    if (!fix) break;
    tried.push(fix);
  }
  return { ...settings, tried };
}

/** The analysis that the receiver gets on opening the workspace, with its mutators still switched off. */
export function received(workspace: Json): Analysis {
  const input = inputOf(workspace);
  const settings = withTried(readSettings(workspace), input);
  const stored = valueAt(workspace, 'target');
  if (!stored) return analyse(input(), settings);
  const target = inputOf(stored)();
  const scope = new Scoper().scopeOf(input(), target, settings, new Map());
  return withTarget(analyse(scope.input, scope.settings), target, settings.moment ?? 'before', scope.renamed);
}

function gistOf({ plan, review }: Analysis): string {
  return JSON.stringify([
    plan.lanes.map((lane) => lane.map(({ id }) => id)),
    plan.assignment.excluded.map(({ object }) => object.id),
    review.findings.map(({ code, severity, message }) => [code, severity, plainText(message)]),
    review.assumptions.map(({ text }) => plainText(text)),
  ]);
}

function previewOf(part: Json | undefined): Mapping {
  const objects = listAt(part, 'objects').slice(0, PREVIEWED_OBJECTS);
  return { ...(isMapping(part) && part), ...(objects.length > 0 && { objects }) };
}

/** `analysis` must be without mutators, because the receiver gets them switched off. */
export async function shareView(analysis: Analysis, workspace: Mapping): Promise<ShareView> {
  const { target } = workspace;
  const opened = lazy(() => received(workspace));
  const unshownIn = (part: Json | undefined): number => Math.max(0, listAt(part, 'objects').length - PREVIEWED_OBJECTS);
  return {
    preview: writeYaml({ ...previewOf(workspace), ...(target && { target: previewOf(target) }) }),
    unshown: unshownIn(workspace) + unshownIn(target),
    isSamePlan: listAt(workspace, 'objects').length === 0 || gistOf(opened()) === gistOf(analysis),
    receiversVerdict: workspace.sendersVerdict
      ? verdictOf(opened().review, opened().input.problems.length).summary
      : undefined,
    fragment: await toFragment(documentText(workspace)),
  };
}
