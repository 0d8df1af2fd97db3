apiVersion: moveorder/v1
kind: References
name: Scaleway
sources:
  - repository: github.com/scaleway/cluster-api-provider-scaleway
    commit: 453691a92b817d67803b488a35c0eb8137e83b95
controller: { provider: infrastructure-scaleway, namespace: caps-system }
kinds:
  ScalewayCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.scalewaySecretName, to: Secret, owner: referrer }
  ScalewayMachine.infrastructure.cluster.x-k8s.io:
    template: true
  ScalewayManagedCluster.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.scalewaySecretName, to: Secret, owner: referrer }
  ScalewayManagedControlPlane.infrastructure.cluster.x-k8s.io:
    # The name of the cluster in Scaleway.
    ignore: [spec.clusterName]
    kubeconfigs: [user-kubeconfig]
  ScalewayManagedMachinePool.infrastructure.cluster.x-k8s.io:
