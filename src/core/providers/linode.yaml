apiVersion: moveorder/v1
kind: References
name: Linode
sources:
  - repository: github.com/linode/cluster-api-provider-linode
    commit: 9d6f396142b53960b636be455172d7d698fa4f80
controller: { provider: infrastructure-linode-linode, namespace: capl-system }
kinds:
  LinodeCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - {
          path: [spec.credentialsRef, spec.objectStore.credentialsRef, spec.objectStore.secondaryCredentialsRef],
          to: Secret,
        }
      - { path: spec.vpcRef, to: LinodeVPC.infrastructure.cluster.x-k8s.io }
      - { path: spec.nodeBalancerFirewallRef, to: LinodeFirewall.infrastructure.cluster.x-k8s.io }
    faults:
      - since: v0.10.0
        until: v0.10.3
        inSource: true
        moveOnly: true
        severity: warning
        outcome: The controllers ignore a Cluster's pause, so those of both clusters act on it during the move.
  LinodeMachine.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.credentialsRef, to: Secret }
      - { path: spec.firewallRef, to: LinodeFirewall.infrastructure.cluster.x-k8s.io }
      - { path: spec.placementGroupRef, to: LinodePlacementGroup.infrastructure.cluster.x-k8s.io }
      - { path: spec.vpcRef, to: LinodeVPC.infrastructure.cluster.x-k8s.io }
  LinodeMachineTemplate.infrastructure.cluster.x-k8s.io:
    crd: move-hierarchy
    references:
      - { path: spec.template.spec.credentialsRef, to: Secret }
      - { path: spec.template.spec.firewallRef, to: LinodeFirewall.infrastructure.cluster.x-k8s.io }
      - { path: spec.template.spec.placementGroupRef, to: LinodePlacementGroup.infrastructure.cluster.x-k8s.io }
      - { path: spec.template.spec.vpcRef, to: LinodeVPC.infrastructure.cluster.x-k8s.io }
  LinodeVPC.infrastructure.cluster.x-k8s.io:
    crd: move-hierarchy
    references:
      - { path: spec.credentialsRef, to: Secret }
    faults:
      - ifSet: spec.credentialsRef
        since: v0.6.4
        until: v0.8.7
        moveOnly: true
        severity: warning
        outcome: The target's webhook refuses the VPC unless the Secret with its credentials is there already.
        advice: Copy that Secret to the target first, or give the target v0.8.7 or later.
  LinodePlacementGroup.infrastructure.cluster.x-k8s.io:
    crd: move-hierarchy
    references:
      - { path: spec.credentialsRef, to: Secret }
  LinodeFirewall.infrastructure.cluster.x-k8s.io:
    crd: move-hierarchy
    references:
      - { path: spec.credentialsRef, to: Secret }
      - {
          path: ["spec.inboundRuleRefs[]", "spec.outboundRuleRefs[]"],
          to: FirewallRule.infrastructure.cluster.x-k8s.io,
        }
      - path: ["spec.inboundRules[].addressSetRefs[]", "spec.outboundRules[].addressSetRefs[]"]
        to: AddressSet.infrastructure.cluster.x-k8s.io
  FirewallRule.infrastructure.cluster.x-k8s.io:
    crd: move-hierarchy
    references:
      - { path: "spec.addressSetRefs[]", to: AddressSet.infrastructure.cluster.x-k8s.io }
  AddressSet.infrastructure.cluster.x-k8s.io:
    crd: move-hierarchy
  LinodeObjectStorageBucket.infrastructure.cluster.x-k8s.io:
    crd: move-hierarchy
    references:
      - { path: spec.credentialsRef, to: Secret }
      - { path: spec.accessKeyRef, to: LinodeObjectStorageKey.infrastructure.cluster.x-k8s.io }
  LinodeObjectStorageKey.infrastructure.cluster.x-k8s.io:
    crd: move-hierarchy
    references:
      - { path: spec.credentialsRef, to: Secret }
      - { path: spec.generatedSecret, to: Secret, owner: referrer, produces: true }
    statusOnly:
      - path: status.accessKeyRef
        outcome: The controller in the target creates a second access key, and never revokes the first.
