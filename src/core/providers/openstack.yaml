apiVersion: moveorder/v1
kind: References
name: OpenStack
sources:
  - repository: github.com/kubernetes-sigs/cluster-api-provider-openstack
    commit: e52de58abe6f70f4ad3ad7f7f51632bfd70354b7
  - repository: github.com/k-orc/openstack-resource-controller
    commit: c22784ca3ff51e5a126ad5fec000205ad43eb16c
controller: { provider: infrastructure-openstack, namespace: capo-system }
kinds:
  OpenStackCluster.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: [spec.identityRef, spec.bastion.spec.identityRef], when: { type: [Secret, ""] }, to: Secret }
      - path: [spec.identityRef, spec.bastion.spec.identityRef]
        when: { type: ClusterIdentity }
        to: OpenStackClusterIdentity.infrastructure.cluster.x-k8s.io
      - { path: spec.bastion.spec.image.imageRef, to: Image.openstack.k-orc.cloud }
      - { path: spec.bastion.spec.floatingIPPoolRef, to: OpenStackFloatingIPPool.infrastructure.cluster.x-k8s.io }
  OpenStackClusterIdentity.infrastructure.cluster.x-k8s.io:
    scope: cluster
    usableFrom: { selector: spec.namespaceSelector }
    references:
      - { path: spec.secretRef, to: Secret }
  OpenStackMachine.infrastructure.cluster.x-k8s.io:
    template: true
    references:
      - { path: spec.identityRef, when: { type: [Secret, ""] }, to: Secret }
      - path: spec.identityRef
        when: { type: ClusterIdentity }
        to: OpenStackClusterIdentity.infrastructure.cluster.x-k8s.io
      - { path: spec.image.imageRef, to: Image.openstack.k-orc.cloud }
      - { path: spec.floatingIPPoolRef, to: OpenStackFloatingIPPool.infrastructure.cluster.x-k8s.io }
  OpenStackServer.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.identityRef, when: { type: [Secret, ""] }, to: Secret }
      - path: spec.identityRef
        when: { type: ClusterIdentity }
        to: OpenStackClusterIdentity.infrastructure.cluster.x-k8s.io
      - { path: spec.image.imageRef, to: Image.openstack.k-orc.cloud }
      - { path: spec.floatingIPPoolRef, to: OpenStackFloatingIPPool.infrastructure.cluster.x-k8s.io }
      - { path: spec.userDataRef, to: Secret }
  OpenStackFloatingIPPool.infrastructure.cluster.x-k8s.io:
    references:
      - { path: spec.identityRef, when: { type: [Secret, ""] }, to: Secret }
      - path: spec.identityRef
        when: { type: ClusterIdentity }
        to: OpenStackClusterIdentity.infrastructure.cluster.x-k8s.io
  # OpenStack Resource Controller is installed apart from the provider.
  Image.openstack.k-orc.cloud:
    crd: unseen
    references:
      - { path: spec.cloudCredentialsRef, keys: { name: secretName }, to: Secret }
