apiVersion: moveorder/v1
kind: References
name: Vultr
sources:
  - repository: github.com/vultr/cluster-api-provider-vultr
    commit: 134a38551f7c6695e1f95fded684d2c281a498a9
controller: { provider: infrastructure-vultr-vultr, namespace: capvultr-system }
kinds:
  VultrCluster.infrastructure.cluster.x-k8s.io:
    template: true
    statusOnly:
      - path: status.network.apiServerLoadbalancersRef.resourceId
        unless: spec.network.apiServerLoadbalancers.id
        outcome: The controller in the target creates a second load balancer for the API server.
  VultrMachine.infrastructure.cluster.x-k8s.io:
    template: true
