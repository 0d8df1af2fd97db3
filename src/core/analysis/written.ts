import { backupFiles, restoreCaveats } from '../export/backup';
import type { FormatName } from '../export/formats';
import { writeYamlDocuments } from '../kube/yaml';
import { diffOf } from '../mutate/diff';
import type { Transform } from '../mutate/transform';
import { lazy } from '../util/collections';
import { plainText, printable } from '../util/prose';
import type { Analysis } from './analysis';
import { exportView, refusalToExport, render } from './exports';
import { changedIn, isSound, mutate, refusalOfResult, resultsOf } from './mutation';
import { tallyLines, troubleLines } from './notes';

export type Exported = { refusal: string } | { text: string; notes(): string[] };

export function exportPlan(format: FormatName, analysis: Analysis): Exported {
  const refusal = refusalToExport(format, analysis);
  if (refusal) return { refusal };
  const { text, ...rest } = render(format, analysis);
  // The notes ask for the text again, and a fleet's runbook is slow to write.
  const rendered = { ...rest, text: lazy(text) };
  const notes = (): string[] => {
    const { consumer, losses, displacement, hazards, holdsManifests } = exportView(format, analysis, rendered);
    return [
      plainText(consumer),
      ...losses.map((loss) => `- ${plainText(loss)}`),
      ...(displacement.length > 0 ? [plainText(displacement)] : []),
      ...hazards.map((hazard) => `A hazard comes back. ${plainText(hazard)}`),
      ...(holdsManifests ? ['The output holds the values of any Secrets in it.'] : []),
    ];
  };
  return { text: rendered.text(), notes };
}

interface MutatedManifests {
  /** False if a mutator failed or broke the plan. Only the diff may be shown then. */
  isSound: boolean;
  trouble: string[];
  tally: string[];
  count: number;
  changed: number;
  /** With Secret values masked. */
  diff(): string;
  yaml(): string;
  backup(): { files: ReturnType<typeof backupFiles>; caveats: string[] };
}

/** No mutator is loaded for an input that may not be written. */
export async function mutateManifests(
  analysis: Analysis,
  loadTransforms: () => Promise<Transform[]>,
): Promise<{ refusal: string } | MutatedManifests> {
  const refusal = refusalOfResult(analysis);
  if (refusal) return { refusal };
  const transforms = await loadTransforms();
  const mutation = await mutate(analysis, transforms);
  const results = resultsOf(analysis, mutation);
  const changed = changedIn(mutation);
  return {
    isSound: isSound(mutation),
    trouble: troubleLines(mutation),
    tally: tallyLines(transforms, mutation),
    count: results.length,
    changed: changed.length,
    diff: () =>
      changed
        .map(([before, after]) => diffOf(before, after))
        .join('')
        .split('\n')
        .map(printable)
        .join('\n'),
    yaml: () => writeYamlDocuments(results.map(({ body }) => body)),
    backup: () => ({ files: backupFiles(results), caveats: restoreCaveats(results).map(plainText) }),
  };
}
