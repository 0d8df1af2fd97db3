import type { KubeObject } from '../kube/object';
import { say } from '../util/prose';
import { clusterOf } from './causes';
import type { CheckContext } from './context';
import type { Code, Finding } from './finding';

/** These findings say to keep a Cluster paused and to delete nothing else. The gravest comes first. */
const ADVISING_PAUSE: readonly Code[] = ['managed-twice', 'half-moved', 'recreated', 'paused'];

/** These findings usually advise deleting something, removing an owner, or letting the controllers run. */
const ADVISING_ACTION: readonly Code[] = [
  'paused',
  'not-provisioned',
  'not-restorable',
  'not-at-rest',
  'move-aborts',
  'stranded',
  'owner-cycle',
];

/** A `paused` finding with a fix advises unpausing, so it does not defer other findings. */
const holds = ({ code, severity, fixes, isDeferred }: Finding): boolean =>
  severity === 'error' && ADVISING_PAUSE.includes(code) && !isDeferred && !(code === 'paused' && fixes);

/** While one finding says to leave a Cluster alone, no other says to act on it or on its parts. */
export function withoutContradictions(findings: readonly Finding[], context: CheckContext): readonly Finding[] {
  const holding = findings
    .filter(holds)
    .sort((a, b) => ADVISING_PAUSE.indexOf(b.code) - ADVISING_PAUSE.indexOf(a.code));
  if (holding.length === 0) return findings;
  const subjectOf = ({ object }: Finding): KubeObject => clusterOf(object, context) ?? object;
  const gravest = new Map(holding.map((one) => [subjectOf(one), one]));
  return findings.map((finding) => {
    const first = ADVISING_ACTION.includes(finding.code) && !holds(finding) && gravest.get(subjectOf(finding));
    if (!first) return finding;
    const { cause, title } = finding.own ?? finding;
    return {
      ...finding,
      cause: finding.isDeferred ? cause : `deferred ${cause}`,
      title,
      own: undefined,
      isDeferred: true,
      pattern: undefined,
      fixes: undefined,
      advice:
        // A running move hides its own `half-moved` finding, so the advice cannot point to it.
        first.code === 'half-moved'
          ? say`Delete nothing and unpause nothing for this until the move is finished or rolled back. Then check again.`
          : say`Delete nothing and unpause nothing for this. Deal with the ${{ code: first.code }} finding first, and check again.`,
    };
  });
}
