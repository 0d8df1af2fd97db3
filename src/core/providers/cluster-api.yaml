apiVersion: moveorder/v1
kind: References
name: Cluster API and kubeadm
sources:
  - repository: github.com/kubernetes-sigs/cluster-api
    commit: ae7ff047db499ac3858ade268ba38db8c9f128bb
# The references that every provider's contract has are rows of graph/table/clusterApi.ts.
kinds:
  Cluster.cluster.x-k8s.io:
    gates: [{ name: ClusterTopology, provider: cluster-api, ifSet: spec.topology }]
  ClusterClass.cluster.x-k8s.io:
    ignore: [spec.variables]
    gates: [{ name: ClusterTopology, provider: cluster-api }]
  Machine.cluster.x-k8s.io:
    gates: [{ name: MachineTaintPropagation, provider: cluster-api, ifSet: "spec.taints[]" }]
  MachineDeployment.cluster.x-k8s.io:
    gates: [{ name: MachineTaintPropagation, provider: cluster-api, ifSet: "spec.template.spec.taints[]" }]
  MachineDrainRule.cluster.x-k8s.io:
  MachineHealthCheck.cluster.x-k8s.io:
  MachinePool.cluster.x-k8s.io:
    gates:
      - { name: MachinePool, provider: cluster-api, onByDefault: true }
      - { name: MachineTaintPropagation, provider: cluster-api, ifSet: "spec.template.spec.taints[]" }
  MachineSet.cluster.x-k8s.io:
    gates: [{ name: MachineTaintPropagation, provider: cluster-api, ifSet: "spec.template.spec.taints[]" }]
  # Only earlier releases have this gate.
  ClusterResourceSet.addons.cluster.x-k8s.io:
    gates: [{ name: ClusterResourceSet, provider: cluster-api, onByDefault: true }]
  ClusterResourceSetBinding.addons.cluster.x-k8s.io:
    gates: [{ name: ClusterResourceSet, provider: cluster-api, onByDefault: true }]
  IPAddress.ipam.cluster.x-k8s.io:
  IPAddressClaim.ipam.cluster.x-k8s.io:
  KubeadmConfig.bootstrap.cluster.x-k8s.io:
    template: true
    references:
      - { path: ["spec.files[].contentFrom.secret", "spec.users[].passwdFrom.secret"], to: Secret }
    gates: [{ name: KubeadmBootstrapFormatIgnition, provider: bootstrap-kubeadm, ifSet: spec.ignition }]
    # A pool's bootstrap token is rotated.
    rewrites: [{ path: spec.joinConfiguration.discovery, ownedBy: MachinePool.cluster.x-k8s.io }]
  KubeadmControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.kubeadmConfigSpec.files[].contentFrom.secret
          - spec.kubeadmConfigSpec.users[].passwdFrom.secret
        to: Secret
    needsCa: true
    gates:
      - name: KubeadmBootstrapFormatIgnition
        provider: control-plane-kubeadm
        ifSet: spec.kubeadmConfigSpec.ignition
  KubeadmControlPlaneTemplate.controlplane.cluster.x-k8s.io:
    gates: [{ name: ClusterTopology, provider: control-plane-kubeadm }]
  Secret:
    partial: true
    rewrites:
      # A pool's bootstrap data holds its token.
      - { path: data, ownedBy: MachinePool.cluster.x-k8s.io }
      - { path: data, name: "*-kubeconfig", ownedBy: Cluster.cluster.x-k8s.io }
