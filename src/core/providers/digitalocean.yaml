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
    faults:
      - ifSet: [status.network.apiServerLoadbalancersRef.resourceId, spec.network.apiServerLoadbalancers.resourceId]
        since: v0.4.2
        severity: warning
        outcome: The load balancer picks droplets by a tag with the Cluster's uid in it, which changes, so it misses each control plane machine that the target makes.
        advice: Before a control plane machine is replaced, put the Cluster's new uid in the tag of the load balancer and of its droplets.
  DOMachine.infrastructure.cluster.x-k8s.io:
    template: true
