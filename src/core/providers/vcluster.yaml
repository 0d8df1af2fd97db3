apiVersion: moveorder/v1
kind: References
name: vcluster
sources:
  - repository: github.com/loft-sh/cluster-api-provider-vcluster
    commit: e550c605c96934af4f6a45b46f1e8c2cf8b3a0da
controller: { provider: infrastructure-vcluster, namespace: capv-system }
kinds:
  VCluster.infrastructure.cluster.x-k8s.io:
    ignore: [spec.helmRelease]
    hosts:
      outcome: The virtual cluster's Pods and data stay here, and the controller in the target installs an empty one.
  VCluster.controlplane.cluster.x-k8s.io:
    ignore: [spec.helmRelease]
    hosts:
      outcome: The virtual cluster's Pods and data stay here, and the controller in the target installs an empty one.
  VNodeCluster.infrastructure.cluster.x-k8s.io:
  VNodeMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.podTemplate.spec.imagePullSecrets[]
          - spec.podTemplate.spec.volumes[].secret.secretName
          - spec.podTemplate.spec.containers[].env[].valueFrom.secretKeyRef
          - spec.podTemplate.spec.containers[].envFrom[].secretRef
        to: Secret
        onlyIf: { spec.podTemplate.metadata.namespace: "" }
      - path:
          - spec.podTemplate.spec.volumes[].configMap
          - spec.podTemplate.spec.containers[].env[].valueFrom.configMapKeyRef
          - spec.podTemplate.spec.containers[].envFrom[].configMapRef
        to: ConfigMap
        onlyIf: { spec.podTemplate.metadata.namespace: "" }
    hosts:
      outcome: The node is a Pod that stays here, and the controller in the target starts another.
