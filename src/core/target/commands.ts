// Every command line that stands for a move, made from its description.

import { groupBy } from '../util/collections';
import { listed, type Prose, say } from '../util/prose';
import { shellCommand } from '../util/shell';
import { KUBECONFIGS } from './clusterCommands';
import type { MoveDescription } from './description';

/** A command, or a part of one. */
export interface Printed {
  text: string;
  /** The words in it that the user has to replace. */
  standIns: string[];
}

/** The names under which the app downloads them. */
export const FILES = { order: 'kindorder.yaml', references: 'references.yaml', mutators: 'mutators.yaml' };

const words = (...some: string[]): Printed => ({ text: shellCommand(...some), standIns: [] });
const standIn = (flag: string, name: string): Printed => ({ ...words(flag, name), standIns: [name] });
const own = (text: string | undefined): Printed | undefined => (text ? { text, standIns: [] } : undefined);

function joined(...parts: (Printed | false | undefined)[]): Printed {
  const present = parts.flatMap((part) => (part && part.text !== '' ? part : []));
  return { text: present.map(({ text }) => text).join(' '), standIns: present.flatMap(({ standIns }) => standIns) };
}

const namespaceFlag = ({ namespace }: MoveDescription): Printed =>
  namespace === undefined ? words() : namespace ? words('-n', namespace) : words('-A');

const extentFlags = ({ clusters = [], toNamespace }: MoveDescription): Printed =>
  words(...clusters.flatMap((name) => ['--cluster', name]), ...(toNamespace ? ['--to-namespace', toNamespace] : []));

const waveFlags = ({ batchSize }: MoveDescription, ...more: string[]): Printed | undefined =>
  batchSize ? words('--batch-size', String(batchSize), ...more) : undefined;

/** `isDefault` says that the command would choose clusterctl's preset by itself. */
function orderFlags({ preset, own: { order } }: MoveDescription, isDefault: boolean): Printed {
  if (!preset) return own(order) ?? standIn('--order', FILES.order);
  return preset === 'clusterctl' && isDefault ? words() : words('--preset', preset);
}

const referenceFlags = (move: MoveDescription): Printed | false =>
  move.hasReferences && (own(move.own.references) ?? standIn('--references', FILES.references));

const mutatorFlags = (move: MoveDescription): Printed | false =>
  move.hasMutators && (own(move.own.mutators) ?? standIn('--mutators', FILES.mutators));

/** A resume needs exactly the mutators of the first run. A version 1 mark does not name them. */
function mutatorFlagsOfRun(move: MoveDescription): Printed | false {
  if (!move.mark?.version) return mutatorFlags(move);
  const { mutators = [] } = move.mark;
  const named = mutators.map((path) => {
    // Anybody can write a mark, and a plugin's path could name any program.
    const name = path.replace(/.*[/\\]/s, '');
    return standIn(/\.(ya?ml|json)$|^-$/i.test(name) ? '--mutators' : '--resource-mutator-plugin', name);
  });
  return named.length > 0 && (own(move.own.mutators) ?? joined(...named));
}

/** The flags for facts that a live cluster shows and files do not. */
function assumptionFlags({ assumed, variables }: MoveDescription): Printed {
  const { crds = {}, providerNamespaces, backup, predictOwners } = assumed;
  return words(
    ...Object.entries(crds).flatMap(([groupKind, labels]) => ['--assume-crd', `${groupKind}=${labels}`]),
    ...(providerNamespaces ? ['--provider-namespaces', providerNamespaces.join()] : []),
    ...(backup === undefined ? [] : [backup ? '--as-backup' : '--no-as-backup']),
    ...(predictOwners === false ? ['--no-predict-owners'] : []),
    ...variables.flatMap((name) => ['--var', name]),
  );
}

/** The command that repeats the plan from files. `before` and `after` compare it with a target. */
export function planCommand(move: MoveDescription, what: 'before' | 'after' | 'delete' | undefined): Printed {
  const deletes = what === 'delete';
  return joined(
    words('moveorder'),
    standIn(what === 'after' ? 'verify' : 'plan', 'PATH'),
    orderFlags(move, false),
    move.lanes && words('--lanes', move.lanes),
    what && (deletes ? words('--delete') : standIn('--target', 'TARGET')),
    namespaceFlag(move),
    extentFlags(deletes ? { ...move, toNamespace: undefined } : move),
    what !== 'after' && waveFlags(move),
    assumptionFlags(move),
    referenceFlags(move),
    !deletes && mutatorFlags(move),
  );
}

export function moveCommand(move: MoveDescription, intent?: 'resume' | 'rollback'): Printed {
  return joined(
    words('moveorder', 'move'),
    own(move.own.clusters) ??
      joined(standIn('--kubeconfig', KUBECONFIGS.source), standIn('--to-kubeconfig', KUBECONFIGS.target)),
    // One run moves one namespace.
    move.namespace ? namespaceFlag(move) : standIn('-n', 'NAMESPACE'),
    extentFlags(move),
    // Waves need `--wait` to see that the target runs each one. A resume or a rollback ends only the unfinished wave.
    !intent && waveFlags(move, '--wait', '10m'),
    orderFlags(move, true),
    referenceFlags(move),
    mutatorFlagsOfRun(move),
    intent && words(`--${intent}`),
  );
}

export function restoreCommand(move: MoveDescription): Printed {
  return joined(
    words('moveorder'),
    standIn('restore', 'backup'),
    orderFlags(move, true),
    move.lanes &&
      (move.lanes !== 'move' || (move.preset ?? 'clusterctl') !== 'clusterctl') &&
      words('--lanes', move.lanes),
    namespaceFlag(move),
    extentFlags(move),
    assumptionFlags(move),
    referenceFlags(move),
    mutatorFlags(move),
    standIn('--kubeconfig', KUBECONFIGS.target),
  );
}

/** Undefined where stock clusterctl cannot make this move. */
export function clusterctlCommand({
  namespace,
  clusters,
  batchSize,
  toNamespace,
  hasMutators,
}: MoveDescription): string | undefined {
  if (!namespace || clusters || batchSize || toNamespace || hasMutators) return undefined;
  const { source, target } = KUBECONFIGS;
  return shellCommand('clusterctl', 'move', '-n', namespace, '--to-kubeconfig', target, '--kubeconfig', source);
}

export function caveatsOf({ standIns }: Printed): Prose[] {
  const byOrigin = groupBy(standIns, (name) => Object.values(FILES).includes(name));
  return Array.from(byOrigin, ([isExported, names]) => {
    const all = listed(
      names.map((code) => ({ code })),
      names.length,
    );
    return isExported ? say`Export ${all} from the app, or name your own.` : say`Put your own in place of ${all}.`;
  });
}
