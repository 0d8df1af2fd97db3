import type { KubeObject } from '../kube/object';
import type { Address } from './directory';
import type { Effect, ReferenceRule } from './rule';

export interface Reference {
  from: KubeObject;
  /** The evidence: the field that holds the reference. */
  path: string;
  /** This may be the whole target object, even a Secret, so read its fields and never print it. */
  address: Address;
  /** Undefined when the target is not in the input. */
  to: KubeObject | undefined;
  ifAbsent: Effect;
  optional: boolean;
  /** `table` comes from a rule, and `guessed` from a field's name alone. The rest are implied, by no single field. */
  basis:
    | 'table'
    | 'guessed'
    | 'namespace'
    | 'crd'
    | 'definer'
    | 'limits'
    | 'backend'
    | 'certificates'
    | 'grant'
    | 'cluster';
  rule?: ReferenceRule;
}
