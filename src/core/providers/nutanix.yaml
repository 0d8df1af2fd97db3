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
      - path: spec.controlPlaneFailureDomains[]
        prefix: NutanixMetro/
        to: NutanixMetro.infrastructure.cluster.x-k8s.io
      - path: spec.controlPlaneFailureDomains[]
        prefix: NutanixMetroSite/
        to: NutanixMetroSite.infrastructure.cluster.x-k8s.io
      - { path: "spec.controlPlaneFailureDomains[]", to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io }
  NutanixMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      # The other kind, Image, is an image in Prism Central.
      - { path: spec.bootstrapRef, when: { kind: Secret }, to: Secret }
    faults:
      - ifSet: status.vmUUID
        until: v1.0.1
        severity: warning
        outcome: The machine may stay without a status in the target, and deleting it then leaves its VM running.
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

  # The controller reads the failure domain from the Machine. A plain name may also be that of an entry in the
  # NutanixCluster's older spec.failureDomains.
  Machine.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.failureDomain
        prefix: NutanixMetro/
        to: NutanixMetro.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
      - path: spec.failureDomain
        prefix: NutanixMetroSite/
        to: NutanixMetroSite.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
      - path: spec.failureDomain
        to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
        mayDangle: true
  MachineSet.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.template.spec.failureDomain
        prefix: NutanixMetro/
        to: NutanixMetro.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
      - path: spec.template.spec.failureDomain
        prefix: NutanixMetroSite/
        to: NutanixMetroSite.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
      - path: spec.template.spec.failureDomain
        to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
        mayDangle: true
  MachineDeployment.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.template.spec.failureDomain
        prefix: NutanixMetro/
        to: NutanixMetro.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
      - path: spec.template.spec.failureDomain
        prefix: NutanixMetroSite/
        to: NutanixMetroSite.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
      - path: spec.template.spec.failureDomain
        to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixMachine.infrastructure.cluster.x-k8s.io
        mayDangle: true
  Cluster.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.topology.workers.machineDeployments[].failureDomain
        prefix: NutanixMetro/
        to: NutanixMetro.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixCluster.infrastructure.cluster.x-k8s.io
      - path: spec.topology.workers.machineDeployments[].failureDomain
        prefix: NutanixMetroSite/
        to: NutanixMetroSite.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixCluster.infrastructure.cluster.x-k8s.io
      - path: spec.topology.workers.machineDeployments[].failureDomain
        to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixCluster.infrastructure.cluster.x-k8s.io
        mayDangle: true
  ClusterClass.cluster.x-k8s.io:
    partial: true
    references:
      - path: spec.workers.machineDeployments[].failureDomain
        prefix: NutanixMetro/
        to: NutanixMetro.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixCluster.infrastructure.cluster.x-k8s.io
      - path: spec.workers.machineDeployments[].failureDomain
        prefix: NutanixMetroSite/
        to: NutanixMetroSite.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixCluster.infrastructure.cluster.x-k8s.io
      - path: spec.workers.machineDeployments[].failureDomain
        to: NutanixFailureDomain.infrastructure.cluster.x-k8s.io
        onlyWith: NutanixCluster.infrastructure.cluster.x-k8s.io
        mayDangle: true
