apiVersion: moveorder/v1
kind: References
name: In-cluster IPAM
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-ipam-provider-in-cluster
    commit: bc27dd724e20a0543f441d55183778a73db26294
controller: { provider: ipam-in-cluster, namespace: capi-ipam-in-cluster-system }
kinds:
  GlobalInClusterIPPool.ipam.cluster.x-k8s.io:
    scope: cluster
    crd: move-hierarchy
  GlobalInClusterPrefixPool.ipam.cluster.x-k8s.io:
    scope: cluster
    crd: move-hierarchy
  InClusterIPPool.ipam.cluster.x-k8s.io:
    crd: move-hierarchy
  InClusterPrefixPool.ipam.cluster.x-k8s.io:
    crd: move-hierarchy
