apiVersion: moveorder/v1
kind: References
name: DigitalOcean
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-digitalocean
    commit: d5a8016b3cf96bb5016e9b25e5cd1be5f5426de4
controller: { provider: infrastructure-digitalocean, namespace: capdo-system }
kinds:
  DOCluster.infrastructure.cluster.x-k8s.io:
    template: true
    statusOnly:
      - path: status.network.apiServerLoadbalancersRef.resourceId
        unless: spec.network.apiServerLoadbalancers.resourceId
        outcome: The controller in the target creates a second load balancer for the API server.
  DOMachine.infrastructure.cluster.x-k8s.io:
    template: true
