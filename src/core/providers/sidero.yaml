apiVersion: moveorder/v1
kind: References
name: Sidero Metal
sources:
  - repository: github.com/siderolabs/sidero
    commit: 05d715537521965a8b93defd2d082215f7a9c3c4
controller: { provider: infrastructure-sidero, namespace: sidero-system }
kinds:
  MetalCluster.infrastructure.cluster.x-k8s.io:
  MetalMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.serverRef, to: Server.metal.sidero.dev }
      - { path: spec.serverClassRef, to: ServerClass.metal.sidero.dev }
  # It has no owner and stays. The target makes it again from the MetalMachine's serverRef, but without the addresses.
  ServerBinding.infrastructure.cluster.x-k8s.io:
    scope: cluster
    references:
      - { path: spec.metalMachineRef, to: MetalMachine.infrastructure.cluster.x-k8s.io }
      - { path: spec.serverClassRef, to: ServerClass.metal.sidero.dev }
  Environment.metal.sidero.dev:
    scope: cluster
    crd: move
    madeIfAbsent: [default]
  Server.metal.sidero.dev:
    scope: cluster
    crd: move
    references:
      - { path: spec.environmentRef, to: Environment.metal.sidero.dev }
      # Sidero owns and labels only the credentials that it makes itself.
      - { path: [spec.bmc.userFrom.secretKeyRef, spec.bmc.passFrom.secretKeyRef], to: Secret }
    ignore: [spec.configPatches]
    conventions:
      - { name: default, to: Environment.metal.sidero.dev, unless: spec.environmentRef }
      # It holds SideroLink's key. The target makes a new one, with which the servers have to connect again.
      - { name: siderolink, to: Secret, inNamespace: default, optional: true }
  ServerClass.metal.sidero.dev:
    scope: cluster
    crd: move
    madeIfAbsent: [any]
    references:
      - { path: spec.environmentRef, to: Environment.metal.sidero.dev }
    ignore: [spec.configPatches]
