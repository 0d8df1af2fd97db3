apiVersion: moveorder/v1
kind: References
name: Metal3 IPAM
sources:
  - repository: github.com/metal3-io/ip-address-manager
    commit: 1f5fa681d22a4059661ecdf8cbbf5063fc84279a
controller: { provider: ipam-metal3, namespace: metal3-ipam-system }
kinds:
  IPPool.ipam.metal3.io:
    references:
      - { path: spec.clusterName, to: Cluster.cluster.x-k8s.io, owner: target }
  IPClaim.ipam.metal3.io:
    references:
      - { path: spec.pool, to: IPPool.ipam.metal3.io }
  IPAddress.ipam.metal3.io:
    references:
      - { path: spec.pool, to: IPPool.ipam.metal3.io, owner: target }
      - { path: spec.claim, to: IPClaim.ipam.metal3.io, owner: target }
