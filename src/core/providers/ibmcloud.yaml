apiVersion: moveorder/v1
kind: References
name: IBM Cloud
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-ibmcloud
    commit: 290ac1e5b53a7c7008694732ed735cf42d483990
controller: { provider: infrastructure-ibmcloud, namespace: capi-ibmcloud-system }
kinds:
  IBMPowerVSCluster.infrastructure.cluster.x-k8s.io:
    template: true
  IBMPowerVSMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: [spec.imageRef, spec.image.import], to: IBMPowerVSImage.infrastructure.cluster.x-k8s.io }
  IBMPowerVSImage.infrastructure.cluster.x-k8s.io:
    references:
      # The controller looks up the IBMPowerVSCluster of this name, not the Cluster.
      - { path: spec.clusterName, to: IBMPowerVSCluster.infrastructure.cluster.x-k8s.io, owner: target }
  IBMVPCCluster.infrastructure.cluster.x-k8s.io:
    template: true
  IBMVPCMachine.infrastructure.cluster.x-k8s.io:
    template: true
