apiVersion: moveorder/v1
kind: References
name: Widgets
kinds:
  WidgetCluster.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.loginSecret, to: Secret }
