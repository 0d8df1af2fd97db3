// Which findings stop a transfer: the errors of `check`, with the exceptions here.

import type { Code, Finding, Severity } from '../findings/finding';
import { CLUSTER } from '../kube/kinds';
import type { TransferRequest } from './request';

const NEVER_IGNORED: readonly Code[] = ['half-moved', 'managed-twice', 'broken-owner', 'duplicate'];

/** These are about the live source, so a restore makes them notes. */
const ABOUT_THE_SOURCE: readonly Code[] = ['paused', 'not-provisioned', 'block-move'];

/** A backup takes nothing from the source, so it only stops where it would be of no use, or would disturb a move. */
const stopsBackup = ({ code, isByMutators, isFatal }: Finding): boolean =>
  code !== 'keeps-changing' && (isFatal === true || NEVER_IGNORED.includes(code) || isByMutators === true);

type Terms = Pick<TransferRequest, 'kind' | 'keepPaused' | 'ignore'>;

function severityIn({ kind, keepPaused }: Terms, finding: Finding): Severity {
  const { code, severity, object, inferred } = finding;
  if (kind === 'backup') return severity === 'error' && !stopsBackup(finding) ? 'warning' : severity;
  // A run cannot ask the user to confirm an inferred reference, and the Cluster may not work without it.
  if (code === 'left-behind' && inferred && severity === 'warning') return 'error';
  if (kind === 'move') return severity;
  // A restore has read the target, so neither it nor the backup has what the Cluster needs.
  if (code === 'missing-reference' && object.groupKind === CLUSTER) return keepPaused ? 'warning' : 'error';

  return ABOUT_THE_SOURCE.includes(code) ? 'note' : severity;
}

/** A loss of Secret data can only be ignored by naming the field. */
function isIgnored({ code, field, isFatal, object }: Finding, ignore: readonly string[]): boolean {
  if (isFatal || NEVER_IGNORED.includes(code)) return false;
  const isSecretData = object.kind === 'Secret' && field?.startsWith('data');
  return (ignore.includes(code) && !isSecretData) || ignore.includes(`${code}=${field}`);
}

/** Gives each finding its severity for this run. `--ignore` turns an error into a warning. */
export function judged(findings: readonly Finding[], request: Terms): Finding[] {
  return findings.map((one) => {
    const severity = severityIn(request, one);
    return { ...one, severity: severity === 'error' && isIgnored(one, request.ignore) ? 'warning' : severity };
  });
}

export const hasError = (findings: readonly Finding[]): boolean =>
  findings.some(({ severity }) => severity === 'error');
