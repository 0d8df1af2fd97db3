import fc from 'fast-check';
import { live } from './builders';

const KINDS = [
  'Secret',
  'ConfigMap',
  'Pod',
  'LimitRange',
  'Cluster.cluster.x-k8s.io',
  'Machine.cluster.x-k8s.io',
  'Cluster.db.io',
];
const NAMES = ['a', 'b', 'a-ca', 'b-sa'];
const WAVE = 'argocd.argoproj.io/sync-wave';

const id = fc.oneof(
  {
    weight: 12,
    arbitrary: fc
      .tuple(fc.constantFrom(...KINDS), fc.constantFrom('ns', 'ns', 'far'), fc.constantFrom(...NAMES))
      .map((parts) => parts.join('/')),
  },
  { weight: 1, arbitrary: fc.constantFrom('Namespace//ns', 'Namespace//far') },
);

const draft = fc.record({
  id,
  owners: fc.array(fc.oneof(fc.constant(0), fc.nat(20)), { maxLength: 2 }),
  labels: fc.constantFrom(
    undefined,
    { tier: 'web' },
    { 'clusterctl.cluster.x-k8s.io/move': '' },
    { 'clusterctl.cluster.x-k8s.io/move-hierarchy': '' },
  ),
  annotations: fc.constantFrom(
    undefined,
    undefined,
    { [WAVE]: '-1' },
    { [WAVE]: '1' },
    { 'helm.sh/hook': 'pre-install,post-install' },
    { 'helm.sh/hook': 'test' },
  ),
});

const ROOT = { id: 'Cluster.cluster.x-k8s.io/ns/root', owners: [] };

/** A small dump with namesakes, soft owners, hooks and waves. A tangled one has cycles and absent owners too. */
export const dump = ({ tangled }) =>
  fc.uniqueArray(draft, { minLength: 4, maxLength: 17, size: 'max', selector: (one) => one.id }).map((drafts) =>
    [ROOT, ...drafts].map(({ id, owners, ...fields }, index, all) => {
      const ownerAt = (at) => live(all[at % (tangled ? all.length + 1 : index)]?.id ?? 'Secret/ns/gone');
      return live(id, { ...fields, owners: owners.map(ownerAt) });
    }),
  );
