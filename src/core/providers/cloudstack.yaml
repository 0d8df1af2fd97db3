apiVersion: moveorder/v1
kind: References
name: Apache CloudStack
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-cloudstack
    commit: 4ad583a24bda99f6e9d6472c2dfc42d6bc852d34
controller: { provider: infrastructure-cloudstack, namespace: capc-system }
kinds:
  CloudStackCluster.infrastructure.cluster.x-k8s.io:
    references:
      - { path: "spec.failureDomains[].acsEndpoint", to: Secret }
    # Only v1beta1 has identityRef, and nothing reads it.
    ignore: [spec.identityRef]
    # It tunes the client's caches.
    conventions: [{ name: capc-client-config, to: ConfigMap, inNamespace: capc-system, optional: true }]
  CloudStackFailureDomain.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.acsEndpoint, to: Secret }
  CloudStackMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - path: [spec.cloudstackAffinityRef, spec.cloudstackaffinityref]
        to: CloudStackAffinityGroup.infrastructure.cluster.x-k8s.io
        mayDangle: true
    # A CloudStackFailureDomain is named by a hash of failureDomainName and the cluster's name.
    ignore: [spec.identityRef, spec.failureDomainName]
  CloudStackAffinityGroup.infrastructure.cluster.x-k8s.io:
    ignore: [spec.failureDomainName]
  CloudStackIsolatedNetwork.infrastructure.cluster.x-k8s.io:
    ignore: [spec.failureDomainName]
  CloudStackMachineStateChecker.infrastructure.cluster.x-k8s.io:
  CloudStackZone.infrastructure.cluster.x-k8s.io:
