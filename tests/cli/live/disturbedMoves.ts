// A few of the model's scenes, where they rest on what a real server does.
import { expect, it, onTestFinished, vi } from 'vitest';
import { pathOf } from '../../support/servers/objects';
import { createOwned, objectIn } from './fleet';
import { succeeding } from './trial';

const ADMISSION = 'admissionregistration.k8s.io/v1';

async function forbidDeletes(server, fleet, resource, unless) {
  const { namespace: name } = fleet;
  const resourceRules = [{ apiGroups: ['*'], apiVersions: ['*'], operations: ['DELETE'], resources: [resource] }];
  const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': name } };
  const objects = [
    [
      'ValidatingAdmissionPolicy',
      { matchConstraints: { resourceRules, namespaceSelector }, validations: [{ expression: unless }] },
    ],
    ['ValidatingAdmissionPolicyBinding', { policyName: name, validationActions: ['Deny'] }],
  ].map(([kind, spec]) => ({ apiVersion: ADMISSION, kind, metadata: { name }, spec }));
  const paths = objects.map(({ kind }) => `/apis/${ADMISSION}/${kind.toLowerCase().replace(/y$/, 'ie')}s`);
  for (const [at, object] of objects.entries()) await server.change('POST', paths[at], object);
  onTestFinished(() => Promise.all(paths.map((path) => server.send('DELETE', `${path}/${name}`))));
  const tried = pathOf(fleet.the('Cluster', 'west'));
  await vi.waitUntil(async () => (await server.send('DELETE', tried, '{"dryRun":["All"]}')).status === 422, 30_000);
}

export function disturbedMoves(begin, source, target) {
  it('when a policy forbids deleting Clusters, by refusing at once', async () => {
    const trial = await begin(['west']);
    await forbidDeletes(source, trial.fleet, 'clusters', 'false');
    await trial.expectRefused(trial.move(), 'error forbidden: The source refuses to delete a Cluster');
    await trial.expectOnlyIn(source);
  });

  it('when such a policy makes an exception for a move, by moving', async () => {
    const trial = await begin(['west']);
    const isForMove =
      "has(oldObject.metadata.annotations) && 'clusterctl.cluster.x-k8s.io/delete-for-move' in oldObject.metadata.annotations";
    await forbidDeletes(source, trial.fleet, 'clusters', isForMove);
    await succeeding(trial.move());
    await trial.expectOnlyIn(target);
  });

  it("when another run finishes while a rollback's first delete is on its way", async () => {
    const trial = await begin(['west']);
    await trial.killAfter(/^target POST \S+\/dockermachines /);
    let resumed = null;
    const { status } = await trial.moveThrough(
      async (line, pass) => {
        if (/^target DELETE /.test(line))
          resumed ??= source.remove(trial.lease).then(() => succeeding(trial.move(['--resume'])));
        await resumed;
        return pass();
      },
      ['--rollback'],
    );
    expect(status).toBe(1);
    await trial.expectOnlyIn(target);
  });

  it('when a Cluster gets a dependent in the instant before its delete', async () => {
    const trial = await begin(['west']);
    const late = objectIn(trial.fleet.namespace)('v1', 'ServiceAccount', 'late', {
      owners: [trial.fleet.the('Cluster', 'west')],
    });
    const meddle = async (line, pass) => {
      if (/^source DELETE \S+\/clusters\//.test(line) && !(await source.get(late))) {
        await createOwned(source, late);
        // The garbage collector learns of it from a watch.
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
      return pass();
    };
    await succeeding(trial.moveThrough(meddle));
    await trial.expectOnlyIn(target);
    expect((await source.get(late)).metadata.ownerReferences).toBeUndefined();
  });

  it("when the source's namespace is being deleted, so that no Lease can be made", async () => {
    const trial = await begin(['west']);
    await trial.killAfter(/^source DELETE \S+\/machines\//);
    await source.send('DELETE', `/api/v1/namespaces/${trial.fleet.namespace}`);
    await succeeding(trial.move(['--resume']));
    await trial.expectOnlyIn(target);
  });
}
