apiVersion: moveorder/v1
kind: References
name: vSphere
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-vsphere
    commit: 111a1ba9bc520513125324c90aa3a8b80321fc13
controller: { provider: infrastructure-vsphere, namespace: capv-system }
kinds:
  VSphereCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.identityRef, when: { kind: Secret }, to: Secret, owner: referrer }
      - path: spec.identityRef
        when: { kind: VSphereClusterIdentity }
        to: VSphereClusterIdentity.infrastructure.cluster.x-k8s.io
    # The control plane is spread over these zones.
    picksFrom:
      - to: VSphereDeploymentZone.infrastructure.cluster.x-k8s.io
        selector: spec.failureDomainSelector
        sharing: { own: spec.server, theirs: spec.server }
  VSphereClusterIdentity.infrastructure.cluster.x-k8s.io:
    scope: cluster
    usableFrom: { selector: spec.allowedNamespaces.selector }
    references:
      - { path: spec.secretName, to: Secret, namespace: controller, owner: referrer }
  VSphereDeploymentZone.infrastructure.cluster.x-k8s.io:
    scope: cluster
    references:
      - { path: spec.failureDomain, to: VSphereFailureDomain.infrastructure.cluster.x-k8s.io, owner: referrer }
  VSphereFailureDomain.infrastructure.cluster.x-k8s.io:
    scope: cluster
    references:
      # The pool is looked up beside each machine, so it has no single namespace.
      - path: spec.topology.networkConfigurations[].addressesFromPools[]
        to: [InClusterIPPool.ipam.cluster.x-k8s.io, GlobalInClusterIPPool.ipam.cluster.x-k8s.io]
        mayDangle: true
  VSphereMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - path: spec.network.devices[].addressesFromPools[]
        to: [InClusterIPPool.ipam.cluster.x-k8s.io, GlobalInClusterIPPool.ipam.cluster.x-k8s.io]
      # Cluster API copies this to the Machine.
      - { path: spec.failureDomain, to: VSphereDeploymentZone.infrastructure.cluster.x-k8s.io }
  VSphereVM.infrastructure.cluster.x-k8s.io:
    references:
      - path: spec.network.devices[].addressesFromPools[]
        to: [InClusterIPPool.ipam.cluster.x-k8s.io, GlobalInClusterIPPool.ipam.cluster.x-k8s.io]
      - { path: spec.bootstrapRef, to: Secret }

  # The controller reads the zone from the Machine.
  Machine.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.failureDomain
        to: VSphereDeploymentZone.infrastructure.cluster.x-k8s.io
        onlyWith: VSphereMachine.infrastructure.cluster.x-k8s.io
  MachineSet.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.template.spec.failureDomain
        to: VSphereDeploymentZone.infrastructure.cluster.x-k8s.io
        onlyWith: VSphereMachine.infrastructure.cluster.x-k8s.io
  MachineDeployment.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.template.spec.failureDomain
        to: VSphereDeploymentZone.infrastructure.cluster.x-k8s.io
        onlyWith: VSphereMachine.infrastructure.cluster.x-k8s.io
  MachinePool.cluster.x-k8s.io:
    partial: true
    references:
      - path: ["spec.failureDomains[]", spec.template.spec.failureDomain]
        to: VSphereDeploymentZone.infrastructure.cluster.x-k8s.io
        onlyWith: VSphereMachine.infrastructure.cluster.x-k8s.io
  Cluster.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.topology.workers.machineDeployments[].failureDomain
        to: VSphereDeploymentZone.infrastructure.cluster.x-k8s.io
        onlyWith: VSphereCluster.infrastructure.cluster.x-k8s.io
  ClusterClass.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.workers.machineDeployments[].failureDomain
        to: VSphereDeploymentZone.infrastructure.cluster.x-k8s.io
        onlyWith: VSphereCluster.infrastructure.cluster.x-k8s.io

  # Supervisor mode.
  VSphereCluster.vmware.infrastructure.cluster.x-k8s.io:
    template: true
  VSphereMachine.vmware.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      # The Supervisor supplies these to the namespace, so manifests rarely hold them.
      - { path: spec.className, to: VirtualMachineClass.vmoperator.vmware.com, mayDangle: true }
      - { path: spec.imageName, to: VirtualMachineImage.vmoperator.vmware.com, mayDangle: true }
      - { path: [spec.storageClass, "spec.volumes[].storageClass"], to: StorageClass.storage.k8s.io, mayDangle: true }
      - path:
          - spec.network.interfaces.primary.network
          - spec.network.interfaces.primary.networkRef
          - spec.network.interfaces.secondary[].network
          - spec.network.interfaces.secondary[].networkRef
          - spec.policies[]
        mayDangle: true
  ProviderServiceAccount.vmware.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.ref, to: VSphereCluster.vmware.infrastructure.cluster.x-k8s.io }
    ignore: [spec.targetSecretName]
    recreates:
      - { kind: ServiceAccount, name: "{name}" }
      - { kind: Role.rbac.authorization.k8s.io, name: "{name}" }
      - { kind: RoleBinding.rbac.authorization.k8s.io, name: "{name}" }
