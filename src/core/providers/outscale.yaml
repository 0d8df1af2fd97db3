apiVersion: moveorder/v1
kind: References
name: Outscale
sources:
  - repository: github.com/outscale/cluster-api-provider-outscale
    commit: 503aa57e4a8ecf360ca8dc234cbfaeb119ca37dc
controller: { provider: infrastructure-outscale, namespace: cluster-api-provider-outscale-system }
kinds:
  OscCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: [spec.credentials.fromSecret, spec.network.netPeering.managementCredentials.fromSecret], to: Secret }
    statusOnly:
      # Without this label the controller finds cloud resources by the Cluster's uid, which a move changes.
      - path: status.resources.net
        unless: metadata.labels["outscale.com/clusterUID"]
        outcome: The controller in the target does not find the cluster's network and machines, and creates them again.
  OscMachine.infrastructure.cluster.x-k8s.io:
    template: true
    faults:
      - ifSet: status.vmState
        until: v0.4.0
        outcome: The controller in the target looks for the VM by a name with the Machine's uid in it, which changes, and creates a second VM.
