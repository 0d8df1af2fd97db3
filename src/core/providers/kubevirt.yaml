apiVersion: moveorder/v1
kind: References
name: KubeVirt
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-kubevirt
    commit: 0eadfed9e592f570dedef259a0cd23134480853b
controller: { provider: infrastructure-kubevirt, namespace: capk-system }
kinds:
  KubevirtCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.infraClusterSecretRef, to: Secret }
      # The controller owns only the keys that it makes itself.
      - { path: spec.sshKeys.dataSecretName, to: Secret }
    ignore: [spec.sshKeys.configRef] # Written, and never read.
    hosts:
      outcome: The virtual machines and the API server's Service stay here, and the controller in the target makes new ones.
      unless: spec.infraClusterSecretRef
  KubevirtMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.infraClusterSecretRef, to: Secret }
    ignore: [spec.virtualMachineTemplate] # Its names are those of the cluster that runs the virtual machines.
