apiVersion: moveorder/v1
kind: References
name: VMware Cloud Director
sources:
  - repository: github.com/vmware/cluster-api-provider-cloud-director
    commit: adc480c6d402f55997045be5e4af0e0cb8381429
controller: { provider: infrastructure-vcd, namespace: capvcd-system }
kinds:
  VCDCluster.infrastructure.cluster.x-k8s.io:
    crd: move
    references:
      - { path: spec.userContext.secretRef, to: Secret }
    # No controller reads this ConfigMap.
    ignore: [spec.ovcdZoneConfigMap]
    statusOnly:
      - path: status.infraId
        unless: spec.rdeId
        outcome: The controller in the target gives the cluster a new id, and no longer finds its load balancer.
  VCDClusterTemplate.infrastructure.cluster.x-k8s.io:
    crd: move
    references:
      - { path: spec.template.spec.userContext.secretRef, to: Secret }
    ignore: [spec.template.spec.ovcdZoneConfigMap]
  VCDMachine.infrastructure.cluster.x-k8s.io:
    crd: move
  VCDMachineTemplate.infrastructure.cluster.x-k8s.io:
    crd: move
