# A made-up dump in which an APIRecord has no owner, and moves because its CRD has the move label.
# Its controller learns from the Cluster that it should pause, so it has to be created after the Cluster.
# Both are in group 1, where only an order can see to that.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: kiosk
  namespace: edge
  uid: 0e49e226-8824-4280-9564-07ef7c52f60e
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: DevCluster
    name: kiosk
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: kiosk-cp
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
  name: kiosk
  namespace: edge
  uid: 4ea2c4bf-3a07-47d2-985b-af4a984ac3c6
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: kiosk, uid: 0e49e226-8824-4280-9564-07ef7c52f60e }
spec: {}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: kiosk-cp
  namespace: edge
  uid: df22e650-8975-4d06-9561-ca9475b8d1c2
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: kiosk, uid: 0e49e226-8824-4280-9564-07ef7c52f60e }
spec:
  replicas: 1
  version: v1.34.1
  machineTemplate:
    spec: { infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: kiosk-cp } }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevMachineTemplate
metadata:
  name: kiosk-cp
  namespace: edge
  uid: 320fdc86-af26-4139-9579-158e272b3732
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: kiosk, uid: 0e49e226-8824-4280-9564-07ef7c52f60e }
spec:
  template:
    spec: {}
---
apiVersion: v1
kind: Secret
metadata:
  name: kiosk-ca
  namespace: edge
  uid: 5046860e-b7ee-41e0-96c1-bef8ef7d1961
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: kiosk-cp,
        uid: df22e650-8975-4d06-9561-ca9475b8d1c2,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: kiosk-etcd
  namespace: edge
  uid: 458d6fe5-ab6a-40c5-9d02-a743daba40d9
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: kiosk-cp,
        uid: df22e650-8975-4d06-9561-ca9475b8d1c2,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: kiosk-proxy
  namespace: edge
  uid: 08c88681-be75-4be6-99e0-66fb6713880d
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: kiosk-cp,
        uid: df22e650-8975-4d06-9561-ca9475b8d1c2,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: kiosk-sa
  namespace: edge
  uid: ea873c60-1dbe-4c30-9be7-e04b573007fe
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: kiosk-cp,
        uid: df22e650-8975-4d06-9561-ca9475b8d1c2,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: kiosk-kubeconfig
  namespace: edge
  uid: 8a67f8d9-be3b-44a1-929f-145c19ca2df4
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: kiosk-cp,
        uid: df22e650-8975-4d06-9561-ca9475b8d1c2,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: kiosk-cp-xmhg5
  namespace: edge
  uid: 933a9e12-5d59-4d80-94e7-9f88888982e7
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: kiosk-cp,
        uid: df22e650-8975-4d06-9561-ca9475b8d1c2,
      }
spec:
  clusterName: kiosk
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: kiosk-cp-xmhg5 }
    dataSecretName: kiosk-cp-xmhg5
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: DevMachine
    name: kiosk-cp-xmhg5
status:
  nodeRef:
    name: kiosk-cp-xmhg5
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevMachine
metadata:
  name: kiosk-cp-xmhg5
  namespace: edge
  uid: cfa1d1ae-6131-4b6a-9d59-94e2edceba79
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: kiosk-cp-xmhg5,
        uid: 933a9e12-5d59-4d80-94e7-9f88888982e7,
      }
spec: {}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: kiosk-cp-xmhg5
  namespace: edge
  uid: 267370e1-ac7a-4e41-92f4-4aa07172edd8
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: kiosk-cp-xmhg5,
        uid: 933a9e12-5d59-4d80-94e7-9f88888982e7,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: kiosk-cp-xmhg5
  namespace: edge
  uid: 3222f8d9-8e4d-464d-955d-9f2002ccb109
  labels:
    cluster.x-k8s.io/cluster-name: kiosk
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: kiosk-cp-xmhg5,
        uid: 267370e1-ac7a-4e41-92f4-4aa07172edd8,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: addons.example.com/v1
kind: APIRecord
metadata:
  name: kiosk-api
  namespace: edge
  uid: 125e664d-56a0-476a-9c53-cfdff6aa4638
spec:
  clusterName: kiosk
  hostname: api.kiosk.example.com
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kube-root-ca.crt
  namespace: edge
  uid: 016890d8-83b0-4066-9c85-d68204078ec3
data:
  ca.crt: example
---
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata:
  name: infrastructure-docker
  namespace: capd-system
  uid: 7659a420-4c1c-48ac-93f3-e87c2de45d0d
providerName: docker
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  {
    name: apirecords.addons.example.com,
    labels: { clusterctl.cluster.x-k8s.io: "", clusterctl.cluster.x-k8s.io/move: "" },
  }
spec: { group: addons.example.com, names: { kind: APIRecord, plural: apirecords }, scope: Namespaced }
