import { describe, expect, it } from 'vitest';
import { withAlreadyDeleted } from '../../../src/core/analysis/target';
import { recordAlone } from '../../../src/core/transfer/dump';
import { live, object } from '../../support/builders';
import { analysisOf, reportBeside } from '../../support/planning';
import { READY } from '../findings/support';
import { CLUSTER, served } from './support';

const clusterIn = (namespace, paused = undefined, status = READY) =>
  live(`${CLUSTER}/${namespace}/a`, { version: 'v1beta2', spec: { paused }, status });

const dumpOf = (namespace, ...objects) => [
  recordAlone({ namespace, unlisted: {}, lacks: [] }),
  served(CLUSTER, ['v1beta2']),
  ...objects,
];

describe('a plan of all namespaces', () => {
  const found = (code, source, target, moment = 'before') =>
    reportBeside(source, target, { namespace: '', moment }).findings.find((one) => one.code === code);
  const paused = dumpOf('', clusterIn('east', true), clusterIn('west', true));

  it.each([
    ['other', 'east and west'],
    ['east', 'west'],
  ])('does not advise going back if the target was dumped in %s alone', (namespace, unshown) => {
    const { message, fix } = found('half-moved', paused, dumpOf(namespace));
    expect(message).toContain(`the move goes to ${unshown}. Unpause nothing yet`);
    expect(fix).toMatch(/^moveorder dump --kubeconfig target.kubeconfig -A/);
  });

  it('advises it if the dump shows every namespace that gets an object', () => {
    expect(found('half-moved', paused, dumpOf('')).fix).toContain('--rollback');
    expect(found('half-moved', dumpOf('', clusterIn('east', true)), dumpOf('east')).fix).toContain('--rollback');
  });

  it('does not call objects lost that the dump cannot show', () => {
    const verified = (...target) => found('not-arrived', dumpOf('', clusterIn('east')), dumpOf(...target), 'after');
    expect(verified('other').message).toMatch(/^Nothing was verified. The move goes to namespace east,/);
    expect(verified('east').message).toContain('is not in the target');
    expect(verified('east', clusterIn('east'))).toBeUndefined();
  });

  it('sees a move that has emptied the source, in the namespaces that its dump shows', () => {
    const target = dumpOf('', clusterIn('east', true, {}));
    const stopped = (source) => {
      const [ours, theirs] = [source, target].map((one) => analysisOf(one).input);
      return found('half-moved', [...withAlreadyDeleted(ours, theirs, new Map()).readings.values()].flat(), target);
    };
    expect(stopped(dumpOf('', live('Namespace//east'))).message).toContain('after it had deleted from the source');
    expect(stopped(dumpOf('other', live('Namespace//east')))).toBeUndefined();
  });
});

describe("kubectl's dump of a source without Clusters, beside a target that has one", () => {
  const target = [served(CLUSTER, ['v1beta2']), clusterIn('east')];
  const verdict = (source, settings = {}) => reportBeside(source, target, settings).verdict;
  const bare = [live('Namespace//east'), live('ConfigMap/east/kube-root-ca.crt')];

  it('is not clear, since the two may be swapped', () => {
    expect(verdict(bare)).toEqual({ status: 'unknown', summary: expect.stringContaining('or the two are swapped') });
  });

  it('verifies no move', () => {
    expect(reportBeside(bare, [...target, ...bare], { moment: 'after' }).verdict).toEqual({
      status: 'unknown',
      summary: expect.stringContaining('load a dump or a backup of the source from before it'),
    });
  });

  it("is told from an app's manifests, and from a restore by Velero", () => {
    expect(verdict([object('Namespace//east'), object('ConfigMap/east/app')]).status).toBe('clear');
    expect(verdict(bare, { preset: 'velero' }).summary).not.toContain('swapped');
  });
});
