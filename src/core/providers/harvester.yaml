apiVersion: moveorder/v1
kind: References
name: Harvester
sources:
  - repository: github.com/rancher-sandbox/cluster-api-provider-harvester
    commit: e9cb1f87754b5c6ef5efc981351327c33fead1c5
controller: { provider: infrastructure-harvester-harvester, namespace: caphv-system }
kinds:
  HarvesterCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.identitySecret, to: Secret }
      # The controller reads it again in the target, since only a condition says that it has done so.
      - path: spec.updateCloudProviderConfig
        keys: { name: manifestsConfigMapName, namespace: manifestsConfigMapNamespace }
        to: ConfigMap
    # These name objects of the Harvester cluster, or of the workload cluster.
    ignore:
      - spec.loadBalancerConfig
      - spec.vmNetworkConfig
      - spec.updateCloudProviderConfig.cloudConfigCredentialsSecretName
  HarvesterMachine.infrastructure.cluster.x-k8s.io:
    template: true
    # These name objects of the Harvester cluster.
    ignore: [spec.networks, spec.sshKeyPair, spec.vmNetworkConfig, spec.volumes]
