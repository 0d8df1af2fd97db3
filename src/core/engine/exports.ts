import type { Rendered } from '../export/target';
import { describeDisplacement, displacedBy, TARGET_NAMES, TARGETS, type TargetName } from '../export/targets';
import { sequenceOf } from '../plan/plan';
import type { Stage } from './stage';
import type { ExportView } from './types';

const PREVIEWED_STEPS = 500;

export function render(target: TargetName, { plan, settings, input }: Stage): Rendered {
  return TARGETS[target].render({ plan, options: settings, conflicts: input.conflicts });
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
    fileName,
    consumer,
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
