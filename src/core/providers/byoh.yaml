apiVersion: moveorder/v1
kind: References
name: Bring Your Own Host
sources:
  - repository: github.com/vmware-tanzu/cluster-api-provider-bringyourownhost
    commit: df816565ea13e7bfa356883a7914090a646ae77f
controller: { provider: infrastructure-byoh, namespace: byoh-system }
kinds:
  ByoCluster.infrastructure.cluster.x-k8s.io:
    template: true
  ByoMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.installerRef, to: K8sInstallerConfigTemplate.infrastructure.cluster.x-k8s.io }
    picksFrom: [{ to: ByoHost.infrastructure.cluster.x-k8s.io }]
    faults:
      - ifSet: spec.providerID
        since: v0.3.0
        outcome: A running machine arrives without its ByoHost, which only the host's own agent may create in the target.
        advice: Build a new Cluster from the target, with hosts whose agents are registered there.
  ByoHost.infrastructure.cluster.x-k8s.io:
    references:
      - { path: [spec.bootstrapSecret, spec.installationSecret], to: Secret }
    guarded: Point the host's agent at the target, where it registers the host again. A webhook refuses a ByoHost that an admin labels or copies.
  K8sInstallerConfig.infrastructure.cluster.x-k8s.io:
    template: true
  BootstrapKubeconfig.infrastructure.cluster.x-k8s.io:
