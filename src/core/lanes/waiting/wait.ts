import type { KubeObject } from '../../kube/object';
import type { Prose } from '../../util/prose';

/** The reason for a wait: a rule of the tool, or something that the user wrote. Many waits share one. */
export interface Ground {
  /** The annotation's key, or a few words for a rule. */
  evidence: string;
  /** Ends the sentence "It waits for X, because …". */
  because: Prose;
  source: 'tool' | 'config' | 'annotation';
  /** Set if the rule is dropped to avoid a cycle. Higher priorities are added first. */
  priority?: number;
}

/** An object goes before or after each of some others. */
export interface Wait {
  object: KubeObject;
  order: 'before' | 'after';
  /** Waits on the same group share this array, so that a rule between two groups costs linear time. */
  others: readonly KubeObject[];
  ground: Ground;
}

/** A mistake in the ordering annotations. */
export interface AnnotationFault {
  object: KubeObject;
  /** Equal for the same mistake. */
  cause: string;
  /** The tool silently ignores this fault. Any other fault stops it. */
  isIgnored?: true;
  /** The id of what is named and absent. */
  missingId?: string;
  related?: readonly KubeObject[];
  title: Prose;
  message: Prose;
  advice: Prose;
}
