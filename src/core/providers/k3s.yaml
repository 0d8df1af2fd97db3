apiVersion: moveorder/v1
kind: References
name: K3s
sources:
  - repository: github.com/k3s-io/cluster-api-k3s
    commit: 7ed944f292e20aae69b3f4ae63497ab77144fff3
kinds:
  KThreesConfig.bootstrap.cluster.x-k8s.io:
    template: true
    references:
      - { path: "spec.files[].contentFrom.secret", to: Secret }
  KThreesControlPlane.controlplane.cluster.x-k8s.io:
    references:
      # The place of machineTemplate.infrastructureRef in v1beta1.
      - { path: spec.infrastructureTemplate, owner: cluster }
      - { path: "spec.kthreesConfigSpec.files[].contentFrom.secret", to: Secret }
    clusterSecrets: [{ suffix: token, owner: referrer }, { suffix: cca }]
    needsCa: true
  KThreesControlPlaneTemplate.controlplane.cluster.x-k8s.io:
    references:
      - { path: "spec.template.spec.kthreesConfigSpec.files[].contentFrom.secret", to: Secret }
