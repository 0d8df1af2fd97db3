import type { KubeObject } from '../kube/object';
import type { Address } from './directory';
import type { Effect, ReferenceRule } from './rule';

export interface Reference {
  from: KubeObject;
  /** The evidence: the field that holds the reference. */
  path: string;
  /** It may be the target itself, so read its fields and never print it whole. */
  address: Address;
  /** Undefined when the target is not in the input. */
  to: KubeObject | undefined;
  ifAbsent: Effect;
  optional: boolean;
  /** `guessed` ones rest on a field's name alone; the others besides `table` are in no single field. */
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
