apiVersion: moveorder/v1
kind: References
name: Runtime extensions
sources:
  - repository: github.com/kubernetes-sigs/cluster-api
    commit: ae7ff047db499ac3858ade268ba38db8c9f128bb
kinds:
  ExtensionConfig.runtime.cluster.x-k8s.io:
    scope: cluster
    references:
      - { path: 'metadata.annotations["runtime.cluster.x-k8s.io/inject-ca-from-secret"]', to: Secret }
      - { path: spec.clientConfig.service, to: Service }
    gates: [{ name: RuntimeSDK, provider: cluster-api }]
  ClusterClass.cluster.x-k8s.io:
    references:
      - path:
          - spec.patches[].external.generateExtension # v1beta1
          - spec.patches[].external.validateExtension # v1beta1
          - spec.patches[].external.generatePatchesExtension
          - spec.patches[].external.validateTopologyExtension
          - spec.patches[].external.discoverVariablesExtension
          - spec.upgrade.external.generateUpgradePlanExtension
        to: ExtensionConfig.runtime.cluster.x-k8s.io
        namePart: after-dot
    gates: [{ name: RuntimeSDK, provider: cluster-api, ifSet: "spec.patches[].external" }]
