// What Cluster API's webhooks do to a spec on the way from v1beta1 to v1beta2, from its conversion.go files at v1.14.

/** What becomes of a value. A `reference` keeps the group of its apiVersion, and a `template` reference all of it. */
export type ValueForm = 'removed' | 'seconds' | 'arguments' | 'quantity' | 'reference' | 'template' | 'same';

/** The paths are v1beta1's, so the changes inside a field come before that field's own move. */
export interface FieldChange {
  /** The path to the mappings that hold the field. */
  within: string;
  from: string;
  to: string;
  form: ValueForm;
}

const change = (form: ValueForm, from: string, to = from): FieldChange => ({ within: '', from, to, form });
const moved = (from: string, to: string): FieldChange => change('same', from, to);
const removed = (...paths: string[]): FieldChange[] => paths.map((path) => change('removed', path));
const within = (root: string, ...changes: (FieldChange | FieldChange[])[]): FieldChange[] =>
  changes.flat().map((one) => ({ ...one, within: one.within ? `${root}.${one.within}` : root }));

const deletion = (root = 'deletion'): FieldChange[] =>
  ['nodeDrainTimeout', 'nodeVolumeDetachTimeout', 'nodeDeletionTimeout'].map((key) =>
    change('seconds', key, `${root}.${key}Seconds`),
  );

const MACHINE = [change('reference', 'infrastructureRef'), change('reference', 'bootstrap.configRef'), ...deletion()];
const NAMING = moved('machineNamingStrategy', 'machineNaming');
const MIN_READY = moved('minReadySeconds', 'template.spec.minReadySeconds');

const CHECKS = [
  ...['unhealthyConditions[]', 'unhealthyMachineConditions[]'].flatMap((list) =>
    within(list, change('seconds', 'timeout', 'timeoutSeconds')),
  ),
  moved('unhealthyConditions', 'checks.unhealthyNodeConditions'),
  moved('unhealthyMachineConditions', 'checks.unhealthyMachineConditions'),
  change('seconds', 'nodeStartupTimeout', 'checks.nodeStartupTimeoutSeconds'),
  moved('maxUnhealthy', 'remediation.triggerIf.unhealthyLessThanOrEqualTo'),
  moved('unhealthyRange', 'remediation.triggerIf.unhealthyInRange'),
  change('template', 'remediationTemplate', 'remediation.templateRef'),
];
const HEALTH_CHECK = [
  ...within('machineHealthCheck', CHECKS, moved('enable', 'enabled')),
  moved('machineHealthCheck', 'healthCheck'),
];

const strategy = (remediation: string): FieldChange[] => [
  moved('strategy.rollingUpdate.deletePolicy', 'deletion.order'),
  moved('strategy.remediation.maxInFlight', `${remediation}.maxInFlight`),
  moved('strategy', 'rollout.strategy'),
];
const WORKERS = [...deletion(), ...HEALTH_CHECK, ...strategy('healthCheck.remediation')];

const VARIABLES = within('variables[]', removed('definitionFrom'));
const OVERRIDES = within('variables.overrides[]', removed('definitionFrom'));

const CLASS_NAMING = moved('namingStrategy', 'naming');
const WORKER_TEMPLATES = [
  change('template', 'template.bootstrap.ref', 'bootstrap.templateRef'),
  change('template', 'template.infrastructure.ref', 'infrastructure.templateRef'),
  moved('template.metadata', 'metadata'),
  CLASS_NAMING,
];

const COMPONENTS = ['apiServer', 'controllerManager', 'scheduler', 'etcd.local'];

const KUBEADM = [
  ...removed('useExperimentalRetryJoin'),
  ...['cluster', 'init', 'join'].flatMap((name) => within(`${name}Configuration`, removed('apiVersion', 'kind'))),
  ...within(
    'clusterConfiguration',
    removed('networking', 'kubernetesVersion', 'clusterName'),
    COMPONENTS.flatMap((name) =>
      within(
        name,
        change('arguments', 'extraArgs'),
        within('extraEnvs[]', change('quantity', 'valueFrom.resourceFieldRef.divisor')),
      ),
    ),
  ),
  ...['init', 'join'].map((name) => change('arguments', `${name}Configuration.nodeRegistration.kubeletExtraArgs`)),
  ...within('initConfiguration.bootstrapTokens[]', change('seconds', 'ttl', 'ttlSeconds')),
  change(
    'seconds',
    'clusterConfiguration.apiServer.timeoutForControlPlane',
    'initConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds',
  ),
  ...within('joinConfiguration', change('seconds', 'discovery.timeout', 'timeouts.tlsBootstrapSeconds')),
];

const CONTROL_PLANE = [
  ...within('kubeadmConfigSpec', KUBEADM),
  ...within(
    'machineTemplate',
    change('reference', 'infrastructureRef', 'spec.infrastructureRef'),
    moved('readinessGates', 'spec.readinessGates'),
    moved('taints', 'spec.taints'),
    deletion('spec.deletion'),
  ),
  ...within(
    'remediationStrategy',
    ['retryPeriod', 'minHealthyPeriod'].map((key) => change('seconds', key, `${key}Seconds`)),
  ),
  moved('remediationStrategy', 'remediation'),
  moved('rolloutBefore', 'rollout.before'),
  moved('rolloutAfter', 'rollout.after'),
  moved('rolloutStrategy', 'rollout.strategy'),
  NAMING,
];

/** By `Kind.group`. A kind without changes has the same spec in both versions. */
export const CHANGES: ReadonlyMap<string, readonly FieldChange[]> = new Map(
  Object.entries({
    'Cluster.cluster.x-k8s.io': [
      change('reference', 'infrastructureRef'),
      change('reference', 'controlPlaneRef'),
      ...within(
        'topology',
        moved('class', 'classRef.name'),
        moved('classNamespace', 'classRef.namespace'),
        removed('rolloutAfter'),
        VARIABLES,
        within('controlPlane', deletion(), HEALTH_CHECK, OVERRIDES),
        within('workers.machineDeployments[]', WORKERS, OVERRIDES),
        within('workers.machinePools[]', deletion(), OVERRIDES),
      ),
    ],
    'ClusterClass.cluster.x-k8s.io': [
      change('template', 'infrastructure.ref', 'infrastructure.templateRef'),
      moved('infrastructureNamingStrategy', 'infrastructure.naming'),
      ...within(
        'controlPlane',
        change('template', 'ref', 'templateRef'),
        change('template', 'machineInfrastructure.ref', 'machineInfrastructure.templateRef'),
        CLASS_NAMING,
        deletion(),
        HEALTH_CHECK,
      ),
      ...within('workers.machineDeployments[]', WORKER_TEMPLATES, WORKERS),
      ...within('workers.machinePools[]', WORKER_TEMPLATES, deletion()),
      ...within('variables[]', moved('metadata', 'deprecatedV1Beta1Metadata')),
      ...within(
        'patches[].external',
        moved('generateExtension', 'generatePatchesExtension'),
        moved('validateExtension', 'validateTopologyExtension'),
      ),
    ],
    'Machine.cluster.x-k8s.io': MACHINE,
    'MachineSet.cluster.x-k8s.io': [
      ...within('template.spec', MACHINE),
      moved('deletePolicy', 'deletion.order'),
      MIN_READY,
      NAMING,
    ],
    'MachineDeployment.cluster.x-k8s.io': [
      ...within('template.spec', MACHINE),
      ...removed('progressDeadlineSeconds', 'revisionHistoryLimit'),
      ...strategy('remediation'),
      moved('rolloutAfter', 'rollout.after'),
      MIN_READY,
      NAMING,
    ],
    'MachinePool.cluster.x-k8s.io': [...within('template.spec', MACHINE), MIN_READY],
    'MachineHealthCheck.cluster.x-k8s.io': CHECKS,
    'MachineDrainRule.cluster.x-k8s.io': [],
    'ClusterResourceSet.addons.cluster.x-k8s.io': [],
    'ClusterResourceSetBinding.addons.cluster.x-k8s.io': [],
    'IPAddress.ipam.cluster.x-k8s.io': [],
    'IPAddressClaim.ipam.cluster.x-k8s.io': [],
    'KubeadmConfig.bootstrap.cluster.x-k8s.io': KUBEADM,
    'KubeadmConfigTemplate.bootstrap.cluster.x-k8s.io': within('template.spec', KUBEADM),
    'KubeadmControlPlane.controlplane.cluster.x-k8s.io': CONTROL_PLANE,
    'KubeadmControlPlaneTemplate.controlplane.cluster.x-k8s.io': within('template.spec', CONTROL_PLANE),
  }),
);
