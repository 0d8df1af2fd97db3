import { restoreCommand } from '../export/restoreCommand';
import type { Rendered } from '../export/target';
import { describeDisplacement, displacedBy, TARGET_NAMES, TARGETS, type TargetName } from '../export/targets';
import { say } from '../manifest/prose';
import { shellCommand } from '../manifest/shell';
import { sequenceOf } from '../plan/plan';
import type { Stage } from './stage';
import type { ExportView, Settings } from './types';

const PREVIEWED_STEPS = 500;

const hasMutators = ({ mutators = [] }: Settings): boolean => mutators.some(({ enabled }) => enabled);

export function render(target: TargetName, { plan, review, settings, input }: Stage): Rendered {
  const { conflicts, problems, variables } = input;
  const { tried = [] } = settings;
  const isMutated = hasMutators(settings);
  const rendered = TARGETS[target].render({ plan, review, options: settings, conflicts, problems, tried, isMutated });
  if (rendered.maskedPreview === undefined) return rendered;
  const revisions = [
    variables.length > 0 &&
      say`Template placeholders that have a value or a default are filled in. One that stands alone for a block of YAML is dropped.`,
    isMutated && say`The mutators are not applied. Their result is under Mutators.`,
    tried.length > 0 && say`The labels and patches of the tried fixes are in it.`,
  ].filter((revision) => revision !== false);
  return { ...rendered, losses: [...revisions, ...rendered.losses] };
}

function planCommand({ resolved, assignment }: Stage, orderFile: string): string {
  const namespace = assignment.move?.discovery.namespace;
  const scope = namespace === undefined ? [] : namespace ? ['-n', namespace] : ['-A'];
  return shellCommand('moveorder', 'plan', 'PATH', '--order', orderFile, '--lanes', resolved.lanes, ...scope);
}

function restoreWith({ resolved, settings }: Stage, orderFile: string): ExportView['restore'] {
  const isMutated = hasMutators(settings);
  const steps = isMutated ? say` Get ${{ code: 'mutators.yaml' }} from Export steps, under Mutators.` : [];
  return {
    command: restoreCommand(orderFile, resolved.lanes, isMutated),
    advice: say`It checks the target and asks before it writes. ${{ code: 'backup' }} is a ${{ code: '--to-directory' }} folder.${steps}`,
  };
}

function obstacleTo(target: TargetName, { planned, input }: Stage): string | undefined {
  const { needsObjects } = TARGETS[target];
  if (needsObjects && planned.length === 0) return 'Load manifests first';
  return needsObjects === 'whole' && input.isCutDown
    ? 'The objects are cut down. Load the manifests themselves'
    : undefined;
}

export function exportView(target: TargetName, stage: Stage, rendered = render(target, stage)): ExportView {
  const { fileName, consumer } = TARGETS[target];
  const { losses, maskedPreview, outcome } = rendered;
  const isKindOrder = target === 'kindorder' || target === 'json';
  const displaced = displacedBy(rendered, stage.plan);
  return {
    targets: TARGET_NAMES.map((name) => ({ name, title: TARGETS[name].title, obstacle: obstacleTo(name, stage) })),
    consumer,
    command: isKindOrder ? planCommand(stage, fileName) : undefined,
    restore: isKindOrder && !stage.input.isApp ? restoreWith(stage, fileName) : undefined,
    preview: maskedPreview ?? rendered.text(),
    holdsManifests: maskedPreview !== undefined,
    losses,
    displacement: target === 'runbook' ? [] : describeDisplacement(displaced.size, stage.plan),
    displaced: displaced.size,
    sequence: (outcome ? sequenceOf(outcome) : [])
      .slice(0, PREVIEWED_STEPS)
      .map(({ id }) => ({ id, isDisplaced: displaced.has(id) })),
  };
}
