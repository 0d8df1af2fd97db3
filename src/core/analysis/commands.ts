// The commands that repeat, from an exported KindOrder, what a screen has planned.

import { moveCommand } from '../target/finding';
import { emergencyIn } from '../target/halfMoved';
import { type Prose, say } from '../util/prose';
import { shellCommand } from '../util/shell';
import type { Settings } from '../workspace/settings';
import type { Analysis } from './analysis';

export const hasMutators = ({ mutators = [] }: Settings): boolean => mutators.some(({ enabled }) => enabled);

/** The values that this input's placeholders were given. */
const filledIn = ({ input, settings: { variables = {} } }: Analysis): string[] =>
  input.variables.map(({ name }) => name).filter((name) => Object.hasOwn(variables, name));

function scopeFlags({ assignment: { move }, settings }: Analysis): string[] {
  const namespace = move?.discovery.namespace ?? settings.namespace;
  return namespace === undefined ? [] : namespace ? ['-n', namespace] : ['-A'];
}

const clusterFlags = ({ clusters = [] }: Settings): string[] => clusters.flatMap((name) => ['--cluster', name]);

const fileFlags = (settings: Settings): string[] => [
  ...(settings.references?.length ? ['--references', 'references.yaml'] : []),
  ...(hasMutators(settings) ? ['--mutators', 'mutators.yaml'] : []),
];

function assumptionFlags({ assumed: { crds = {}, providerNamespaces, backup, predictOwners } }: Settings): string[] {
  return [
    ...Object.entries(crds).flatMap(([groupKind, labels]) => ['--assume-crd', `${groupKind}=${labels}`]),
    ...(providerNamespaces ? ['--provider-namespaces', providerNamespaces.join()] : []),
    ...(backup === undefined ? [] : [backup ? '--as-backup' : '--no-as-backup']),
    ...(predictOwners === false ? ['--no-predict-owners'] : []),
  ];
}

export function planCommand(analysis: Analysis, orderFile: string): string {
  const { settings, resolved, target } = analysis;
  return shellCommand(
    ...[
      'moveorder',
      target?.moment === 'after' ? 'verify' : 'plan',
      'PATH',
      '--order',
      orderFile,
      '--lanes',
      resolved.lanes,
    ],
    ...(target ? ['--target', 'TARGET'] : []),
    ...scopeFlags(analysis),
    ...clusterFlags(settings),
    ...assumptionFlags(settings),
    ...filledIn(analysis).flatMap((name) => ['--var', name]),
    ...fileFlags(settings),
  );
}

/** Runs the move on the screen. Undefined where a new move is not what comes next. */
export function liveMoveCommand({
  assignment: { move },
  settings,
  resolved,
  planned,
  review,
  target,
}: Analysis): string | undefined {
  if (!move || move.isBackup || planned.length === 0 || target?.moment === 'after' || emergencyIn(review))
    return undefined;
  return moveCommand(
    ...['-n', move.discovery.namespace || 'NAMESPACE'],
    ...clusterFlags(settings),
    ...(settings.order
      ? ['--order', 'kindorder.yaml']
      : resolved.preset === 'clusterctl'
        ? []
        : ['--preset', resolved.preset]),
    ...fileFlags(settings),
  );
}

/** What the plan command needs besides the order and the manifests. */
export function needsOfPlanCommand(analysis: Analysis): Prose[] {
  const { settings } = analysis;
  return [
    Boolean(settings.references?.length) &&
      say`Download ${{ code: 'references.yaml' }} from References, under Findings.`,
    hasMutators(settings) && say`Get ${{ code: 'mutators.yaml' }} from Export steps, under Mutators.`,
    filledIn(analysis).length > 0 &&
      say`Each ${{ code: '--var' }} takes its value from the environment, so set those first.`,
    Boolean(settings.tried?.length) &&
      say`No flag stands for a tried fix. The command gives this plan only for a dump made after the fixes have been run.`,
  ].filter((need) => need !== false);
}
