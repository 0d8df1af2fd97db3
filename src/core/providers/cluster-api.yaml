apiVersion: moveorder/v1
kind: References
name: Cluster API and kubeadm
sources:
  - repository: github.com/kubernetes-sigs/cluster-api
    commit: ae7ff047db499ac3858ade268ba38db8c9f128bb
# The references of these kinds are rows of graph/table/clusterApi.ts.
kinds:
  Cluster.cluster.x-k8s.io:
  ClusterClass.cluster.x-k8s.io:
    ignore: [spec.variables]
  Machine.cluster.x-k8s.io:
  MachineDeployment.cluster.x-k8s.io:
  MachineDrainRule.cluster.x-k8s.io:
  MachineHealthCheck.cluster.x-k8s.io:
  MachinePool.cluster.x-k8s.io:
  MachineSet.cluster.x-k8s.io:
  ClusterResourceSet.addons.cluster.x-k8s.io:
  ClusterResourceSetBinding.addons.cluster.x-k8s.io:
  IPAddress.ipam.cluster.x-k8s.io:
  IPAddressClaim.ipam.cluster.x-k8s.io:
  KubeadmConfig.bootstrap.cluster.x-k8s.io:
    template: true
  KubeadmControlPlane.controlplane.cluster.x-k8s.io:
    template: true
