import { expect, it } from 'vitest';
import { crd, object } from '../../support/builders';
import { annotated, deleting, hazards, KEEP, pods } from './deletingSupport';

const taken = (input, preset = 'helm') => hazards(input, preset, 'takes-data');
const namespace = object('Namespace//shop');
const claim = (spec = {}) => object('PersistentVolumeClaim/shop/data', { spec });
const storageClass = (reclaimPolicy) => object('StorageClass.storage.k8s.io//fast', { reclaimPolicy });

it('says in one note what may go along, and leaves the verdict clear', () => {
  const { findings, verdict } = deleting([namespace, crd('Widget.example.com'), claim()], 'helm');
  expect(findings.map(({ severity, cause }) => `${severity} ${cause}`)).toEqual(Array(3).fill('note takes unseen'));
  expect(verdict).toMatchObject({ status: 'clear', summary: expect.stringContaining('until they are gone') });
  expect(taken([object('Namespace//default')])).toEqual([]);
});

it('finds what is kept in a Namespace, or of a CRD, that goes', () => {
  expect(taken([namespace, ...annotated(KEEP, claim())])).toEqual([
    'error Namespace/shop',
    'error PersistentVolumeClaim/data',
  ]);
  expect(taken([namespace, ...annotated(KEEP, claim())], 'tilt')).toEqual(['note PersistentVolumeClaim/data']);
  const kept = annotated({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }, object('Widget.example.com/shop/a'));
  expect(taken([crd('Widget.example.com'), ...kept], 'flux')).toEqual([
    'error CustomResourceDefinition/widgets.example.com',
    'error Widget/a',
  ]);
});

it('does not take a leftover hook, or what was never applied, for something kept', () => {
  expect(taken([namespace, ...annotated({ 'helm.sh/hook': 'pre-install' }, object('ConfigMap/shop/a'))])).toEqual([
    'note Namespace/shop',
  ]);
  const local = annotated({ 'config.kubernetes.io/local-config': 'true' }, object('ConfigMap/shop/a'));
  expect(taken([namespace, ...local], 'kustomize')).toEqual(['note Namespace/shop']);
});

it("does not take a tool's own inventory or settings for something kept", () => {
  const inventory = object('ResourceGroup.kpt.dev/shop/inventory');
  const labelled = object('ConfigMap/shop/inventory', { labels: { 'cli-utils.sigs.k8s.io/inventory-id': 'a' } });
  for (const own of [inventory, labelled, object('Kptfile.kpt.dev/shop/shop')])
    expect(taken([namespace, own], 'cli-utils')).toEqual(['note Namespace/shop']);
  expect(taken([namespace, object('Config.kapp.k14s.io/shop/rules')], 'kapp')).toEqual(['note Namespace/shop']);
});

it.each([
  ['argocd', { 'helm.sh/hook-delete-policy': 'hook-succeeded' }],
  ['helm', { 'config.kubernetes.io/local-config': 'true' }],
])('finds what %s keeps, in spite of an annotation that means nothing there', (preset, stray) => {
  expect(taken([namespace, ...annotated({ ...KEEP, ...stray }, object('Secret/shop/keys'))], preset)).toEqual([
    'error Namespace/shop',
    'error Secret/keys',
  ]);
});

it("warns of a StatefulSet's claims, unless they are meant to go or their volumes stay", () => {
  const set = (spec = {}) =>
    object('StatefulSet.apps/shop/db', {
      spec: { volumeClaimTemplates: [{ spec: { storageClassName: 'fast' } }], ...spec },
    });
  expect(taken([set()])).toEqual([]);
  expect(taken([namespace, set()])).toEqual(['warning Namespace/shop', 'warning StatefulSet/db']);
  expect(taken([namespace, set(), storageClass('Retain')])).toEqual(['note Namespace/shop']);
  expect(taken([namespace, set({ persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' } })])).toEqual([
    'note Namespace/shop',
  ]);
});

it("reads a claim's reclaim policy from its volume, or else from its class", () => {
  const volume = (persistentVolumeReclaimPolicy) =>
    object('PersistentVolume//disk', { spec: { persistentVolumeReclaimPolicy } });
  const [ofClass, bound] = [
    claim({ storageClassName: 'fast' }),
    claim({ storageClassName: 'fast', volumeName: 'disk' }),
  ];
  expect(taken([ofClass, storageClass()])).toEqual(['warning PersistentVolumeClaim/data']);
  expect(taken([ofClass, storageClass('Retain')])).toEqual([]);
  expect(taken([bound, storageClass('Retain'), volume('Delete')])).toEqual(['warning PersistentVolumeClaim/data']);
  expect(taken([bound, storageClass(), volume()])).toEqual([]);
});

it('finds a claim that a kept workload uses', () => {
  const user = object('Deployment.apps/shop/web', {
    spec: pods('web', { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] }),
  });
  expect(taken([claim(), ...annotated(KEEP, user)])).toEqual([
    'error Deployment/web',
    'error PersistentVolumeClaim/data',
  ]);
});

it("keeps every CRD of a file in a chart's crds folder", () => {
  const definition = (kind) =>
    `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: ${kind}s.example.com}\n`;
  const text = `---\n# Source: shop/crds/all.yaml\n---\n${definition('a')}---\n${definition('b')}---\n# Source: shop/templates/c.yaml\n${definition('c')}`;
  expect(taken(text)).toEqual(['note CustomResourceDefinition/cs.example.com']);
});

it('is not clear where nothing is deleted, an object is defined twice, or a part is unread', () => {
  expect(deleting(annotated(KEEP, namespace), 'helm').verdict).toMatchObject({
    status: 'unknown',
    summary: expect.stringContaining('Nothing would be deleted'),
  });
  expect(hazards([claim(), claim({ volumeName: 'disk' })], 'helm', 'duplicate')).toEqual([
    'error PersistentVolumeClaim/data',
  ]);
  expect(deleting(`${JSON.stringify(namespace)}\n---\na: [`, 'helm').verdict.status).toBe('unknown');
});

it('warns where the tool deletes its own Namespace', () => {
  const [flux, argo] = [object('Namespace//flux-system'), object('Namespace//argocd')];
  expect(taken([flux, argo], 'flux')).toEqual(['warning Namespace/flux-system', 'note Namespace/argocd']);
  expect(taken([flux, argo], 'argocd')).toEqual(['warning Namespace/argocd', 'note Namespace/flux-system']);
  expect(taken([flux], 'kustomize')).toEqual(['note Namespace/flux-system']);
});

it('says that a database takes its claims along', () => {
  expect(taken([object('Cluster.postgresql.cnpg.io/shop/orders')], 'flux')).toEqual(['note Cluster/orders']);
});
