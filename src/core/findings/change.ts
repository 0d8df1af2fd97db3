import type { Patch } from '../kube/patch';
import type { CrdLabels } from '../providers/format';
import type { Prose } from '../util/prose';

/** What carrying out a fix would change, as data, so that it can be tried on the loaded objects. */
export interface Change {
  patches?: readonly Patch[];
  /** Labels for CRDs that the input does not hold. */
  crds?: Readonly<Record<string, CrdLabels>>;
  /** Ids of objects that the user copies to the target. */
  copied?: readonly string[];
}

/** A fix that is applied to the loaded objects as a preview. No cluster has it yet. */
export interface TriedFix {
  summary: Prose;
  commands: readonly string[];
  caveats: readonly Prose[];
  change: Change;
}
