import type { KubeObject } from '../kube/object';
import type { FullOrder } from '../order/kindOrder';
import type { SuggestedReference } from '../providers/teach';
import type { Prose } from '../util/prose';
import type { Change } from './change';

/**
 * Worst first. Only errors stop a move, so lost data, a machine that is created or destroyed, and a broken Cluster are
 * always errors.
 */
export const SEVERITIES = ['error', 'warning', 'note'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Each code with its label on a card. Of findings that share a cause, the earliest code here leads. */
export const CODES = {
  'managed-twice': 'managed twice',
  'half-moved': 'half moved',
  recreated: 'made again',
  'not-arrived': 'did not arrive',
  unwell: 'unwell',
  reapplied: 'under GitOps',
  'owner-cycle': 'owner cycle',
  stranded: 'stranded',
  'move-aborts': 'aborts the move',
  paused: 'paused',
  'not-provisioned': 'not provisioned',
  'garbage-collected': 'lost',
  'left-behind': 'left behind',
  duplicate: 'duplicate',
  'broken-owner': 'broken owner',
  'not-restorable': 'cannot be restored',
  'target-kind': 'kind not served',
  'target-namespace': 'namespace unfit',
  'target-conflict': 'name taken',
  'target-provider': 'provider unfit',
  'target-feature': 'feature off',
  'target-refuses': 'refused',
  forbidden: 'not allowed',
  changed: 'changed',
  'keeps-changing': 'keeps changing',
  'not-at-rest': 'not at rest',
  'hosted-part': 'hosted in the source',
  'shared-pool': 'pool in both',
  'order-hazard': 'order hazard',
  'takes-data': 'takes data along',
  'wrong-owner': 'adopted wrongly',
  'provider-fault': 'provider fault',
  'status-lost': 'status lost',
  'pause-blind': 'ignores pause',
  abandoned: 'abandoned',
  'missing-reference': 'missing reference',
  'block-move': 'move waits',
  'stays-paused': 'stays paused',
} as const;
export type Code = keyof typeof CODES;

export interface Fix {
  summary: Prose;
  /** Shell lines, for the source cluster unless they say otherwise. None for a change of rules. */
  commands: string[];
  caveats: Prose[];
  change: Change;
  /** The fix only adds labels, annotations or copies. Other fixes are withheld while part of the input is unread. */
  onlyAdds?: boolean;
  /** For a fix that changes the rules instead. */
  order?: FullOrder;
}

/** Joins separate causes that are the same mistake repeated into one problem with one fix. */
export interface Pattern {
  /** Equal for the same mistake. `fixes` has to work for the objects of every finding with this key. */
  key: string;
  /** What the joined title names for this finding. Defaults to its object. */
  subject?: Prose;
  title(subjects: Prose): Prose;
}

export interface Finding {
  code: Code;
  severity: Severity;
  /** The object whose card shows the finding. */
  object: KubeObject;
  /** Set if the finding is about something that `object` names and the input lacks. */
  absentId?: string;
  /** For a missing reference: the id of what is named. */
  missingId?: string;
  related: readonly KubeObject[];
  /** The edges to highlight, each from what is needed to what needs it. */
  chain: readonly (readonly [KubeObject, KubeObject])[];
  /** Findings with the same cause are one problem. No code parses this key. */
  cause: string;
  /** The cause and title before `joinAlike` replaced them. */
  own?: Pick<Finding, 'cause' | 'title'>;
  pattern?: Pattern;
  /** A headline that fits every finding with this cause and code. */
  title: Prose;
  /** What will happen, and then why. */
  message: Prose;
  /** For a suspected reference: the References entries that confirm or dismiss it. */
  inferred?: { confirm: SuggestedReference; dismiss: SuggestedReference };
  /** For an order hazard: whether the order is wrong, or right but not followed by the tool. */
  hazard?: 'early' | 'avoided';
  /** Going on would be unsafe, so `--ignore` does not apply. */
  isFatal?: boolean;
  /** The two clusters are not a source and its target, so their other findings mean nothing. */
  isMixUp?: true;
  isByMutators?: true;
  /** The target's object could not be compared, and is taken to be equal. */
  isAssumedEqual?: boolean;
  /** The source and the target seem to be given the wrong way round. */
  isSwapped?: true;
  /** The advice is withheld until a more severe finding on the same Cluster is dealt with. */
  isDeferred?: true;
  /** For a field that the target does not keep: its path without indexes, by which `--ignore` can name it. */
  field?: string;
  /** What to do where no command can be given. */
  advice?: Prose;
  /** The fixes, best first, for objects that all have this cause and code. */
  fixes?(objects: readonly KubeObject[]): Fix[];
}

export type Details = Pick<Finding, 'cause' | 'title' | 'message'> & Partial<Omit<Finding, 'code' | 'object'>>;

/** The one way to make a finding. It is an error, unless the details say otherwise. */
export const findingOn = (object: KubeObject, code: Code, details: Details): Finding => ({
  code,
  severity: 'error',
  object,
  related: [],
  chain: [],
  ...details,
});
