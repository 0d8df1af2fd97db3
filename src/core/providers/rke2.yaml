apiVersion: moveorder/v1
kind: References
name: RKE2
sources:
  - repository: github.com/rancher/cluster-api-provider-rke2
    commit: c8a3286ad22366f17faaab9c8fefb7eb80c52221
kinds:
  RKE2Config.bootstrap.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.agentConfig.imageCredentialProviderConfigMap
          - spec.agentConfig.resolvConf
          - spec.files[].contentFrom.configMap
        to: ConfigMap
      - path:
          - spec.privateRegistriesConfig.configs.*.authSecret
          - spec.privateRegistriesConfig.configs.*.tls.tlsConfigSecret
        to: Secret
      - { path: "spec.files[].contentFrom.secret", to: Secret }
  RKE2ControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      # The older place of machineTemplate.infrastructureRef, in v1beta1.
      - { path: spec.infrastructureRef, owner: cluster }
      - path:
          - spec.agentConfig.imageCredentialProviderConfigMap
          - spec.agentConfig.resolvConf
          - spec.files[].contentFrom.configMap
          - spec.manifestsConfigMapReference
          - spec.serverConfig.cloudProviderConfigMap
        to: ConfigMap
      - path:
          - spec.privateRegistriesConfig.configs.*.authSecret
          - spec.privateRegistriesConfig.configs.*.tls.tlsConfigSecret
          - spec.serverConfig.auditPolicySecret
          - spec.serverConfig.etcd.backupConfig.s3.endpointCAsecret
          - spec.serverConfig.etcd.backupConfig.s3.s3CredentialSecret
          - spec.serverConfig.externalDatastoreSecret
          - spec.serverConfig.secretsEncryption.encryptionKeySecret
        to: Secret
      - { path: "spec.files[].contentFrom.secret", to: Secret }
    # The controllers own only those that they make themselves.
    clusterSecrets: [{ suffix: cca }, { suffix: peer-etcd }, { suffix: token }]
    needsCa: true
