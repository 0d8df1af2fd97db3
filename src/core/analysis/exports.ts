import type { Rendered } from '../export/format';
import { describeDisplacement, displacedBy, FORMAT_NAMES, FORMATS, type FormatName } from '../export/formats';
import { restoreCommand } from '../export/restoreCommand';
import { sequenceOf } from '../plan/plan';
import type { Prose } from '../util/prose';
import { say } from '../util/prose';
import { shellCommand } from '../util/shell';
import type { Settings } from '../workspace/settings';
import type { Analysis } from './analysis';

export interface ExportView {
  /** `obstacle` says why one cannot be chosen. */
  formats: { name: FormatName; title: string; obstacle: string | undefined }[];
  consumer: Prose;
  /** For a KindOrder: the command that prints this plan from it. */
  command: string | undefined;
  /** For a KindOrder that is not an app's: the command that creates a backup's objects in this order. */
  restore: { command: string; advice: Prose } | undefined;
  preview: string;
  /** The text holds Secret values. The preview is its beginning, masked. */
  holdsManifests: boolean;
  losses: Prose[];
  displacement: Prose;
  displaced: number;
  /** The beginning of the consumer's own sequence, where that can differ from the plan. */
  sequence: { id: string; isDisplaced: boolean }[];
}

const PREVIEWED_STEPS = 500;

const hasMutators = ({ mutators = [] }: Settings): boolean => mutators.some(({ enabled }) => enabled);

export function render(format: FormatName, { plan, review, settings, input }: Analysis): Rendered {
  const { conflicts, problems, variables } = input;
  const { tried = [] } = settings;
  const isMutated = hasMutators(settings);
  const rendered = FORMATS[format].render({ plan, review, options: settings, conflicts, problems, tried, isMutated });
  if (rendered.maskedPreview === undefined) return rendered;
  const revisions = [
    variables.length > 0 &&
      say`Template placeholders that have a value or a default are filled in. One that stands alone for a block of YAML is dropped.`,
    isMutated && say`The mutators are not applied. Their result is under Mutators.`,
    tried.length > 0 && say`The labels and patches of the tried fixes are in it.`,
  ].filter((revision) => revision !== false);
  return { ...rendered, losses: [...revisions, ...rendered.losses] };
}

function planCommand({ resolved, assignment }: Analysis, orderFile: string): string {
  const namespace = assignment.move?.discovery.namespace;
  const scope = namespace === undefined ? [] : namespace ? ['-n', namespace] : ['-A'];
  return shellCommand('moveorder', 'plan', 'PATH', '--order', orderFile, '--lanes', resolved.lanes, ...scope);
}

function restoreWith({ resolved, settings }: Analysis, orderFile: string): ExportView['restore'] {
  const isMutated = hasMutators(settings);
  const steps = isMutated ? say` Get ${{ code: 'mutators.yaml' }} from Export steps, under Mutators.` : [];
  return {
    command: restoreCommand(orderFile, resolved.lanes, isMutated),
    advice: say`It checks the target and asks before it writes. ${{ code: 'backup' }} is a ${{ code: '--to-directory' }} folder.${steps}`,
  };
}

function obstacleTo(format: FormatName, { planned, input }: Analysis): string | undefined {
  const { needsObjects } = FORMATS[format];
  if (needsObjects && planned.length === 0) return 'Load manifests first';
  if (needsObjects === 'whole' && input.lacksValues) return 'The dump has no Secret values. Load a backup';
  return needsObjects === 'whole' && input.isCutDown
    ? 'The objects are cut down. Load the manifests themselves'
    : undefined;
}

export function exportView(format: FormatName, analysis: Analysis, rendered = render(format, analysis)): ExportView {
  const { fileName, consumer } = FORMATS[format];
  const { losses, maskedPreview, outcome } = rendered;
  const isKindOrder = format === 'kindorder' || format === 'json';
  const displaced = displacedBy(rendered, analysis.plan);
  return {
    formats: FORMAT_NAMES.map((name) => ({ name, title: FORMATS[name].title, obstacle: obstacleTo(name, analysis) })),
    consumer,
    command: isKindOrder ? planCommand(analysis, fileName) : undefined,
    restore: isKindOrder && !analysis.input.isApp ? restoreWith(analysis, fileName) : undefined,
    preview: maskedPreview ?? rendered.text(),
    holdsManifests: maskedPreview !== undefined,
    losses,
    displacement: format === 'runbook' ? [] : describeDisplacement(displaced.size, analysis.plan),
    displaced: displaced.size,
    sequence: (outcome ? sequenceOf(outcome) : [])
      .slice(0, PREVIEWED_STEPS)
      .map(({ id }) => ({ id, isDisplaced: displaced.has(id) })),
  };
}
