apiVersion: moveorder/v1
kind: References
name: MAAS
sources:
  - repository: github.com/spectrocloud/cluster-api-provider-maas
    commit: 030afed04585cc209b6ec40fe08f8357d37b3588
controller: { provider: infrastructure-maas, namespace: capmaas-system }
kinds:
  MaasCluster.infrastructure.cluster.x-k8s.io:
    # For LXD hosts, the controller prefers this Secret beside the cluster to its own credentials.
    conventions: [{ name: capmaas-manager-bootstrap-credentials, to: Secret }]
  MaasMachine.infrastructure.cluster.x-k8s.io:
    template: true
