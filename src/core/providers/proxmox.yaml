apiVersion: moveorder/v1
kind: References
name: Proxmox
sources:
  - repository: github.com/ionos-cloud/cluster-api-provider-proxmox
    commit: 38e3ded9fdca2ca3b798fef1b472987c8f2d4c37
  - repository: github.com/k8s-proxmox/cluster-api-provider-proxmox
    commit: f7d8fb79773e2563bee190266ddbba58576dc972
# The two providers use the same kind names. Their references are in different fields, so one entry serves both.
controller: { provider: infrastructure-proxmox, namespace: capmox-system }
kinds:
  ProxmoxCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.credentialsRef, to: Secret, owner: referrer }
      - { path: spec.serverRef.secretRef, to: Secret, owner: referrer } # k8s-proxmox
    ignore: [spec.cloneSpec] # No controller reads it.
  ProxmoxMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.network.networkDevices[].ipPoolRef[]
          # v1alpha1
          - spec.network.default.ipv4PoolRef
          - spec.network.default.ipv6PoolRef
          - spec.network.additionalDevices[].ipv4PoolRef
          - spec.network.additionalDevices[].ipv6PoolRef
        to: [InClusterIPPool.ipam.cluster.x-k8s.io, GlobalInClusterIPPool.ipam.cluster.x-k8s.io]
    faults:
      - ifSet: status.ipAddresses
        since: v0.8.0
        until: v0.9.1
        severity: warning
        outcome: The controller in the target never reports the addresses of a running VM again, and a Talos control plane needs them.
        advice: Give the target a release later than v0.9.0, or write each machine's status back before its controller runs.
