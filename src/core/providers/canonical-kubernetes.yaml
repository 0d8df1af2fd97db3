apiVersion: moveorder/v1
kind: References
name: Canonical Kubernetes
sources:
  - repository: github.com/canonical/cluster-api-k8s
    commit: 212a208f86e84127bdb5fe57dc5a0205fd03072d
kinds:
  CK8sConfig.bootstrap.cluster.x-k8s.io:
    template: true
    references:
      - path:
          - spec.bootstrapConfig.contentFrom.secret
          - spec.controlPlane.datastoreServersSecretRef
          - spec.files[].contentFrom.secret
        to: Secret
  CK8sControlPlane.controlplane.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.machineTemplate.infrastructureTemplate, owner: cluster }
      - path:
          - spec.spec.bootstrapConfig.contentFrom.secret
          - spec.spec.controlPlane.datastoreServersSecretRef
          - spec.spec.files[].contentFrom.secret
        to: Secret
    # The last is a user's, for an external datastore.
    clusterSecrets: [{ suffix: token, owner: referrer }, { suffix: cca }, { suffix: apiserver-etcd-client }]
    needsCa: true
