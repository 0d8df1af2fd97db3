import { reportedFinding } from '../export/report';
import type { Mutation } from '../findings/afterMutators';
import type { ReportedFinding } from '../library/api';
import type { Transform } from '../mutate/transform';
import { unsoundIn } from '../transfer/backupInput';
import type { Analysis } from './analysis';
import { isSound, mutate, refusalOfResult, withMutation } from './mutation';
import { refusalLines, tallyLines } from './notes';

/** Why no target could take the backup, as lines of text and as data for `-o json`. */
export interface Unrestorable {
  lines: string[];
  findings: ReportedFinding[];
}

type Prepared =
  { refusal: string } | { unrestorable: Unrestorable } | { failed: Mutation } | { analysis: Analysis; tally: string[] };

function faultsOf(analysis: Analysis): Prepared | undefined {
  const faults = unsoundIn(analysis);
  if (faults.length === 0) return undefined;
  return { unrestorable: { lines: refusalLines(faults), findings: faults.map(reportedFinding) } };
}

/** Checks a planned backup, runs the mutators, and checks their result. No mutator runs on a backup that is refused. */
export async function prepareRestore(planned: Analysis, loadTransforms: () => Promise<Transform[]>): Promise<Prepared> {
  const refusal = refusalOfResult(planned);
  const refused = refusal ? { refusal } : faultsOf(planned);
  if (refused) return refused;
  const transforms = await loadTransforms();
  const mutation = await mutate(planned, transforms);
  if (!isSound(mutation)) return { failed: mutation };
  const analysis = withMutation(planned, mutation);
  return faultsOf(analysis) ?? { analysis, tally: tallyLines(transforms, mutation) };
}
