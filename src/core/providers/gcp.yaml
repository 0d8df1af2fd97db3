apiVersion: moveorder/v1
kind: References
name: Google Cloud
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-gcp
    commit: 5e0bb3b249cab59aa2720f03094a172fd153666b
controller: { provider: infrastructure-gcp, namespace: capg-system }
kinds:
  GCPCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.credentialsRef, to: Secret }
  GCPMachine.infrastructure.cluster.x-k8s.io:
    template: true
  GCPMachinePool.infrastructure.cluster.x-k8s.io:
    gates: [{ name: MachinePool, onByDefault: true }]
  GCPManagedCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.credentialsRef, to: Secret }
    gates: [{ name: GKE }]
  GCPManagedControlPlane.infrastructure.cluster.x-k8s.io:
    template: true
    # The name of the cluster in GKE.
    ignore: [spec.clusterName]
    gates: [{ name: GKE }]
    kubeconfigs: [user-kubeconfig]
    faults:
      - ifSet: status.ready
        unless: status.initialized
        until: v1.4.0
        inSource: true
        moveOnly: true
        outcome: The control plane never says that it is initialized, so clusterctl refuses the move however long you wait.
  GCPManagedMachinePool.infrastructure.cluster.x-k8s.io:
    template: true
    gates: [{ name: GKE }]
  GKEConfig.bootstrap.cluster.x-k8s.io:
    template: true
    gates: [{ name: GKE }]
