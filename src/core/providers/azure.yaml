apiVersion: moveorder/v1
kind: References
name: Azure
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-azure
    commit: 69ec3a40a818ccbc32b8ce88c84609404d8cb7a2
controller: { provider: infrastructure-azure, namespace: capz-system }
kinds:
  AzureCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.identityRef, to: AzureClusterIdentity.infrastructure.cluster.x-k8s.io }
    recreates:
      - { kind: ResourceGroup.resources.azure.com, controlled: true }
      - { kind: VirtualNetwork.network.azure.com, controlled: true }
      - { kind: VirtualNetworksSubnet.network.azure.com, controlled: true }
      - { kind: PrivateEndpoint.network.azure.com, controlled: true }
      - { kind: NatGateway.network.azure.com, controlled: true }
      - { kind: BastionHost.network.azure.com, controlled: true }
    gates: [{ name: EdgeZone, ifSet: spec.extendedLocation }]
  AzureClusterIdentity.infrastructure.cluster.x-k8s.io:
    usableFrom: { selector: spec.allowedNamespaces.selector, list: spec.allowedNamespaces.list }
    references:
      - path: spec.clientSecret
        to: Secret
        onlyIf: { spec.type: [ServicePrincipal, ManualServicePrincipal, ""] }
      # The last type has no use for the Secret, but the controller for ASO's credentials still fetches it.
      - path: spec.clientSecret
        to: Secret
        onlyIf: { spec.type: [ServicePrincipalCertificate, UserAssignedIdentityCredential], spec.certPath: "" }
    # Keeps the field from being taken for a reference where no row applies.
    ignore: [spec.clientSecret]
  AzureMachine.infrastructure.cluster.x-k8s.io:
    template: true
  AzureMachinePool.infrastructure.cluster.x-k8s.io:
    gates: [{ name: MachinePool, onByDefault: true }]
  AzureMachinePoolMachine.infrastructure.cluster.x-k8s.io:
  AzureManagedCluster.infrastructure.cluster.x-k8s.io:
    template: true
    faults:
      - ifSet: [spec.controlPlaneEndpoint.host, spec.controlPlaneEndpoint.port]
        since: v1.7.0
        until: v1.8.2
        outcome: The target's webhook refuses the control plane's endpoint, which the controller wrote itself.
  AzureManagedControlPlane.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.identityRef, to: AzureClusterIdentity.infrastructure.cluster.x-k8s.io }
    recreates:
      - { kind: ResourceGroup.resources.azure.com, controlled: true }
      - { kind: VirtualNetwork.network.azure.com, controlled: true }
      - { kind: VirtualNetworksSubnet.network.azure.com, controlled: true }
      - { kind: PrivateEndpoint.network.azure.com, controlled: true }
      - { kind: ManagedCluster.containerservice.azure.com, controlled: true }
      - { kind: FleetsMember.containerservice.azure.com, controlled: true }
      - { kind: Extension.kubernetesconfiguration.azure.com, controlled: true }
    faults:
      - ifSet: [spec.controlPlaneEndpoint.host, spec.controlPlaneEndpoint.port]
        since: v1.7.0
        until: v1.8.2
        outcome: The target's webhook refuses the control plane's endpoint, which the controller wrote itself.
      - since: v1.0.0
        until: v1.8.0
        inSource: true
        moveOnly: true
        outcome: The source's webhook refuses to delete the last system pool, so the move stops halfway.
      - since: v1.12.0
        until: v1.12.2
        inSource: true
        moveOnly: true
        outcome: The source's webhook refuses to delete the last system pool, so the move stops halfway.
  AzureManagedMachinePool.infrastructure.cluster.x-k8s.io:
    template: true
    recreates: [{ kind: ManagedClustersAgentPool.containerservice.azure.com, controlled: true }]
    gates: [{ name: MachinePool, onByDefault: true }]
  AzureASOManagedCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
    conventions:
      - name: aso-credential
        to: Secret
        unless: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]'
    recreates: [{ listedIn: "spec.resources[]" }]
    gates: [{ name: ASOAPI, onByDefault: true }]
  AzureASOManagedControlPlane.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - to: Secret
        path:
          - spec.resources[].spec.servicePrincipalProfile.secret
          - spec.resources[].spec.windowsProfile.adminPassword
    conventions:
      - name: aso-credential
        to: Secret
        unless: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]'
    recreates: [{ listedIn: "spec.resources[]" }]
    gates: [{ name: ASOAPI, onByDefault: true }]
  AzureASOManagedMachinePool.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
    conventions:
      - name: aso-credential
        to: Secret
        unless: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]'
    recreates: [{ listedIn: "spec.resources[]" }]
    gates: [{ name: ASOAPI, onByDefault: true }]
  # The controller writes one for each machine, template and pool, but leaves a user's own alone.
  Secret:
    partial: true
    madeIfAbsent: ["*-azure-json"]
    rewrites: [{ path: data, name: "*-azure-json", ownedBy: Cluster.cluster.x-k8s.io }]

  # From provider v1.25, Azure Service Operator installs these CRDs itself, without the clusterctl label.
  # Earlier releases ship them in the provider's components, where they get it.
  ResourceGroup.resources.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  VirtualNetwork.network.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ResourceGroup.resources.azure.com }
      - path:
          - spec.ddosProtectionPlan.reference
          - spec.ipAllocations[].reference
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  VirtualNetworksSubnet.network.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: VirtualNetwork.network.azure.com }
      - path:
          - spec.applicationGatewayIPConfigurations[].reference
          - spec.applicationGatewayIpConfigurations[].reference
          - spec.ipAllocations[].reference
          - spec.natGateway.reference
          - spec.networkSecurityGroup.reference
          - spec.routeTable.reference
          - spec.serviceEndpointPolicies[].reference
          - spec.serviceEndpoints[].networkIdentifier.reference
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  NatGateway.network.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ResourceGroup.resources.azure.com }
      - path:
          - spec.publicIpAddresses[].reference
          - spec.publicIpPrefixes[].reference
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  BastionHost.network.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ResourceGroup.resources.azure.com }
      - path:
          - spec.ipConfigurations[].publicIPAddress.reference
          - spec.ipConfigurations[].subnet.reference
          - spec.virtualNetwork.reference
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  PrivateEndpoint.network.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ResourceGroup.resources.azure.com }
      - path:
          - spec.applicationSecurityGroups[].reference
          - spec.manualPrivateLinkServiceConnections[].privateLinkServiceReference
          - spec.privateLinkServiceConnections[].privateLinkServiceReference
          - spec.subnet.reference
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  ManagedCluster.containerservice.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ResourceGroup.resources.azure.com }
      - { path: [spec.servicePrincipalProfile.secret, spec.windowsProfile.adminPassword], to: Secret }
      - to: ConfigMap
        path:
          - spec.identityProfile.kubeletidentity.clientIdFromConfig
          - spec.identityProfile.kubeletidentity.objectIdFromConfig
          - spec.podIdentityProfile.userAssignedIdentities[].identity.clientIdFromConfig
          - spec.podIdentityProfile.userAssignedIdentities[].identity.objectIdFromConfig
      - path:
          - spec.agentPoolProfiles[].capacityReservationGroupReference
          - spec.agentPoolProfiles[].creationData.sourceResourceReference
          - spec.agentPoolProfiles[].hostGroupReference
          - spec.agentPoolProfiles[].networkProfile.applicationSecurityGroupsReferences[]
          - spec.agentPoolProfiles[].nodePublicIPPrefixReference
          - spec.agentPoolProfiles[].podSubnetReference
          - spec.agentPoolProfiles[].proximityPlacementGroupReference
          - spec.agentPoolProfiles[].vnetSubnetReference
          - spec.apiServerAccessProfile.subnetReference
          - spec.azureMonitorProfile.containerInsights.logAnalyticsWorkspaceResourceReference
          - spec.bootstrapProfile.containerRegistryReference
          - spec.creationData.sourceResourceReference
          - spec.diskEncryptionSetReference
          - spec.identity.userAssignedIdentities[].reference
          - spec.identityProfile.kubeletidentity.resourceReference
          - spec.ingressProfile.webAppRouting.dnsZoneResourceReferences[]
          - spec.networkProfile.loadBalancerProfile.effectiveOutboundIPs[].reference
          - spec.networkProfile.loadBalancerProfile.outboundIPPrefixes.publicIPPrefixes[].reference
          - spec.networkProfile.loadBalancerProfile.outboundIPs.publicIPs[].reference
          - spec.networkProfile.natGatewayProfile.effectiveOutboundIPs[].reference
          - spec.podIdentityProfile.userAssignedIdentities[].identity.resourceReference
          - spec.privateLinkResources[].reference
          - spec.securityProfile.azureKeyVaultKms.keyVaultResourceReference
          - spec.securityProfile.defender.logAnalyticsWorkspaceResourceReference
          - spec.serviceMeshProfile.istio.certificateAuthority.plugin.keyVaultReference
    ignore: [spec.operatorSpec]
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
    # What spec.operatorSpec has the operator export.
    recreates: [{ kind: Secret, controlled: true }, { kind: ConfigMap, controlled: true }]
  ManagedClustersAgentPool.containerservice.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ManagedCluster.containerservice.azure.com }
      - path:
          - spec.capacityReservationGroupReference
          - spec.creationData.sourceResourceReference
          - spec.hostGroupReference
          - spec.networkProfile.applicationSecurityGroupsReferences[]
          - spec.nodePublicIPPrefixReference
          - spec.podSubnetReference
          - spec.proximityPlacementGroupReference
          - spec.vnetSubnetReference
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  MaintenanceConfiguration.containerservice.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ManagedCluster.containerservice.azure.com }
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  FleetsMember.containerservice.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: Fleet.containerservice.azure.com }
      - { path: spec.clusterResourceReference }
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
  Extension.kubernetesconfiguration.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner }
    conventions:
      - {
          name: aso-credential,
          to: Secret,
          unless: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
        }
