apiVersion: moveorder/v1
kind: References
name: k0smotron
sources:
  - repository: github.com/k0sproject/k0smotron
    commit: 3897bbe645698acbe9974449bb771e949dedb77e
controller: { provider: infrastructure-k0sproject-k0smotron, namespace: k0smotron }
kinds:
  K0sWorkerConfig.bootstrap.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.files[].contentFrom.configMapRef
          - spec.customUserDataRef.configMapRef # v1beta1
          - spec.provisioner.customUserDataRef.configMapRef
        to: ConfigMap
      - path:
          - spec.files[].contentFrom.secretRef
          - spec.customUserDataRef.secretRef # v1beta1
          - spec.provisioner.customUserDataRef.secretRef
        to: Secret
  K0sControllerConfig.bootstrap.cluster.x-k8s.io:
    references:
      - path:
          - spec.files[].contentFrom.configMapRef
          - spec.customUserDataRef.configMapRef # v1beta1
          - spec.provisioner.customUserDataRef.configMapRef
        to: ConfigMap
      - path:
          - spec.files[].contentFrom.secretRef
          - spec.customUserDataRef.secretRef # v1beta1
          - spec.provisioner.customUserDataRef.secretRef
        to: Secret
    ignore: [spec.k0s]
  K0sControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.k0sConfigSpec.files[].contentFrom.configMapRef
          - spec.k0sConfigSpec.customUserDataRef.configMapRef # v1beta1
          - spec.k0sConfigSpec.provisioner.customUserDataRef.configMapRef
        to: ConfigMap
      - path:
          - spec.k0sConfigSpec.files[].contentFrom.secretRef
          - spec.k0sConfigSpec.customUserDataRef.secretRef # v1beta1
          - spec.k0sConfigSpec.provisioner.customUserDataRef.secretRef
        to: Secret
    ignore: [spec.k0sConfigSpec.k0s]
    clusterSecrets: [{ suffix: frp-token }]
    recreates: [{ kind: Deployment.apps, name: "{name}-frps" }]
    kubeconfigs: [proxied-kubeconfig, tunneled-kubeconfig]
    needsCa: true
  K0smotronControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.certificateRefs[]
          - spec.kineDataSourceSecretName # v1beta1
          - spec.kubeconfigRef # v1beta1
          - spec.remoteHostCluster.kubeconfigRef
          - spec.storage.kine.dataSourceSecretName
          - spec.manifests[].secret.secretName
          - spec.manifests[].projected.sources[].secret
          - spec.mounts[].secret.secretName
          - spec.mounts[].projected.sources[].secret
        to: Secret
      - path:
          - spec.manifests[].configMap
          - spec.manifests[].projected.sources[].configMap
          - spec.mounts[].configMap
          - spec.mounts[].projected.sources[].configMap
        to: ConfigMap
      - path:
          - spec.manifests[].persistentVolumeClaim.claimName
          - spec.mounts[].persistentVolumeClaim.claimName
        to: PersistentVolumeClaim
      - path:
          - spec.etcd.persistence.storageClass # v1beta1
          - spec.persistence.persistentVolumeClaim.spec.storageClassName
          - spec.storage.etcd.persistence.storageClass
          - spec.storage.nats.persistence.storageClass
        to: StorageClass.storage.k8s.io
      - { path: spec.ingress.className, to: IngressClass.networking.k8s.io }
    ignore: [spec.k0sConfig, spec.patches]
    hosts:
      outcome: The control plane's Pods and Service are deleted with their owner, and its volumes do not move.
      unless: spec.remoteHostCluster.kubeconfigRef
    needsCa: true
  Cluster.k0smotron.io:
    references:
      - path:
          - spec.certificateRefs[]
          - spec.kineDataSourceSecretName # v1beta1
          - spec.kubeconfigRef # v1beta1
          - spec.remoteHostCluster.kubeconfigRef
          - spec.storage.kine.dataSourceSecretName
          - spec.manifests[].secret.secretName
          - spec.manifests[].projected.sources[].secret
          - spec.mounts[].secret.secretName
          - spec.mounts[].projected.sources[].secret
        to: Secret
      - path:
          - spec.manifests[].configMap
          - spec.manifests[].projected.sources[].configMap
          - spec.mounts[].configMap
          - spec.mounts[].projected.sources[].configMap
        to: ConfigMap
      - path:
          - spec.manifests[].persistentVolumeClaim.claimName
          - spec.mounts[].persistentVolumeClaim.claimName
        to: PersistentVolumeClaim
      - path:
          - spec.etcd.persistence.storageClass # v1beta1
          - spec.persistence.persistentVolumeClaim.spec.storageClassName
          - spec.storage.etcd.persistence.storageClass
          - spec.storage.nats.persistence.storageClass
        to: StorageClass.storage.k8s.io
      - { path: spec.ingress.className, to: IngressClass.networking.k8s.io }
    ignore: [spec.k0sConfig, spec.patches]
    # Not its StatefulSets or Services: new ones would have neither the data nor the address of the control plane.
    recreates:
      - { kind: CronJob.batch, name: "kmc-{name}-defrag" }
      - { kind: Ingress.networking.k8s.io, name: "kmc-{name}" }
  JoinTokenRequest.k0smotron.io:
    references:
      - { path: spec.clusterName, to: Cluster.k0smotron.io, owner: target }
      - { path: spec.clusterRef, to: Cluster.k0smotron.io } # v1beta1
  RemoteCluster.infrastructure.cluster.x-k8s.io:
    template: true
  RemoteMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.sshKeyRef
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.imagePullSecrets[]
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.volumes[].secret.secretName
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.volumes[].projected.sources[].secret
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.containers[].env[].valueFrom.secretKeyRef
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.containers[].envFrom[].secretRef
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.initContainers[].env[].valueFrom.secretKeyRef
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.initContainers[].envFrom[].secretRef
        to: Secret
      - path:
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.volumes[].configMap
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.volumes[].projected.sources[].configMap
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.containers[].env[].valueFrom.configMapKeyRef
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.containers[].envFrom[].configMapRef
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.initContainers[].env[].valueFrom.configMapKeyRef
          - spec.provisionJob.jobSpecTemplate.spec.template.spec.initContainers[].envFrom[].configMapRef
        to: ConfigMap
      - {
          path: "spec.provisionJob.jobSpecTemplate.spec.template.spec.volumes[].persistentVolumeClaim.claimName",
          to: PersistentVolumeClaim,
        }
      - { path: spec.provisionJob.jobSpecTemplate.spec.template.spec.serviceAccountName, to: ServiceAccount }
    picksFrom:
      - { to: PooledRemoteMachine.infrastructure.cluster.x-k8s.io, sharing: { own: spec.pool, theirs: spec.pool } }
    recreates:
      - { kind: Job.batch, listedIn: spec.provisionJob.jobSpecTemplate }
      - { kind: Job.batch, name: "*-{name}" }
  PooledRemoteMachine.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.machine.sshKeyRef, to: Secret }
    statusOnly:
      - path: status.machineRef.name
        outcome: The target hands out the pool's hosts afresh, so a RemoteMachine can get the address of another's host.
