apiVersion: moveorder/v1
kind: References
name: Oracle Cloud Infrastructure
sources:
  - repository: github.com/oracle/cluster-api-provider-oci
    commit: f917d3c5c587e40990359f5f4deec581eb0b5c62
controller: { provider: infrastructure-oci, namespace: cluster-api-provider-oci-system }
kinds:
  OCICluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.identityRef, to: OCIClusterIdentity.infrastructure.cluster.x-k8s.io }
      - { path: spec.clientOverrides.certOverride, to: Secret }
    faults:
      - ifSet: status.ready
        unless: spec.ociResourceIdentifier
        until: v0.3.0
        inSource: true
        outcome: The cloud's resources are tagged with the OCICluster's uid, which changes, so the target does not know them for its own.
        advice: Give the target v0.3.0 or later, and let the OCICluster arrive with its old uid in spec.ociResourceIdentifier.
  OCIManagedCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.identityRef, to: OCIClusterIdentity.infrastructure.cluster.x-k8s.io }
      - { path: spec.hostUrl.certOverride, to: Secret }
  OCIClusterIdentity.infrastructure.cluster.x-k8s.io:
    usableFrom: { selector: spec.allowedNamespaces.selector, list: spec.allowedNamespaces.list }
    references:
      - { path: spec.principalSecret, to: Secret, onlyIf: { spec.type: UserPrincipal } }
    # Keeps the field from being taken for a reference with the other types.
    ignore: [spec.principalSecret]
  OCIMachine.infrastructure.cluster.x-k8s.io:
    template: true
  OCIMachinePool.infrastructure.cluster.x-k8s.io:
    gates: [{ name: MachinePool, onByDefault: true }]
  OCIMachinePoolMachine.infrastructure.cluster.x-k8s.io:
    gates: [{ name: MachinePool, onByDefault: true }]
  OCIManagedControlPlane.infrastructure.cluster.x-k8s.io:
    template: true
  OCIManagedMachinePool.infrastructure.cluster.x-k8s.io:
    template: true
    gates: [{ name: MachinePool, onByDefault: true }]
  OCIVirtualMachinePool.infrastructure.cluster.x-k8s.io:
    gates: [{ name: MachinePool, onByDefault: true }]
