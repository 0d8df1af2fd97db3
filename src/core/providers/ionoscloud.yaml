apiVersion: moveorder/v1
kind: References
name: IONOS Cloud
sources:
  - repository: github.com/ionos-cloud/cluster-api-provider-ionoscloud
    commit: de375f0481a37b079527b396009c86ba517f5ebe
controller: { provider: infrastructure-ionoscloud-ionoscloud, namespace: capic-system }
kinds:
  IonosCloudCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.credentialsRef, to: Secret, owner: referrer }
    ignore: [spec.loadBalancerProviderRef] # No controller looks it up.
  IonosCloudMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.ipv4PoolRef
          - spec.ipv6PoolRef
          - spec.additionalNetworks[].ipv4PoolRef
          - spec.additionalNetworks[].ipv6PoolRef
        to: [InClusterIPPool.ipam.cluster.x-k8s.io, GlobalInClusterIPPool.ipam.cluster.x-k8s.io]
