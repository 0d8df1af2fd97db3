apiVersion: moveorder/v1
kind: References
name: Metal3
sources:
  - repository: github.com/metal3-io/cluster-api-provider-metal3
    commit: 2f6d76b88b8a20f3030e8c6e00f4c441bb46825b
  - repository: github.com/metal3-io/baremetal-operator
    commit: 02aa5059e3482f9dc3b5115c3a45cec4b000ae16
controller: { provider: infrastructure-metal3, namespace: capm3-system }
kinds:
  Metal3Cluster.infrastructure.cluster.x-k8s.io:
    template: true
  Metal3Machine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.dataTemplate, to: Metal3DataTemplate.infrastructure.cluster.x-k8s.io }
      - { path: [spec.userData, spec.metaData, spec.networkData], to: Secret }
      - { path: 'metadata.annotations["metal3.io/BareMetalHost"]', to: BareMetalHost.metal3.io }
    picksFrom: [{ to: BareMetalHost.metal3.io }]
  Metal3DataTemplate.infrastructure.cluster.x-k8s.io:
    # From v1.14 it moves by this label. Before that, it moves because the Cluster in spec.clusterName owns it.
    crd: move
    references:
      - { path: spec.clusterName, to: Cluster.cluster.x-k8s.io, owner: target, mayDangle: true }
      - to: IPPool.ipam.metal3.io
        path:
          - spec.metaData.ipAddressesFromIPPool[]
          - spec.metaData.prefixesFromIPPool[]
          - spec.metaData.gatewaysFromIPPool[]
          - spec.metaData.dnsServersFromIPPool[]
          - spec.metaData.ipAddressesFromPool[]
          - spec.metaData.prefixesFromPool[]
          - spec.metaData.gatewaysFromPool[]
          - spec.metaData.dnsServersFromPool[]
          - spec.networkData.networks.ipv4[].ipAddressFromIPPool
          - spec.networkData.networks.ipv4[].fromPoolRef
          - spec.networkData.networks.ipv4[].routes[].gateway.fromIPPool
          - spec.networkData.networks.ipv4[].routes[].gateway.fromPoolRef
          - spec.networkData.networks.ipv4[].routes[].services.dnsFromIPPool
          - spec.networkData.networks.ipv6[].ipAddressFromIPPool
          - spec.networkData.networks.ipv6[].fromPoolRef
          - spec.networkData.networks.ipv6[].routes[].gateway.fromIPPool
          - spec.networkData.networks.ipv6[].routes[].gateway.fromPoolRef
          - spec.networkData.networks.ipv6[].routes[].services.dnsFromIPPool
          - spec.networkData.networks.ipv4DHCP[].routes[].gateway.fromIPPool
          - spec.networkData.networks.ipv4DHCP[].routes[].gateway.fromPoolRef
          - spec.networkData.networks.ipv4DHCP[].routes[].services.dnsFromIPPool
          - spec.networkData.networks.ipv6DHCP[].routes[].gateway.fromIPPool
          - spec.networkData.networks.ipv6DHCP[].routes[].gateway.fromPoolRef
          - spec.networkData.networks.ipv6DHCP[].routes[].services.dnsFromIPPool
          - spec.networkData.networks.ipv6SLAAC[].routes[].gateway.fromIPPool
          - spec.networkData.networks.ipv6SLAAC[].routes[].gateway.fromPoolRef
          - spec.networkData.networks.ipv6SLAAC[].routes[].services.dnsFromIPPool
          - spec.networkData.services.dnsFromIPPool
    ignore: [spec.templateReference]
  Metal3DataClaim.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.template, to: Metal3DataTemplate.infrastructure.cluster.x-k8s.io }
  Metal3Data.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.template, to: Metal3DataTemplate.infrastructure.cluster.x-k8s.io }
      - { path: spec.claim, to: Metal3DataClaim.infrastructure.cluster.x-k8s.io, owner: target }
      - { path: [spec.metaData, spec.networkData], to: Secret, owner: referrer, produces: true }
    ignore: [spec.templateReference]
  Metal3Remediation.infrastructure.cluster.x-k8s.io:
    template: true

  # The Bare Metal Operator is installed apart from the provider.
  BareMetalHost.metal3.io:
    crd: unseen
    references:
      - { path: spec.bmc.credentialsName, to: Secret, owner: referrer }
      # The host owns this Secret only where the operator builds a PreprovisioningImage for it.
      - { path: spec.preprovisioningNetworkDataName, to: Secret }
      - { path: [spec.userData, spec.metaData, spec.networkData, spec.image.ociAuthSecretName], to: Secret }
      - { path: spec.consumerRef, to: Metal3Machine.infrastructure.cluster.x-k8s.io }
      - { path: "spec.networkInterfaces[].hostNetworkAttachment", to: HostNetworkAttachment.metal3.io }
    # The operator makes the first two empty, and users fill them in.
    recreates:
      - { kind: HostFirmwareComponents.metal3.io, name: "{name}", unless: "spec.updates[]" }
      - { kind: HostFirmwareSettings.metal3.io, name: "{name}", unless: spec.settings.* }
      - { kind: PreprovisioningImage.metal3.io, name: "{name}" }
    hostStatus:
      state: status.provisioning.state
      # The operator cleans no disk on the way back to these.
      safeStates: ["", unmanaged, externally provisioned]
      savedIn: baremetalhost.metal3.io/status
      pausedBy: baremetalhost.metal3.io/paused
      savedFor: { path: spec.consumerRef, kind: Metal3Machine.infrastructure.cluster.x-k8s.io }
  BareMetalSwitch.metal3.io:
    crd: unseen
    references:
      - { path: spec.credentials, to: Secret, owner: referrer }
  BMCEventSubscription.metal3.io:
    crd: unseen
    references:
      - { path: spec.hostName, to: BareMetalHost.metal3.io }
      - { path: spec.httpHeadersRef, to: Secret }
    statusOnly:
      - { path: status.subscriptionID, outcome: The operator in the target adds a second subscription to the BMC. }
  HostClaim.metal3.io:
    crd: unseen
    references:
      - { path: [spec.userData, spec.metaData, spec.networkData, spec.image.ociAuthSecretName], to: Secret }
      - { path: spec.consumerRef }
  HostDeployPolicy.metal3.io: { crd: unseen }
  HostNetworkAttachment.metal3.io: { crd: unseen }
  FirmwareSchema.metal3.io: { crd: unseen }
  HardwareData.metal3.io: { crd: unseen }
  PreprovisioningImage.metal3.io:
    crd: unseen
    references:
      - { path: spec.networkDataName, to: Secret, owner: referrer }
  # Each of these belongs to the host of the same name.
  DataImage.metal3.io:
    crd: unseen
    references:
      - { path: metadata.name, to: BareMetalHost.metal3.io, owner: target, mayDangle: true }
  HostFirmwareComponents.metal3.io:
    crd: unseen
    references:
      - { path: metadata.name, to: BareMetalHost.metal3.io, owner: target, mayDangle: true }
  HostFirmwareSettings.metal3.io:
    crd: unseen
    references:
      - { path: metadata.name, to: BareMetalHost.metal3.io, owner: target, mayDangle: true }
    recreates: [{ kind: FirmwareSchema.metal3.io, name: "schema-*" }]
  HostUpdatePolicy.metal3.io:
    crd: unseen
    references:
      - { path: metadata.name, to: BareMetalHost.metal3.io, owner: target, mayDangle: true }
