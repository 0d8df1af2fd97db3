import type { ConsumerPlan, ExportFormat, Rendered } from '../export/format';
import { describeDisplacement, displacedBy, FORMAT_NAMES, FORMATS, type FormatName } from '../export/formats';
import { orderHazards } from '../findings/checks/orderHazard';
import { CheckContext } from '../findings/context';
import { objectsOf, sortFindings } from '../findings/groups';
import { hazardsOnlyIn } from '../findings/hazards/compare';
import { risksOf } from '../findings/hazards/risks';
import { sequenceOf } from '../plan/plan';
import { planOf } from '../plan/planning';
import { FILES, planCommand, restoreCommand } from '../target/commands';
import type { MoveDescription } from '../target/description';
import type { Prose } from '../util/prose';
import { listed, say } from '../util/prose';
import { shellCommand } from '../util/shell';
import { fileOfSettings } from '../workspace/settings';
import type { Analysis } from './analysis';
import { describeMove, isStartRuledOut, startCommand } from './describe';
import { refusalToWrite } from './refusals';

export interface ExportView {
  /** `refusal` says why a format cannot be chosen. */
  formats: { name: FormatName; title: string; refusal: string | undefined }[];
  consumer: Prose;
  /** For a KindOrder: the command that prints this plan from it. */
  command: string | undefined;
  /** What else that command needs. */
  needs: Prose[];
  /** For a KindOrder export of a move: the command that restores a backup in this order. */
  restore: { command: string; advice: Prose } | undefined;
  preview: string;
  /** The export holds Secret values, so the preview shows only its beginning, masked. */
  holdsManifests: boolean;
  losses: Prose[];
  displacement: Prose;
  displaced: number;
  /** The order hazards that the plan avoids and the consumer's order does not. */
  hazards: Prose[];
  /** The first steps of the order that the consuming tool would follow, if that can differ from the plan. */
  sequence: { id: string; isDisplaced: boolean }[];
}

const PREVIEWED_STEPS = 500;

function lossOfDirection({ deletes }: ExportFormat, { settings, resolved: { order } }: Analysis): Prose[] {
  if (!deletes || (order.delete ?? (settings.delete ? 'reverse' : deletes.order)) === deletes.order) return [];
  const rule = `${deletes.tool} deletes in ${deletes.order === 'same' ? 'the same order as' : 'the reverse of the order in which'} it applies`;
  return [
    settings.delete
      ? say`${rule}, so this also changes how the objects are created. The rules for creating are not exported.`
      : say`${rule}, so the rules for deleting are not exported.`,
  ];
}

export function render(format: FormatName, analysis: Analysis): Rendered {
  const { plan, review, settings, resolved, input, target } = analysis;
  const { problems, variables } = input;
  const { tried = [] } = settings;
  const move = describeMove(analysis);
  const file = fileOfSettings(settings, input.isApp);
  const rendered = FORMATS[format].render({
    plan,
    planFor: (deletes) =>
      deletes === Boolean(settings.delete)
        ? plan
        : planOf(input.inventory, resolved.lanes, resolved.order, { ...settings, delete: deletes || undefined }),
    file,
    review,
    options: settings,
    problems,
    tried,
    move,
    target,
    start: startCommand(analysis),
  });
  rendered.losses.push(...lossOfDirection(FORMATS[format], analysis));
  if (rendered.maskedPreview === undefined) return rendered;
  const revisions = [
    variables.length > 0 &&
      say`Template placeholders that have a value or a default are filled in. One that stands alone for a block of YAML is dropped.`,
    move.hasMutators && say`The mutators are not applied. Their result is under Mutators.`,
    tried.length > 0 && say`The labels and patches of the tried fixes are in it.`,
  ].filter((revision) => revision !== false);
  return { ...rendered, losses: [...revisions, ...rendered.losses] };
}

function needsOf({ hasReferences, hasMutators, variables }: MoveDescription, { settings }: Analysis): Prose[] {
  return [
    hasReferences && say`Download ${{ code: FILES.references }} from References, under Findings.`,
    hasMutators && !settings.delete && say`Get ${{ code: FILES.mutators }} from Export steps, under Mutators.`,
    variables.length > 0 && say`Each ${{ code: '--var' }} takes its value from the environment, so set those first.`,
    Boolean(settings.tried?.length) &&
      say`No flag stands for a tried fix. The command gives this plan only for a dump made after the fixes have been run.`,
  ].filter((need) => need !== false);
}

function commandsWith(orderFile: string, analysis: Analysis): Pick<ExportView, 'command' | 'needs' | 'restore'> {
  const described = describeMove(analysis);
  const own = { ...described.own, order: shellCommand('--order', orderFile) };
  const deletes = analysis.settings.delete;
  const move = { ...described, preset: undefined, own };
  const advice = say`It checks the target and asks before it writes. ${{ code: 'backup' }} is a ${{ code: '--to-directory' }} folder.`;
  return {
    command: planCommand(move, deletes ? 'delete' : analysis.target?.moment).text,
    needs: needsOf(move, analysis),
    restore:
      analysis.input.isApp || deletes || isStartRuledOut(analysis)
        ? undefined
        : { command: restoreCommand(move).text, advice },
  };
}

export function refusalToExport(format: FormatName, analysis: Analysis): string | undefined {
  const { planned, input, settings } = analysis;
  const { needsObjects, ifDeleting } = FORMATS[format];
  if (settings.delete && ifDeleting) return ifDeleting;
  if (needsObjects && input.inventory.objects.length === 0) return 'Load manifests first.';
  if (needsObjects === 'whole' && analysis.assignment.whole)
    return 'A move deletes with the Clusters paused and the finalizers off. Any other tool would destroy the machines. To delete them for good, choose other lanes.';
  return needsObjects === 'whole' ? refusalToWrite(input, planned) : undefined;
}

function hazardsOf({ plan, lanes }: ConsumerPlan, { input, review }: Analysis): Prose[] {
  const context = new CheckContext(plan.assignment, input, []);
  const findings = sortFindings(orderHazards(plan, risksOf(context, lanes), context));
  return hazardsOnlyIn(findings, review.findings).map(
    (group) => say`${group[0].title}: ${listed(objectsOf(group), 3)}.`,
  );
}

export function exportView(format: FormatName, analysis: Analysis, rendered = render(format, analysis)): ExportView {
  const { fileName } = FORMATS[format];
  const { losses, maskedPreview, outcome, consumer = FORMATS[format].consumer } = rendered;
  const isKindOrder = format === 'kindorder' || format === 'json';
  const displaced = displacedBy(rendered, analysis.plan);
  return {
    formats: FORMAT_NAMES.map((name) => ({
      name,
      title: FORMATS[name].title,
      refusal: refusalToExport(name, analysis),
    })),
    consumer,
    ...(isKindOrder ? commandsWith(fileName, analysis) : { command: undefined, needs: [], restore: undefined }),
    preview: maskedPreview ?? rendered.text(),
    holdsManifests: maskedPreview !== undefined,
    losses,
    displacement: format === 'runbook' ? [] : describeDisplacement(displaced.size, analysis.plan),
    displaced: displaced.size,
    hazards: outcome ? hazardsOf(outcome, analysis) : [],
    sequence: (outcome ? sequenceOf(outcome.plan) : [])
      .slice(0, PREVIEWED_STEPS)
      .map(({ id }) => ({ id, isDisplaced: displaced.has(id) })),
  };
}
