apiVersion: moveorder/v1
kind: References
name: Tinkerbell
sources:
  - repository: github.com/tinkerbell/cluster-api-provider-tinkerbell
    commit: 35ff4e5e74e89da8c378abca2d9b00c378ef5291
  - repository: github.com/tinkerbell/tinkerbell
    commit: 9111b51c992046ce14a9a57f612f9ef0ffb0d698
controller: { provider: infrastructure-tinkerbell-tinkerbell, namespace: capt-system }
kinds:
  TinkerbellCluster.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.templateOverrideRef, to: Template.tinkerbell.org }
  TinkerbellMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.hardwareName, to: Hardware.tinkerbell.org }
    picksFrom: [{ to: Hardware.tinkerbell.org }]
    # An annotation on the Hardware says that it is provisioned, so the target has no need of these, but for the fault below.
    recreates:
      - { kind: Template.tinkerbell.org, name: "{name}" }
      - { kind: Workflow.tinkerbell.org, name: "{name}" }
      - { kind: Job.bmc.tinkerbell.org, name: "{name}-*" }
    faults:
      - ifSet: spec.hardwareName
        since: v0.6.0
        until: v0.6.2
        moveOnly: true
        loses: [Template.tinkerbell.org, Workflow.tinkerbell.org]
        outcome: The controller in the target makes the Workflow again, which provisions the running machine afresh.

  # Tinkerbell installs these itself, and labels some of the CRDs for clusterctl.
  Hardware.tinkerbell.org:
    crd: move
    references:
      - { path: spec.bmcRef, to: Machine.bmc.tinkerbell.org }
      - { path: spec.references.*, when: { resource: secrets }, to: Secret }
      - { path: spec.references.*, when: { resource: configmaps }, to: ConfigMap }
      - path: # v1alpha2
          - spec.bmc.connection.credentialsRef
          - spec.bmc.connection.providerOptions.rpc.hmac.secrets.*[]
        to: Secret
      # The machine's controller reads this annotation.
      - { path: 'metadata.annotations["hardware.tinkerbell.org/capt-template-override"]', to: Template.tinkerbell.org }
  Policy.tinkerbell.org:
    crd: move
    references:
      - { path: "spec.rules.workflowAutoCreation[].config.tasks[].taskRef", to: Task.tinkerbell.org }
      - path: spec.rules.workflowAutoCreation[].config.references.*
        when: { resource: secrets }
        to: Secret
      - path: spec.rules.workflowAutoCreation[].config.references.*
        when: { resource: configmaps }
        to: ConfigMap
  Task.tinkerbell.org:
    crd: move
    references:
      - { path: spec.references.*, when: { resource: secrets }, to: Secret }
      - { path: spec.references.*, when: { resource: configmaps }, to: ConfigMap }
  Template.tinkerbell.org:
    crd: unseen
  Workflow.tinkerbell.org:
    crd: unseen
    references:
      - { path: [spec.hardwareRef, "spec.tasks[].hardware.hardwareRef"], to: Hardware.tinkerbell.org }
      - { path: spec.templateRef, to: Template.tinkerbell.org }
      - { path: "spec.tasks[].taskRef", to: Task.tinkerbell.org }
      - { path: spec.references.*, when: { resource: secrets }, to: Secret }
      - { path: spec.references.*, when: { resource: configmaps }, to: ConfigMap }
    recreates: [{ kind: Job.bmc.tinkerbell.org, name: "*-{name}" }]
  WorkflowRuleSet.tinkerbell.org:
    crd: unseen
    references:
      - { path: spec.workflow.template.ref, to: Template.tinkerbell.org }
  Machine.bmc.tinkerbell.org:
    crd: move
    references:
      - path:
          - spec.connection.authSecretRef
          - spec.connection.providerOptions.rpc.hmac.secrets.*[]
        to: Secret
  Job.bmc.tinkerbell.org:
    crd: unseen
    references:
      - { path: spec.machineRef, to: Machine.bmc.tinkerbell.org }
      # v1alpha2
      - { path: spec.hardwareRef, to: Hardware.tinkerbell.org }
      - path:
          - spec.connection.credentialsRef
          - spec.connection.providerOptions.rpc.hmac.secrets.*[]
        to: Secret
    recreates: [{ kind: Task.bmc.tinkerbell.org, name: "{name}-task-*" }]
  Task.bmc.tinkerbell.org:
    crd: unseen
    references:
      - path:
          - spec.connection.authSecretRef
          - spec.connection.providerOptions.rpc.hmac.secrets.*[]
        to: Secret
