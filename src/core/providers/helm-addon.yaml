apiVersion: moveorder/v1
kind: References
name: Helm add-on
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-addon-provider-helm
    commit: 8c581411b5c06244fd29c5143db5ccb1fc36bfb4
controller: { provider: addon-helm, namespace: caaph-system }
kinds:
  HelmChartProxy.addons.cluster.x-k8s.io:
    crd: move-hierarchy
    references:
      - { path: [spec.credentials.secret, spec.tlsConfig.caSecret], to: Secret }
  HelmReleaseProxy.addons.cluster.x-k8s.io:
    references:
      - { path: [spec.credentials.secret, spec.tlsConfig.caSecret], to: Secret }
      - { path: spec.clusterRef, to: Cluster.cluster.x-k8s.io }
    faults:
      - until: v0.2.0
        moveOnly: true
        severity: warning
        outcome: The controller ignores a Cluster's pause, and may make a second one in the target before this arrives.
