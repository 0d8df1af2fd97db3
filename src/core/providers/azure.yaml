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
      - ResourceGroup.resources.azure.com
      - VirtualNetwork.network.azure.com
      - VirtualNetworksSubnet.network.azure.com
      - PrivateEndpoint.network.azure.com
      - NatGateway.network.azure.com
      - BastionHost.network.azure.com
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
  AzureMachinePoolMachine.infrastructure.cluster.x-k8s.io:
  AzureManagedCluster.infrastructure.cluster.x-k8s.io:
    template: true
  AzureManagedControlPlane.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.identityRef, to: AzureClusterIdentity.infrastructure.cluster.x-k8s.io }
    recreates:
      - ResourceGroup.resources.azure.com
      - VirtualNetwork.network.azure.com
      - VirtualNetworksSubnet.network.azure.com
      - PrivateEndpoint.network.azure.com
      - ManagedCluster.containerservice.azure.com
      - FleetsMember.containerservice.azure.com
      - Extension.kubernetesconfiguration.azure.com
  AzureManagedMachinePool.infrastructure.cluster.x-k8s.io:
    template: true
    recreates: [ManagedClustersAgentPool.containerservice.azure.com]
  AzureASOManagedCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
    recreates:
      - ResourceGroup.resources.azure.com
      - VirtualNetwork.network.azure.com
      - VirtualNetworksSubnet.network.azure.com
      - PrivateEndpoint.network.azure.com
      - NatGateway.network.azure.com
      - BastionHost.network.azure.com
  AzureASOManagedControlPlane.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - to: Secret
        path:
          - spec.resources[].spec.servicePrincipalProfile.secret
          - spec.resources[].spec.windowsProfile.adminPassword
    recreates:
      - ManagedCluster.containerservice.azure.com
      - MaintenanceConfiguration.containerservice.azure.com
      - FleetsMember.containerservice.azure.com
      - Extension.kubernetesconfiguration.azure.com
  AzureASOManagedMachinePool.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: 'spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
    recreates:
      - ManagedClustersAgentPool.containerservice.azure.com

  # From provider v1.25, Azure Service Operator installs these CRDs itself, without the clusterctl label.
  # Earlier releases ship them in the provider's components, where they get it.
  ResourceGroup.resources.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
  VirtualNetwork.network.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ResourceGroup.resources.azure.com }
      - path:
          - spec.ddosProtectionPlan.reference
          - spec.ipAllocations[].reference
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
  NatGateway.network.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ResourceGroup.resources.azure.com }
      - path:
          - spec.publicIpAddresses[].reference
          - spec.publicIpPrefixes[].reference
  BastionHost.network.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ResourceGroup.resources.azure.com }
      - path:
          - spec.ipConfigurations[].publicIPAddress.reference
          - spec.ipConfigurations[].subnet.reference
          - spec.virtualNetwork.reference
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
  MaintenanceConfiguration.containerservice.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: ManagedCluster.containerservice.azure.com }
  FleetsMember.containerservice.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner, to: Fleet.containerservice.azure.com }
      - { path: spec.clusterResourceReference }
  Extension.kubernetesconfiguration.azure.com:
    crd: unseen
    references:
      - { path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]', to: Secret }
      - { path: spec.owner }
