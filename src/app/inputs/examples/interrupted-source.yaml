# A made-up dump of a source in which clusterctl had begun to delete. The last groups are gone, and the Cluster is paused.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: depot
  namespace: logistics
  uid: cd613e30-d8f1-4adf-91b7-584a2265b1f5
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
status:
  initialization:
    infrastructureProvisioned: true
    controlPlaneInitialized: true
  conditions:
    - { type: ControlPlaneInitialized, status: "True" }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevCluster
metadata:
  name: depot
  namespace: logistics
  uid: 1e2feb89-414c-443c-9027-c4d1c386bbc4
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: depot, uid: cd613e30-d8f1-4adf-91b7-584a2265b1f5 }
spec: {}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: depot-cp
  namespace: logistics
  uid: 35bf992d-c9e9-4616-a12e-7696a6cecc1b
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: depot, uid: cd613e30-d8f1-4adf-91b7-584a2265b1f5 }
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
  uid: 9b810e76-6ec9-4286-a3ca-828dd5f4b3b2
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: depot, uid: cd613e30-d8f1-4adf-91b7-584a2265b1f5 }
spec:
  template:
    spec: {}
---
apiVersion: v1
kind: Secret
metadata:
  name: depot-ca
  namespace: logistics
  uid: cd447e35-b8b6-48fe-842e-3d437204e52d
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 35bf992d-c9e9-4616-a12e-7696a6cecc1b,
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
  uid: 05b6e6e3-07d4-4edc-9143-1193e6c3f339
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 35bf992d-c9e9-4616-a12e-7696a6cecc1b,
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
  uid: afbd67f9-6196-49cf-a198-8ad9f06c144a
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 35bf992d-c9e9-4616-a12e-7696a6cecc1b,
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
  uid: c381e88f-38c0-48fd-8712-b8bc076f3787
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 35bf992d-c9e9-4616-a12e-7696a6cecc1b,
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
  uid: ad45f23d-3b1a-41df-987f-d2803bab6c39
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 35bf992d-c9e9-4616-a12e-7696a6cecc1b,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: depot-cp-xmhg5
  namespace: logistics
  uid: 6a8ac4ba-0580-4975-ad2f-89d94a2f20aa
  labels:
    cluster.x-k8s.io/cluster-name: depot
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: depot-cp,
        uid: 35bf992d-c9e9-4616-a12e-7696a6cecc1b,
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
status:
  nodeRef:
    name: depot-cp-xmhg5
---
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata:
  name: infrastructure-docker
  namespace: capd-system
  uid: a11d459a-2f97-4d87-9999-9e3fa46d6753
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
