apiVersion: moveorder/v1
kind: References
name: Docker (CAPD)
sources:
  - repository: github.com/kubernetes-sigs/cluster-api
    commit: ae7ff047db499ac3858ade268ba38db8c9f128bb
  - repository: github.com/kubernetes-sigs/cluster-api
    commit: 30be34da2ba56735e128c280370df3135d048015
controller: { provider: infrastructure-docker, namespace: capd-system }
kinds:
  DevCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.backend.docker.loadBalancer.customHAProxyConfigTemplateRef, to: ConfigMap }
  DevMachine.infrastructure.cluster.x-k8s.io:
    template: true
  DevMachinePool.infrastructure.cluster.x-k8s.io:
    template: true
  # The Docker kinds are those of the second source, v1.13.5. The first no longer ships them.
  DockerCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.loadBalancer.customHAProxyConfigTemplateRef, to: ConfigMap }
  DockerMachine.infrastructure.cluster.x-k8s.io:
    template: true
  DockerMachinePool.infrastructure.cluster.x-k8s.io:
    template: true
