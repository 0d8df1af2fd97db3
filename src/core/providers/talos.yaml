apiVersion: moveorder/v1
kind: References
name: Talos
sources:
  - repository: github.com/siderolabs/cluster-api-bootstrap-provider-talos
    commit: e21a01e06ee321cd1ae9b57ba6a45493eb492396
  - repository: github.com/siderolabs/cluster-api-control-plane-provider-talos
    commit: 97b33e78ff1091bd143db6c428b8ed53ec3e0931
kinds:
  TalosConfig.bootstrap.cluster.x-k8s.io:
    template: true
    ignore: [spec.configPatches]
    # The controller owns the secrets bundle only if it made it.
    clusterSecrets: [{ suffix: talos }]
  TalosControlPlane.controlplane.cluster.x-k8s.io:
    references:
      - { path: spec.infrastructureTemplate, owner: cluster }
    ignore: [spec.controlPlaneConfig]
    # For its TalosConfigs, which manifests do not hold yet.
    clusterSecrets: [{ suffix: talos }]
    needsCa: true
  # It lists the addresses of the control plane's machines.
  Secret:
    partial: true
    rewrites: [{ path: data, name: "*-talosconfig", ownedBy: Cluster.cluster.x-k8s.io }]
