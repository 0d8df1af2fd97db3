import type { Rendered } from '../export/target';
import { describeDisplacement, displacedBy, TARGET_NAMES, TARGETS, type TargetName } from '../export/targets';
import { shellCommand } from '../manifest/shell';
import { sequenceOf } from '../plan/plan';
import type { Stage } from './stage';
import type { ExportView } from './types';

const PREVIEWED_STEPS = 500;

export function render(target: TargetName, { plan, settings, input }: Stage): Rendered {
  return TARGETS[target].render({ plan, options: settings, conflicts: input.conflicts });
}

function planCommand({ resolved, assignment }: Stage, orderFile: string): string {
  const namespace = assignment.move?.discovery.namespace;
  const scope = namespace === undefined ? [] : namespace ? ['-n', namespace] : ['-A'];
  return shellCommand('moveorder', 'plan', 'PATH', '--order', orderFile, '--lanes', resolved.lanes, ...scope);
}

export function exportView(target: TargetName, stage: Stage, rendered = render(target, stage)): ExportView {
  const { fileName, consumer } = TARGETS[target];
  const { losses, maskedPreview, outcome } = rendered;
  const displaced = displacedBy(rendered, stage.plan);
  return {
    targets: TARGET_NAMES.map((name) => {
      const { title, needsObjects } = TARGETS[name];
      return { name, title, isAvailable: !needsObjects || stage.planned.length > 0 };
    }),
    consumer,
    command: target === 'kindorder' || target === 'json' ? planCommand(stage, fileName) : undefined,
    preview: maskedPreview ?? rendered.text(),
    holdsManifests: maskedPreview !== undefined,
    losses,
    displacement: describeDisplacement(displaced.size, stage.plan),
    displaced: displaced.size,
    sequence: (outcome ? sequenceOf(outcome) : [])
      .slice(0, PREVIEWED_STEPS)
      .map(({ id }) => ({ id, isDisplaced: displaced.has(id) })),
  };
}
