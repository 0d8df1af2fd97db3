apiVersion: moveorder/v1
kind: References
name: AWS
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-aws
    commit: 2cf09d78547d32975570a4b9ba5496bdfe26abeb
controller: { provider: infrastructure-aws, namespace: capa-system }
kinds:
  AWSCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - path: spec.identityRef
        to:
          - AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io
  AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io:
    scope: cluster
    crd: move-hierarchy
    usableFrom: { selector: spec.allowedNamespaces.selector, list: spec.allowedNamespaces.list }
    # The controller creates it for the first cluster that needs it.
    alwaysThere: [default]
  AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io:
    scope: cluster
    crd: move-hierarchy
    usableFrom: { selector: spec.allowedNamespaces.selector, list: spec.allowedNamespaces.list }
    references:
      - path: spec.sourceIdentityRef
        to:
          - AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io
  AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io:
    scope: cluster
    crd: move-hierarchy
    usableFrom: { selector: spec.allowedNamespaces.selector, list: spec.allowedNamespaces.list }
    references:
      # The owner is set once a cluster uses the identity.
      - { path: spec.secretRef, to: Secret, namespace: controller, owner: referrer }
  AWSMachine.infrastructure.cluster.x-k8s.io:
    template: true
    statusOnly:
      - path: status.dedicatedHost.id
        outcome: The dedicated host that was allocated for the machine is not released when the machine is deleted.
  AWSMachinePool.infrastructure.cluster.x-k8s.io:
  AWSManagedCluster.infrastructure.cluster.x-k8s.io:
    template: true
  AWSManagedControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      - path: spec.identityRef
        to:
          - AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io
    ignore: [spec.vpcCni]
  AWSManagedMachinePool.infrastructure.cluster.x-k8s.io:
  AWSFargateProfile.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.clusterName, to: Cluster.cluster.x-k8s.io }
  # Both bootstrap kinds accept passwdFrom, and neither controller reads the Secret.
  EKSConfig.bootstrap.cluster.x-k8s.io:
    template: true
    ignore: ["spec.users[].passwdFrom"]
  NodeadmConfig.bootstrap.cluster.x-k8s.io:
    template: true
    ignore: ["spec.users[].passwdFrom"]
  ROSACluster.infrastructure.cluster.x-k8s.io:
  ROSAControlPlane.controlplane.cluster.x-k8s.io:
    references:
      - path: spec.identityRef
        to:
          - AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io
      - { path: spec.credentialsSecretRef, to: Secret }
      - { path: spec.rosaNetworkRef, to: ROSANetwork.infrastructure.cluster.x-k8s.io }
      - { path: spec.rosaRoleConfigRef, to: ROSARoleConfig.infrastructure.cluster.x-k8s.io }
      - { path: "spec.externalAuthProviders[].issuer.issuerCertificateAuthority", to: ConfigMap }
      - { path: "spec.externalAuthProviders[].oidcClients[].clientSecret", to: Secret }
    ignore: [spec.rolesRef]
  ROSAMachinePool.infrastructure.cluster.x-k8s.io:
  ROSANetwork.infrastructure.cluster.x-k8s.io:
    references:
      - path: spec.identityRef
        to:
          - AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io
  ROSARoleConfig.infrastructure.cluster.x-k8s.io:
    references:
      - path: spec.identityRef
        to:
          - AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io
      - { path: spec.credentialsSecretRef, to: Secret }
    statusOnly:
      - path: status.oidcID
        unless: spec.operatorRoleConfig.oidcID
        outcome: The controller in the target creates a second OIDC configuration, which the cluster does not use.
