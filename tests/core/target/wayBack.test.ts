import { expect, it } from 'vitest';
import { live, object } from '../../support/builders';
import { firstFinding } from '../findings/support';
import { CLUSTER, cluster, compared } from './support';

const INFRA = 'infrastructure.cluster.x-k8s.io';
const spec = {
  paused: true,
  controlPlaneEndpoint: { host: 'a.example' },
  infrastructureRef: { apiGroup: INFRA, kind: 'DockerCluster', name: 'a' },
};
const PAUSED = cluster('v1beta2', { spec });
const WHOLE = [PAUSED, live(`DockerCluster.${INFRA}/fleet/a`, { owners: [PAUSED] })];
const EMPTY = [object('Namespace//default')];
const elsewhere = (changes = {}) => [live(`${CLUSTER}/new/a`, { version: 'v1beta2', spec: { ...spec, ...changes } })];
const interruption = (...given) => compared(...given).findings.find(({ code }) => code === 'half-moved');

it('offers no unpausing while a whole kind that a Cluster needs is absent', () => {
  expect(firstFinding(WHOLE).fix).toContain('"paused":null');
  expect(firstFinding([PAUSED]).fix).toMatch(/^Leave it paused until .* needs DockerCluster fleet\/a/);
  expect(interruption(WHOLE, EMPTY).fix).toContain('--rollback');
  const { message, fix } = interruption([PAUSED], EMPTY);
  expect(message).toMatch(/was not dumped or has been deleted by a move\. Unpause nothing yet/);
  expect(fix).toMatch(/^moveorder dump --kubeconfig source/);
});

it('asks which way an unmarked move went, if its Cluster is paused in another namespace of the target', () => {
  const { message, fix } = interruption(WHOLE, elsewhere());
  expect(message).toContain('a paused Cluster a in namespace new');
  expect(fix).toMatch(/^If the move went into that namespace/);
  expect(interruption(WHOLE, elsewhere(), { to: 'new' }).fix).toContain('--rollback');
  for (const other of [{ paused: false }, { controlPlaneEndpoint: { host: 'b.example' } }])
    expect(interruption(WHOLE, elsewhere(other)).fix).toContain('--rollback');
});
