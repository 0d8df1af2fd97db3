# A made-up dump of the target of that move. Everything has arrived, with no status, and is still paused.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: depot
  namespace: logistics
  uid: d95bafc8-f2a4-427b-9cf4-bb99f4bea973
spec:
  paused: true
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: DevCluster
    name: depot
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: depot-cp
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevCluster
metadata:
  name: depot
  namespace: logistics
  uid: 5c6e4337-15ba-4bdd-9772-19d30e7a269f
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: depot, uid: d95bafc8-f2a4-427b-9cf4-bb99f4bea973 }
spec: {}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: depot-cp
  namespace: logistics
  uid: 4067c358-4ee2-47f8-9a94-e3e8ab73738f
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: depot, uid: d95bafc8-f2a4-427b-9cf4-bb99f4bea973 }
spec:
  replicas: 1
  version: v1.34.1
  machineTemplate:
    spec: { infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: depot-cp } }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevMachineTemplate
metadata:
  name: depot-cp
  namespace: logistics
  uid: ffed9235-288b-4781-ae66-267594c9c950
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: depot, uid: d95bafc8-f2a4-427b-9cf4-bb99f4bea973 }
spec:
  template:
    spec: {}
---
apiVersion: v1
kind: Secret
metadata:
  name: depot-ca
  namespace: logistics
  uid: 82523e86-feac-4eb7-9c38-f519b91751da
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 4067c358-4ee2-47f8-9a94-e3e8ab73738f,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: depot-etcd
  namespace: logistics
  uid: e6b58de7-44ab-4cce-8087-7b6f71e1f6d2
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 4067c358-4ee2-47f8-9a94-e3e8ab73738f,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: depot-proxy
  namespace: logistics
  uid: e8624fab-5186-4e32-ae8d-7ee9770348a0
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 4067c358-4ee2-47f8-9a94-e3e8ab73738f,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: depot-sa
  namespace: logistics
  uid: 2d6c797f-8f7d-4b78-aa1b-e9cd8697bbd0
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 4067c358-4ee2-47f8-9a94-e3e8ab73738f,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: depot-kubeconfig
  namespace: logistics
  uid: 829a48d4-22fe-49a2-ac70-501e533c9135
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 4067c358-4ee2-47f8-9a94-e3e8ab73738f,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: depot-cp-xmhg5
  namespace: logistics
  uid: fec3f6b3-2e8d-4b8a-8f54-f8ceacaab39e
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 4067c358-4ee2-47f8-9a94-e3e8ab73738f,
      }
spec:
  clusterName: depot
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: depot-cp-xmhg5 }
    dataSecretName: depot-cp-xmhg5
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: DevMachine
    name: depot-cp-xmhg5
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevMachine
metadata:
  name: depot-cp-xmhg5
  namespace: logistics
  uid: e89204e2-e816-4561-867e-5e15bc01bfce
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: depot-cp-xmhg5,
        uid: fec3f6b3-2e8d-4b8a-8f54-f8ceacaab39e,
      }
spec: {}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: depot-cp-xmhg5
  namespace: logistics
  uid: dbe53fca-fb21-47df-9ca4-95fa5a91c89b
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: depot-cp-xmhg5,
        uid: fec3f6b3-2e8d-4b8a-8f54-f8ceacaab39e,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: depot-cp-xmhg5
  namespace: logistics
  uid: bd143fa9-b714-410c-a65d-7435c1066932
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: depot-cp-xmhg5,
        uid: dbe53fca-fb21-47df-9ca4-95fa5a91c89b,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata:
  name: infrastructure-docker
  namespace: capd-system
  uid: 7f81375e-ecc1-4b63-8773-3e847d718d73
providerName: docker
version: v1.11.2
type: InfrastructureProvider
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clusters.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: Cluster, plural: clusters }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: devclusters.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: infrastructure.cluster.x-k8s.io, names: { kind: DevCluster, plural: devclusters }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: kubeadmcontrolplanes.controlplane.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: controlplane.cluster.x-k8s.io,
    names: { kind: KubeadmControlPlane, plural: kubeadmcontrolplanes },
    scope: Namespaced,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: devmachinetemplates.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: DevMachineTemplate, plural: devmachinetemplates },
    scope: Namespaced,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: machines.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: Machine, plural: machines }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: devmachines.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: infrastructure.cluster.x-k8s.io, names: { kind: DevMachine, plural: devmachines }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: kubeadmconfigs.bootstrap.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: bootstrap.cluster.x-k8s.io, names: { kind: KubeadmConfig, plural: kubeadmconfigs }, scope: Namespaced }
