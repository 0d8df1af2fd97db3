apiVersion: moveorder/v1
kind: References
name: Kairos
sources:
  - repository: github.com/kairos-io/cluster-api-provider-kairos
    commit: c3002363daa39343396b7101d0bad9e009360c3e
  - repository: github.com/kairos-io/cluster-api-provider-kairos-fleet
    commit: 3468be577c1ebe0457944c365ccc6a5450bf6b53
controller: { provider: infrastructure-kairos-io-fleet, namespace: capi-kairos-fleet-system }
kinds:
  KairosConfig.bootstrap.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.controlPlaneJoinTokenSecretRef
          - spec.k3sTokenSecretRef
          - spec.tokenSecretRef
          - spec.userPasswordSecretRef
          - spec.workerTokenSecretRef
        to: Secret
    ignore: [spec.caCertSecretRef] # No controller reads it.
  KairosControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      # Unlike other control planes, it gives its templates no owner.
      - { path: spec.machineTemplate.infrastructureRef }
      - { path: spec.kairosConfigTemplate, to: KairosConfigTemplate.bootstrap.cluster.x-k8s.io }
      - { path: [spec.sshFallback.identitySecretRef, spec.sshFallback.knownHostsSecretRef], to: Secret }
    recreates: [{ kind: Endpoints, name: "*-control-plane-lb" }]
  KairosFleetCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.auroraboot.adminTokenSecretRef, to: Secret }
  KairosFleetMachine.infrastructure.cluster.x-k8s.io:
    template: true
