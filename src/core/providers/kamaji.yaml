apiVersion: moveorder/v1
kind: References
name: Kamaji
sources:
  - repository: github.com/clastix/cluster-api-control-plane-provider-kamaji
    commit: b26279a493edfbb8a78421d0cc4203e59fb76ab2
  - repository: github.com/clastix/kamaji
    commit: ddbabd87ed0e8d7c319414383e153c46f21733a9
kinds:
  KamajiControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      - { path: [spec.dataStoreName, "spec.dataStoreOverrides[].dataStore"], to: DataStore.kamaji.clastix.io }
      - path: spec.deployment.externalClusterReference
        keys: { name: kubeconfigSecretName, namespace: kubeconfigSecretNamespace }
        to: Secret
      - { path: spec.deployment.runtimeClassName, to: RuntimeClass.node.k8s.io }
      - { path: spec.deployment.serviceAccountName, to: ServiceAccount }
      - { path: spec.network.gateway, to: Gateway.gateway.networking.k8s.io }
      - { path: spec.network.ingress.className, to: IngressClass.networking.k8s.io }
      - path:
          - spec.deployment.extraVolumes[].configMap
          - spec.deployment.extraVolumes[].projected.sources[].configMap
          - spec.deployment.extraContainers[].env[].valueFrom.configMapKeyRef
          - spec.deployment.extraContainers[].envFrom[].configMapRef
          - spec.deployment.extraInitContainers[].env[].valueFrom.configMapKeyRef
          - spec.deployment.extraInitContainers[].envFrom[].configMapRef
        to: ConfigMap
      - path:
          - spec.deployment.extraVolumes[].secret.secretName
          - spec.deployment.extraVolumes[].projected.sources[].secret
          - spec.deployment.extraContainers[].env[].valueFrom.secretKeyRef
          - spec.deployment.extraContainers[].envFrom[].secretRef
          - spec.deployment.extraInitContainers[].env[].valueFrom.secretKeyRef
          - spec.deployment.extraInitContainers[].envFrom[].secretRef
        to: Secret
      - { path: "spec.deployment.extraVolumes[].persistentVolumeClaim.claimName", to: PersistentVolumeClaim }
    hosts:
      outcome: Its TenantControlPlane is deleted with its owner, which stops the API server and can erase its data.
      unless: spec.deployment.externalClusterReference
    conventions:
      # Kamaji's flag --datastore decides, and its chart gives this name.
      - name: default
        to: DataStore.kamaji.clastix.io
        unless: [spec.dataStoreName, spec.deployment.externalClusterReference]
    kubeconfigs: [admin-kubeconfig]
    gates:
      - name: ExternalClusterReference
        provider: control-plane-kamaji
        ifSet: spec.deployment.externalClusterReference

  # Kamaji's Helm chart installs these, without clusterctl's label.
  TenantControlPlane.kamaji.clastix.io:
    crd: unseen
    references:
      - { path: [spec.dataStore, "spec.dataStoreOverrides[].dataStore"], to: DataStore.kamaji.clastix.io }
      - { path: spec.controlPlane.deployment.runtimeClassName, to: RuntimeClass.node.k8s.io }
      - { path: spec.controlPlane.deployment.serviceAccountName, to: ServiceAccount }
      - { path: "spec.controlPlane.gateway.parentRefs[]", to: Gateway.gateway.networking.k8s.io }
      - { path: spec.controlPlane.ingress.ingressClassName, to: IngressClass.networking.k8s.io }
      - path:
          - spec.controlPlane.deployment.additionalVolumes[].configMap
          - spec.controlPlane.deployment.additionalVolumes[].projected.sources[].configMap
          - spec.controlPlane.deployment.additionalContainers[].env[].valueFrom.configMapKeyRef
          - spec.controlPlane.deployment.additionalContainers[].envFrom[].configMapRef
          - spec.controlPlane.deployment.additionalInitContainers[].env[].valueFrom.configMapKeyRef
          - spec.controlPlane.deployment.additionalInitContainers[].envFrom[].configMapRef
        to: ConfigMap
      - path:
          - spec.controlPlane.deployment.additionalVolumes[].secret.secretName
          - spec.controlPlane.deployment.additionalVolumes[].projected.sources[].secret
          - spec.controlPlane.deployment.additionalContainers[].env[].valueFrom.secretKeyRef
          - spec.controlPlane.deployment.additionalContainers[].envFrom[].secretRef
          - spec.controlPlane.deployment.additionalInitContainers[].env[].valueFrom.secretKeyRef
          - spec.controlPlane.deployment.additionalInitContainers[].envFrom[].secretRef
        to: Secret
      - {
          path: "spec.controlPlane.deployment.additionalVolumes[].persistentVolumeClaim.claimName",
          to: PersistentVolumeClaim,
        }
    # Not its Service, which holds the address of the control plane.
    recreates:
      - { kind: Deployment.apps, name: "{name}" }
      - { kind: Ingress.networking.k8s.io, name: "{name}" }
      - { kind: TLSRoute.gateway.networking.k8s.io, name: ["{name}", "{name}-konnectivity"] }
    statusOnly:
      - path: status.storage.setup.schema
        unless: spec.dataStoreSchema
        outcome: Kamaji in the target names the schema after the new uid, and the control plane starts with no data.
  DataStore.kamaji.clastix.io:
    scope: cluster
    crd: unseen
    references:
      - path:
          - spec.basicAuth.username.secretReference
          - spec.basicAuth.password.secretReference
          - spec.tlsConfig.certificateAuthority.certificate.secretReference
          - spec.tlsConfig.certificateAuthority.privateKey.secretReference
          - spec.tlsConfig.clientCertificate.certificate.secretReference
          - spec.tlsConfig.clientCertificate.privateKey.secretReference
        to: Secret
  KubeconfigGenerator.kamaji.clastix.io:
    scope: cluster
    crd: unseen
