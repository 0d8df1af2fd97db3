import { CONFIG_MAP, CRD, SECRET, SERVICE, SERVICE_ACCOUNT, WEBHOOK_CONFIGURATIONS } from '../../kube/kinds';
import type { ReferenceRule } from '../rule';
import { CLAIM, INGRESS } from './kubernetes';

export const GATEWAY = 'Gateway.gateway.networking.k8s.io';
export const ROUTES = ['HTTP', 'GRPC', 'TLS', 'TCP'].map((protocol) => `${protocol}Route.gateway.networking.k8s.io`);

const GATEWAY_API: ReferenceRule[] = [
  { from: [GATEWAY], paths: ['spec.gatewayClassName'], to: ['GatewayClass.gateway.networking.k8s.io'] },
  { from: [GATEWAY], paths: ['spec.listeners[].tls.certificateRefs[]'], to: [SECRET] },
  { from: ROUTES, paths: ['spec.parentRefs[]'], to: [GATEWAY] },
  { from: ROUTES, paths: ['spec.rules[].backendRefs[]'], to: [SERVICE] },
];

const CERTIFICATE = 'Certificate.cert-manager.io';
const ISSUER = 'Issuer.cert-manager.io';
const CLUSTER_ISSUER = 'ClusterIssuer.cert-manager.io';
const controller = { namespace: 'cert-manager' };
/** If its earlier Secret is missing, cert-manager makes a new certificate or account. */
const issues = { to: [SECRET], produces: true, ifAbsent: 'misbehaves' } as const;

const CERT_MANAGER: ReferenceRule[] = [
  { from: [CERTIFICATE], paths: ['spec.issuerRef'], to: [ISSUER, CLUSTER_ISSUER] },
  { from: [CERTIFICATE], paths: ['spec.secretName'], ...issues },
  { from: [ISSUER], paths: ['spec.ca.secretName'], to: [SECRET] },
  { from: [CLUSTER_ISSUER], paths: ['spec.ca.secretName'], to: [SECRET], controller },
  { from: [ISSUER], paths: ['spec.acme.privateKeySecretRef'], ...issues },
  { from: [CLUSTER_ISSUER], paths: ['spec.acme.privateKeySecretRef'], ...issues, controller },
  { from: [INGRESS, GATEWAY], paths: ['metadata.annotations["cert-manager.io/issuer"]'], to: [ISSUER] },
  { from: [INGRESS, GATEWAY], paths: ['metadata.annotations["cert-manager.io/cluster-issuer"]'], to: [CLUSTER_ISSUER] },
  {
    from: [...WEBHOOK_CONFIGURATIONS, CRD],
    paths: ['metadata.annotations["cert-manager.io/inject-ca-from"]'],
    to: [CERTIFICATE],
  },
];

export const KUSTOMIZATION = 'Kustomization.kustomize.toolkit.fluxcd.io';
const RELEASE = 'HelmRelease.helm.toolkit.fluxcd.io';
const SOURCES = ['GitRepository', 'OCIRepository', 'Bucket', 'HelmRepository', 'HelmChart'].map(
  (kind) => `${kind}.source.toolkit.fluxcd.io`,
);

const FLUX: ReferenceRule[] = [
  { from: [KUSTOMIZATION, 'HelmChart.source.toolkit.fluxcd.io'], paths: ['spec.sourceRef'], to: SOURCES },
  { from: [RELEASE], paths: ['spec.chart.spec.sourceRef', 'spec.chartRef'], to: SOURCES },
  { from: [KUSTOMIZATION], paths: ['spec.dependsOn[]'], to: [KUSTOMIZATION] },
  { from: [RELEASE], paths: ['spec.dependsOn[]'], to: [RELEASE] },
  { from: [KUSTOMIZATION, RELEASE], paths: ['spec.kubeConfig.secretRef'], to: [SECRET] },
  { from: [KUSTOMIZATION, RELEASE], paths: ['spec.serviceAccountName'], to: [SERVICE_ACCOUNT] },
  { from: [KUSTOMIZATION], paths: ['spec.decryption.secretRef'], to: [SECRET] },
  {
    from: [KUSTOMIZATION, RELEASE],
    paths: ['spec.postBuild.substituteFrom[]', 'spec.valuesFrom[]'],
    to: [CONFIG_MAP, SECRET],
    ifOptional: 'misbehaves',
  },
  { from: SOURCES, paths: ['spec.secretRef'], to: [SECRET] },
];

/** Velero's CSI action fills a claim from the object in these annotations, and fails the claim without it. */
const VELERO: ReferenceRule[] = [
  ['data-upload-name', 'DataUpload.velero.io'],
  ['volume-snapshot-name', 'VolumeSnapshot.snapshot.storage.k8s.io'],
].map(([key, kind = '']) => ({
  from: [CLAIM],
  paths: [`metadata.annotations["velero.io/${key}"]`],
  to: [kind],
  ifAbsent: 'misbehaves',
  mayDangle: true,
}));

export const ADD_ONS: readonly ReferenceRule[] = [...GATEWAY_API, ...CERT_MANAGER, ...FLUX, ...VELERO];
