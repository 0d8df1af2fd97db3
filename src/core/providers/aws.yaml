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
    conventions:
      - { name: default, to: AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io, unless: spec.identityRef }
  AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io:
    scope: cluster
    crd: move-hierarchy
    usableFrom: { selector: spec.allowedNamespaces.selector, list: spec.allowedNamespaces.list }
    # The controller creates it for the first cluster that needs it.
    madeIfAbsent: [default]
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
    gates: [{ name: BootstrapFormatIgnition, ifSet: spec.ignition }]
  AWSMachinePool.infrastructure.cluster.x-k8s.io:
    gates: [{ name: MachinePool, onByDefault: true }, { name: BootstrapFormatIgnition, ifSet: spec.ignition }]
    faults:
      - ifSet: spec.awsLaunchTemplate.rootVolume.deviceName
        since: v0.7.0
        until: v2.0.0
        outcome: The target's webhook refuses the root volume's device name, which the controller wrote itself.
      - until: v2.10.0
        inSource: true
        moveOnly: true
        severity: warning
        outcome: The pool's controller ignores a Cluster's pause, so both clusters may act on the pool during the move.
        advice: Annotate the pool with cluster.x-k8s.io/paused before the move, and remove that in the target afterwards. Release v2.10.0 mends this.
  AWSManagedCluster.infrastructure.cluster.x-k8s.io:
    template: true
    gates: [{ name: EKS, onByDefault: true }]
  AWSManagedControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      - path: spec.identityRef
        to:
          - AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io
    ignore: [spec.vpcCni]
    conventions:
      - { name: default, to: AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io, unless: spec.identityRef }
    gates: [{ name: EKS, onByDefault: true }]
    kubeconfigs: [user-kubeconfig]
    faults:
      - ifSet: status.oidcProvider.arn
        since: v0.6.4
        until: v2.2.0
        outcome: The controller in the target does not find the cluster's OIDC provider, and fails each time that it tries to create it again.
  AWSManagedMachinePool.infrastructure.cluster.x-k8s.io:
    gates: [{ name: EKS, onByDefault: true }, { name: MachinePool, onByDefault: true }]
    faults:
      - until: v1.4.0
        inSource: true
        moveOnly: true
        severity: warning
        outcome: The pool's controller ignores a Cluster's pause, so both clusters may act on the pool during the move.
  AWSFargateProfile.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.clusterName, to: Cluster.cluster.x-k8s.io }
    gates: [{ name: EKS, onByDefault: true }, { name: EKSFargate }]
  # Both bootstrap kinds accept passwdFrom, and neither controller reads the Secret.
  EKSConfig.bootstrap.cluster.x-k8s.io:
    template: true
    ignore: ["spec.users[].passwdFrom"]
    references:
      - { path: "spec.files[].contentFrom.secret", to: Secret }
    gates: [{ name: EKS, onByDefault: true }]
  NodeadmConfig.bootstrap.cluster.x-k8s.io:
    template: true
    ignore: ["spec.users[].passwdFrom"]
    references:
      - { path: "spec.files[].contentFrom.secret", to: Secret }
    gates: [{ name: EKS, onByDefault: true }]
  ROSACluster.infrastructure.cluster.x-k8s.io:
    gates: [{ name: ROSA }]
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
    gates: [{ name: ROSA }]
  ROSAMachinePool.infrastructure.cluster.x-k8s.io:
    gates: [{ name: ROSA }]
  ROSANetwork.infrastructure.cluster.x-k8s.io:
    references:
      - path: spec.identityRef
        to:
          - AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
          - AWSClusterStaticIdentity.infrastructure.cluster.x-k8s.io
    gates: [{ name: ROSA }]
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
    gates: [{ name: ROSA }]
