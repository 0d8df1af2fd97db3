apiVersion: moveorder/v1
kind: References
name: Nutanix
sources:
  - repository: github.com/nutanix-cloud-native/cluster-api-provider-nutanix
    commit: 946f0db32e1d28b34cf37740da1ad7546adf793d
controller: { provider: infrastructure-nutanix, namespace: capx-system }
kinds:
  NutanixCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.prismCentral.credentialRef, when: { kind: Secret }, to: Secret, owner: referrer }
      - { path: spec.prismCentral.additionalTrustBundle, when: { kind: ConfigMap }, to: ConfigMap, owner: referrer }
      # A name can also be NutanixMetro/NAME or NutanixMetroSite/NAME. All three kinds move by their CRD's label.
      - path: spec.controlPlaneFailureDomains[]
        to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io
        mayDangle: true
  NutanixMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      # The other kind, Image, is an image in Prism Central.
      - { path: spec.bootstrapRef, when: { kind: Secret }, to: Secret }
  NutanixFailureDomain.infrastructure.cluster.x-k8s.io:
    crd: move
  NutanixMetro.infrastructure.cluster.x-k8s.io:
    crd: move
    references:
      - { path: "spec.failureDomains[]", to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io }
  NutanixMetroSite.infrastructure.cluster.x-k8s.io:
    crd: move
    references:
      - { path: spec.metroRef, to: NutanixMetro.infrastructure.cluster.x-k8s.io }
      - { path: spec.preferredFailureDomain, to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io }
  NutanixVirtualHADomain.infrastructure.cluster.x-k8s.io:
    crd: move
    references:
      - { path: spec.metroRef, to: NutanixMetro.infrastructure.cluster.x-k8s.io }
      - path: spec.movementGroups[].categoryRecoveryPlans[].failureDomainRef
        to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io
