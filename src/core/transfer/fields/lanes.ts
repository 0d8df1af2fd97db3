import { ARGO_APPLICATION } from '../../gitops/argocd';
import { PRUNE } from '../../gitops/flux';
import { HELM_POLICY, LOCAL_CONFIG, TILT_POLICY } from '../../lanes/annotations';
import { MIRROR_POD } from '../../lanes/unrestored';
import { annotations, type FieldRow } from './row';

const MARKS = annotations(LOCAL_CONFIG, HELM_POLICY, TILT_POLICY, PRUNE);
const SYNC_OPTIONS = 'spec.syncPolicy.syncOptions[]';

/** A dump keeps these as they are, although they need not look like names. */
export const SPARING_OPTIONS = [...MARKS, SYNC_OPTIONS];

/** The fields that say whether a tool skips or keeps an object. */
export const SPARING_FIELDS: readonly FieldRow[] = [
  { values: MARKS },
  { kinds: [ARGO_APPLICATION.groupKind], values: [SYNC_OPTIONS] },
  { kinds: ['Pod'], presence: annotations(MIRROR_POD) },
];
