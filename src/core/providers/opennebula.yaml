apiVersion: moveorder/v1
kind: References
name: OpenNebula
sources:
  - repository: github.com/OpenNebula/cluster-api-provider-opennebula
    commit: b0d7bc1db35d54133d53e5a8ece25a56af4571c4
controller: { provider: infrastructure-opennebula, namespace: capone-system }
kinds:
  ONECluster.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.secretName, to: Secret, owner: referrer }
    faults:
      - ifSet: status.ready
        until: v0.1.4
        outcome: The controller in the target never marks the cluster as ready, since it does so only on making the virtual router.
  ONEMachine.infrastructure.cluster.x-k8s.io:
    template: true
