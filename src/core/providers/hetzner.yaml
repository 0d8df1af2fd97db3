apiVersion: moveorder/v1
kind: References
name: Hetzner
sources:
  - repository: github.com/syself/cluster-api-provider-hetzner
    commit: 1c4fe745f3bf5b22b94d4dddd6c4b3b98f6770fc
controller: { provider: infrastructure-hetzner, namespace: caph-system }
kinds:
  HetznerCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.hetznerSecretRef, to: Secret, owner: referrer }
      # Owned from the time that the cluster takes its first bare metal host.
      - { path: [spec.sshKeys.robotRescueSecretRef, spec.sshKeys.rescueSecretRef], to: Secret, owner: referrer }
  HCloudMachine.infrastructure.cluster.x-k8s.io:
    template: true
    statusOnly:
      # A machine has imageName or imageURL. Only with the first does the controller recognise a finished server.
      - path: status.bootState
        unless: spec.imageName
        outcome: The controller in the target takes the server for a new one, and starts to install its image again.
  HCloudRemediation.infrastructure.cluster.x-k8s.io:
    template: true
  HetznerBareMetalMachine.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.sshSpec.secretRef, to: Secret }
      - path: metadata.annotations["infrastructure.cluster.x-k8s.io/HetznerBareMetalHost"]
        to: HetznerBareMetalHost.infrastructure.cluster.x-k8s.io
        owner: referrer
    picksFrom: [{ to: HetznerBareMetalHost.infrastructure.cluster.x-k8s.io }]
  # No picksFrom: a host that is taken gets an owner and moves, and a template cannot show which will be spare.
  HetznerBareMetalMachineTemplate.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.template.spec.sshSpec.secretRef, to: Secret }
  # The stored version, v1beta1, keeps a host's state in spec.status, where a move carries it.
  HetznerBareMetalHost.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.consumerRef, to: HetznerBareMetalMachine.infrastructure.cluster.x-k8s.io, owner: target }
      - { path: spec.status.hetznerClusterRef, to: HetznerCluster.infrastructure.cluster.x-k8s.io }
      - { path: spec.status.sshSpec.secretRef, to: Secret }
      - { path: spec.status.userData, to: Secret }
    ignore: [spec.status.sshStatus] # A record of the Secrets last used.
    rewrites: [{ path: spec.status }]
    faults:
      - ifSet: spec.status.sshStatus.currentOS.credentialsVersion
        until: v1.0.0-beta.9
        inSource: true
        outcome: The host records its SSH Secret's resourceVersion, which changes, so the target takes the key for a new one and puts the host in error.
        advice: First upgrade the provider to v1.0.0-beta.9 or later in both clusters. The upgrade leaves old records as they are, so see that each host has a credentialsDataHash and no error before you move.
  HetznerBareMetalRemediation.infrastructure.cluster.x-k8s.io:
    template: true
