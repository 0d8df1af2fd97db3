# A made-up dump of three vSphere clusters, cut down to the fields that matter for a move.
# Their ClusterClass is in another namespace, so it is copied with its templates and stays in the source too.
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
  namespace: platform
  uid: 4bbea831-5ae8-4f56-9439-e3d5fa9e5a16
spec:
  infrastructure:
    templateRef: { apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: VSphereClusterTemplate, name: standard }
  controlPlane:
    templateRef:
      { apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: standard }
    machineInfrastructure:
      {
        templateRef:
          { apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: VSphereMachineTemplate, name: standard-cp },
      }
  workers:
    machineDeployments:
      [
        {
          class: worker,
          bootstrap:
            {
              templateRef:
                { apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: standard-worker },
            },
          infrastructure:
            {
              templateRef:
                {
                  apiVersion: infrastructure.cluster.x-k8s.io/v1beta2,
                  kind: VSphereMachineTemplate,
                  name: standard-worker,
                },
            },
        },
      ]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereClusterTemplate
metadata:
  name: standard
  namespace: platform
  uid: a1d441e6-4d4e-4fd5-9853-51b39101c6c9
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: ClusterClass,
        name: standard,
        uid: 4bbea831-5ae8-4f56-9439-e3d5fa9e5a16,
      }
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata:
  name: standard
  namespace: platform
  uid: 9366dc3b-6d86-486a-942c-ae885b00a66f
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: ClusterClass,
        name: standard,
        uid: 4bbea831-5ae8-4f56-9439-e3d5fa9e5a16,
      }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: standard-cp
  namespace: platform
  uid: 8de0f412-d574-48cc-93c1-b2177f3f81b5
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: ClusterClass,
        name: standard,
        uid: 4bbea831-5ae8-4f56-9439-e3d5fa9e5a16,
      }
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: standard-worker
  namespace: platform
  uid: 239b95a8-84e7-4e8e-9b25-2ee091ce084f
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: ClusterClass,
        name: standard,
        uid: 4bbea831-5ae8-4f56-9439-e3d5fa9e5a16,
      }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: standard-worker
  namespace: platform
  uid: f3283450-85d7-4530-9bea-c1940dcd97d0
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: ClusterClass,
        name: standard,
        uid: 4bbea831-5ae8-4f56-9439-e3d5fa9e5a16,
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: lisbon
  namespace: stores
  uid: b9ee40f4-3ce4-481e-9fce-7de31b6c7fef
spec:
  topology:
    classRef: { name: standard, namespace: platform }
    version: v1.34.1
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: lisbon
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: lisbon-cp
status:
  initialization:
    infrastructureProvisioned: true
    controlPlaneInitialized: true
  conditions:
    - { type: ControlPlaneInitialized, status: "True" }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: lisbon
  namespace: stores
  uid: 1b3b4b18-4489-4d5f-9ca4-390551efdca3
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: lisbon, uid: b9ee40f4-3ce4-481e-9fce-7de31b6c7fef }
spec:
  server: vcenter.example.com
  identityRef:
    kind: Secret
    name: lisbon-vcenter
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: lisbon-cp
  namespace: stores
  uid: 614f00fb-4508-48f1-93bf-edf6c2da29a0
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: lisbon, uid: b9ee40f4-3ce4-481e-9fce-7de31b6c7fef }
spec:
  replicas: 1
  version: v1.34.1
  machineTemplate:
    spec:
      {
        infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: lisbon-cp },
      }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: lisbon-cp
  namespace: stores
  uid: 9364f0f2-476a-446c-90ec-a830afd43982
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: lisbon, uid: b9ee40f4-3ce4-481e-9fce-7de31b6c7fef }
spec:
  template:
    spec: { template: ubuntu-2404, numCPUs: 4 }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: lisbon-workers
  namespace: stores
  uid: 7c0a775b-0852-4a75-93bd-e1fc8b552a80
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: lisbon, uid: b9ee40f4-3ce4-481e-9fce-7de31b6c7fef }
spec:
  template:
    spec: { template: ubuntu-2404, numCPUs: 4 }
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-ca
  namespace: stores
  uid: 198e8bbf-0a25-47ea-9064-771eddd59b52
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: lisbon-cp,
        uid: 614f00fb-4508-48f1-93bf-edf6c2da29a0,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-etcd
  namespace: stores
  uid: 177d1a7b-9e27-4399-9197-c70e86e91878
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: lisbon-cp,
        uid: 614f00fb-4508-48f1-93bf-edf6c2da29a0,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-proxy
  namespace: stores
  uid: 8e5ca3a5-db8c-4169-98e9-27807b5a8c19
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: lisbon-cp,
        uid: 614f00fb-4508-48f1-93bf-edf6c2da29a0,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-sa
  namespace: stores
  uid: 697f3978-9fd3-4c91-9d07-6df53a023528
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: lisbon-cp,
        uid: 614f00fb-4508-48f1-93bf-edf6c2da29a0,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-kubeconfig
  namespace: stores
  uid: 0a5e70a9-fdde-4b71-9ddd-38ba688ea775
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: lisbon-cp,
        uid: 614f00fb-4508-48f1-93bf-edf6c2da29a0,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: lisbon-cp-p5fxn
  namespace: stores
  uid: b5b023f7-f99e-4cc9-9a26-71f169bc76b9
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: lisbon-cp,
        uid: 614f00fb-4508-48f1-93bf-edf6c2da29a0,
      }
spec:
  clusterName: lisbon
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: lisbon-cp-p5fxn }
    dataSecretName: lisbon-cp-p5fxn
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    name: lisbon-cp-p5fxn
status:
  nodeRef:
    name: lisbon-cp-p5fxn
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata:
  name: lisbon-cp-p5fxn
  namespace: stores
  uid: 9211d2b8-4fb6-4023-9303-ab3d6202a8c5
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: lisbon-cp-p5fxn,
        uid: b5b023f7-f99e-4cc9-9a26-71f169bc76b9,
      }
spec:
  template: ubuntu-2404
  numCPUs: 4
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: lisbon-cp-p5fxn
  namespace: stores
  uid: 6e6c6264-35ce-465b-9aef-55532cf0a007
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: lisbon-cp-p5fxn,
        uid: b5b023f7-f99e-4cc9-9a26-71f169bc76b9,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-cp-p5fxn
  namespace: stores
  uid: 02049b50-a187-4a5c-9aa2-70eb5c2f34df
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: lisbon-cp-p5fxn,
        uid: 6e6c6264-35ce-465b-9aef-55532cf0a007,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: lisbon-workers
  namespace: stores
  uid: 199e9645-81cb-44e6-9c06-ddae3d67974b
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: lisbon, uid: b9ee40f4-3ce4-481e-9fce-7de31b6c7fef }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: lisbon-workers
  namespace: stores
  uid: 26ea5152-5aa2-4321-9d53-315d49ae58d0
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: lisbon, uid: b9ee40f4-3ce4-481e-9fce-7de31b6c7fef }
spec:
  clusterName: lisbon
  replicas: 2
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: lisbon-workers } },
        infrastructureRef:
          { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: lisbon-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  name: lisbon-workers-mxm6s
  namespace: stores
  uid: c9490270-ee36-469f-9b94-7a3f3187a79e
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineDeployment,
        name: lisbon-workers,
        uid: 26ea5152-5aa2-4321-9d53-315d49ae58d0,
      }
spec:
  clusterName: lisbon
  replicas: 2
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: lisbon-workers } },
        infrastructureRef:
          { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: lisbon-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: lisbon-workers
  namespace: stores
  uid: 873a3af9-34bf-4c80-954f-ecc897c24ddd
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: lisbon, uid: b9ee40f4-3ce4-481e-9fce-7de31b6c7fef }
spec:
  clusterName: lisbon
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: lisbon-workers-mxm6s-jw9vd
  namespace: stores
  uid: b3b977c2-bf1d-44ce-94d9-38765bb6aef2
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: lisbon-workers-mxm6s,
        uid: c9490270-ee36-469f-9b94-7a3f3187a79e,
      }
spec:
  clusterName: lisbon
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: lisbon-workers-mxm6s-jw9vd }
    dataSecretName: lisbon-workers-mxm6s-jw9vd
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    name: lisbon-workers-mxm6s-jw9vd
status:
  nodeRef:
    name: lisbon-workers-mxm6s-jw9vd
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata:
  name: lisbon-workers-mxm6s-jw9vd
  namespace: stores
  uid: 2dfee02c-38aa-46c1-93ed-ac20d53094a4
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: lisbon-workers-mxm6s-jw9vd,
        uid: b3b977c2-bf1d-44ce-94d9-38765bb6aef2,
      }
spec:
  template: ubuntu-2404
  numCPUs: 4
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: lisbon-workers-mxm6s-jw9vd
  namespace: stores
  uid: 4d371a17-df6b-4eec-9a94-0c45994724e6
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: lisbon-workers-mxm6s-jw9vd,
        uid: b3b977c2-bf1d-44ce-94d9-38765bb6aef2,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-workers-mxm6s-jw9vd
  namespace: stores
  uid: 59d59d34-997f-413d-986e-7d44e53d47bf
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: lisbon-workers-mxm6s-jw9vd,
        uid: 4d371a17-df6b-4eec-9a94-0c45994724e6,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: lisbon-workers-mxm6s-dcccm
  namespace: stores
  uid: f3c401c7-4bcf-49f8-9120-79ea03ed4c5e
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: lisbon-workers-mxm6s,
        uid: c9490270-ee36-469f-9b94-7a3f3187a79e,
      }
spec:
  clusterName: lisbon
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: lisbon-workers-mxm6s-dcccm }
    dataSecretName: lisbon-workers-mxm6s-dcccm
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    name: lisbon-workers-mxm6s-dcccm
status:
  nodeRef:
    name: lisbon-workers-mxm6s-dcccm
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata:
  name: lisbon-workers-mxm6s-dcccm
  namespace: stores
  uid: 7161670c-4499-4811-9d14-a7536f0c8490
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: lisbon-workers-mxm6s-dcccm,
        uid: f3c401c7-4bcf-49f8-9120-79ea03ed4c5e,
      }
spec:
  template: ubuntu-2404
  numCPUs: 4
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: lisbon-workers-mxm6s-dcccm
  namespace: stores
  uid: fc003f83-fbd4-4e8e-90cb-3f324168fad9
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: lisbon-workers-mxm6s-dcccm,
        uid: f3c401c7-4bcf-49f8-9120-79ea03ed4c5e,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-workers-mxm6s-dcccm
  namespace: stores
  uid: b802a814-d77e-4d13-93f7-782deb9de34d
  labels:
    cluster.x-k8s.io/cluster-name: lisbon
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: lisbon-workers-mxm6s-dcccm,
        uid: fc003f83-fbd4-4e8e-90cb-3f324168fad9,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: lisbon-vcenter
  namespace: stores
  uid: 66050fa0-05f2-486c-9102-d631b63e0ae9
  ownerReferences:
    - {
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2,
        kind: VSphereCluster,
        name: lisbon,
        uid: 1b3b4b18-4489-4d5f-9ca4-390551efdca3,
      }
data:
  username: ZXhhbXBsZQ==
  password: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: oslo
  namespace: stores
  uid: a59ce592-929a-4691-97aa-06ed59026dbf
spec:
  topology:
    classRef: { name: standard, namespace: platform }
    version: v1.34.1
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: oslo
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: oslo-cp
status:
  initialization:
    infrastructureProvisioned: true
    controlPlaneInitialized: true
  conditions:
    - { type: ControlPlaneInitialized, status: "True" }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: oslo
  namespace: stores
  uid: 17429902-42b7-4e8f-9b76-1a6211467ca4
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: oslo, uid: a59ce592-929a-4691-97aa-06ed59026dbf }
spec:
  server: vcenter.example.com
  identityRef:
    kind: Secret
    name: oslo-vcenter
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: oslo-cp
  namespace: stores
  uid: df83596c-d6be-4bdc-9c8c-466f38d00b92
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: oslo, uid: a59ce592-929a-4691-97aa-06ed59026dbf }
spec:
  replicas: 1
  version: v1.34.1
  machineTemplate:
    spec:
      { infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: oslo-cp } }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: oslo-cp
  namespace: stores
  uid: 4275c45c-8c94-4e2b-98a6-886848efbb60
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: oslo, uid: a59ce592-929a-4691-97aa-06ed59026dbf }
spec:
  template:
    spec: { template: ubuntu-2404, numCPUs: 4 }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: oslo-workers
  namespace: stores
  uid: b696d384-d29f-42c2-94a8-161635c46576
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: oslo, uid: a59ce592-929a-4691-97aa-06ed59026dbf }
spec:
  template:
    spec: { template: ubuntu-2404, numCPUs: 4 }
---
apiVersion: v1
kind: Secret
metadata:
  name: oslo-ca
  namespace: stores
  uid: a06d08d3-56ca-4edd-9bbe-dfa9ff04bcc3
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: oslo-cp,
        uid: df83596c-d6be-4bdc-9c8c-466f38d00b92,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: oslo-etcd
  namespace: stores
  uid: 7f336852-8925-4eaf-9ad2-672279a26f52
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: oslo-cp,
        uid: df83596c-d6be-4bdc-9c8c-466f38d00b92,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: oslo-proxy
  namespace: stores
  uid: df1e3feb-9c31-4db1-9bb5-2cb86f65fd58
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: oslo-cp,
        uid: df83596c-d6be-4bdc-9c8c-466f38d00b92,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: oslo-sa
  namespace: stores
  uid: ebfcb83e-39bd-4256-9cdd-53ee459771c2
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: oslo-cp,
        uid: df83596c-d6be-4bdc-9c8c-466f38d00b92,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: oslo-kubeconfig
  namespace: stores
  uid: bf6afd71-4656-4d00-9380-ac97df8acde6
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: oslo-cp,
        uid: df83596c-d6be-4bdc-9c8c-466f38d00b92,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: oslo-cp-rb8qb
  namespace: stores
  uid: f837d74d-3d23-482f-9b24-28226761f50d
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: oslo-cp,
        uid: df83596c-d6be-4bdc-9c8c-466f38d00b92,
      }
spec:
  clusterName: oslo
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: oslo-cp-rb8qb }
    dataSecretName: oslo-cp-rb8qb
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    name: oslo-cp-rb8qb
status:
  nodeRef:
    name: oslo-cp-rb8qb
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata:
  name: oslo-cp-rb8qb
  namespace: stores
  uid: 5d477b07-4084-41bc-91b0-a06ff0d997ab
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: oslo-cp-rb8qb,
        uid: f837d74d-3d23-482f-9b24-28226761f50d,
      }
spec:
  template: ubuntu-2404
  numCPUs: 4
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: oslo-cp-rb8qb
  namespace: stores
  uid: 02ed4bf5-8412-4497-9908-e01be15e20c0
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: oslo-cp-rb8qb,
        uid: f837d74d-3d23-482f-9b24-28226761f50d,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: oslo-cp-rb8qb
  namespace: stores
  uid: 1a9543f7-4f0a-473a-9ffa-96d0a76d0098
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: oslo-cp-rb8qb,
        uid: 02ed4bf5-8412-4497-9908-e01be15e20c0,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: oslo-workers
  namespace: stores
  uid: ff42d7c9-184f-47f2-9601-439da8b3a9b1
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: oslo, uid: a59ce592-929a-4691-97aa-06ed59026dbf }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: oslo-workers
  namespace: stores
  uid: b201488c-b5cf-4813-984c-80728dded041
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: oslo, uid: a59ce592-929a-4691-97aa-06ed59026dbf }
spec:
  clusterName: oslo
  replicas: 1
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: oslo-workers } },
        infrastructureRef:
          { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: oslo-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  name: oslo-workers-5xnk7
  namespace: stores
  uid: 6b99229e-a40a-4d4c-9d69-57e59da7cbaa
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineDeployment,
        name: oslo-workers,
        uid: b201488c-b5cf-4813-984c-80728dded041,
      }
spec:
  clusterName: oslo
  replicas: 1
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: oslo-workers } },
        infrastructureRef:
          { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: oslo-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: oslo-workers
  namespace: stores
  uid: 3711184b-8627-4f3c-9584-8f2af80855d9
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: oslo, uid: a59ce592-929a-4691-97aa-06ed59026dbf }
spec:
  clusterName: oslo
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: oslo-workers-5xnk7-mc8rt
  namespace: stores
  uid: d5715c78-2572-4d77-9abc-239f97ecf1c6
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: oslo-workers-5xnk7,
        uid: 6b99229e-a40a-4d4c-9d69-57e59da7cbaa,
      }
spec:
  clusterName: oslo
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: oslo-workers-5xnk7-mc8rt }
    dataSecretName: oslo-workers-5xnk7-mc8rt
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    name: oslo-workers-5xnk7-mc8rt
status:
  nodeRef:
    name: oslo-workers-5xnk7-mc8rt
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata:
  name: oslo-workers-5xnk7-mc8rt
  namespace: stores
  uid: 08e04f3c-b7ca-425e-9487-2cbc137bc43b
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: oslo-workers-5xnk7-mc8rt,
        uid: d5715c78-2572-4d77-9abc-239f97ecf1c6,
      }
spec:
  template: ubuntu-2404
  numCPUs: 4
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: oslo-workers-5xnk7-mc8rt
  namespace: stores
  uid: 213f3cde-83c4-42c8-98aa-1375e2b93709
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: oslo-workers-5xnk7-mc8rt,
        uid: d5715c78-2572-4d77-9abc-239f97ecf1c6,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: oslo-workers-5xnk7-mc8rt
  namespace: stores
  uid: d1c4d512-34a4-4efe-9387-cf31f675853f
  labels:
    cluster.x-k8s.io/cluster-name: oslo
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: oslo-workers-5xnk7-mc8rt,
        uid: 213f3cde-83c4-42c8-98aa-1375e2b93709,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: oslo-vcenter
  namespace: stores
  uid: e2120b7e-f724-4221-96d3-c19d12d7040e
  ownerReferences:
    - {
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2,
        kind: VSphereCluster,
        name: oslo,
        uid: 17429902-42b7-4e8f-9b76-1a6211467ca4,
      }
data:
  username: ZXhhbXBsZQ==
  password: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: vienna
  namespace: stores
  uid: 23e4136e-5acc-4b19-9b95-456df3591c61
spec:
  topology:
    classRef: { name: standard, namespace: platform }
    version: v1.34.1
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereCluster
    name: vienna
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: vienna-cp
status:
  initialization:
    infrastructureProvisioned: true
    controlPlaneInitialized: true
  conditions:
    - { type: ControlPlaneInitialized, status: "True" }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereCluster
metadata:
  name: vienna
  namespace: stores
  uid: 64ac7e6a-31f9-4b73-9a1d-6f7600a2fda7
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: vienna, uid: 23e4136e-5acc-4b19-9b95-456df3591c61 }
spec:
  server: vcenter.example.com
  identityRef:
    kind: Secret
    name: vienna-vcenter
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: vienna-cp
  namespace: stores
  uid: 8270e42a-44a4-4be6-9e8e-1cd3a561d7db
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: vienna, uid: 23e4136e-5acc-4b19-9b95-456df3591c61 }
spec:
  replicas: 1
  version: v1.34.1
  machineTemplate:
    spec:
      {
        infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: vienna-cp },
      }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: vienna-cp
  namespace: stores
  uid: ca519cd4-f2e9-4b5e-9da6-15c01b1b2252
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: vienna, uid: 23e4136e-5acc-4b19-9b95-456df3591c61 }
spec:
  template:
    spec: { template: ubuntu-2404, numCPUs: 4 }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: vienna-workers
  namespace: stores
  uid: 8279fa1c-528a-4322-9542-e04a95799297
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: vienna, uid: 23e4136e-5acc-4b19-9b95-456df3591c61 }
spec:
  template:
    spec: { template: ubuntu-2404, numCPUs: 4 }
---
apiVersion: v1
kind: Secret
metadata:
  name: vienna-ca
  namespace: stores
  uid: 1abea39f-68f3-488a-9ced-9724a10be1b5
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: vienna-cp,
        uid: 8270e42a-44a4-4be6-9e8e-1cd3a561d7db,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: vienna-etcd
  namespace: stores
  uid: 170a5572-ae3a-4f29-9b80-8f439f3beada
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: vienna-cp,
        uid: 8270e42a-44a4-4be6-9e8e-1cd3a561d7db,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: vienna-proxy
  namespace: stores
  uid: 72268e2a-2a9a-4f03-9e20-563338a8a074
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: vienna-cp,
        uid: 8270e42a-44a4-4be6-9e8e-1cd3a561d7db,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: vienna-sa
  namespace: stores
  uid: 19369c98-32b6-4787-93b2-85c8d97f2c52
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: vienna-cp,
        uid: 8270e42a-44a4-4be6-9e8e-1cd3a561d7db,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: vienna-kubeconfig
  namespace: stores
  uid: 6637d044-a1fc-4d00-902f-3ad4c94618ce
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: vienna-cp,
        uid: 8270e42a-44a4-4be6-9e8e-1cd3a561d7db,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: vienna-cp-kxt4f
  namespace: stores
  uid: 7491037b-4f38-4976-9266-fa41ff76efd6
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: vienna-cp,
        uid: 8270e42a-44a4-4be6-9e8e-1cd3a561d7db,
      }
spec:
  clusterName: vienna
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: vienna-cp-kxt4f }
    dataSecretName: vienna-cp-kxt4f
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    name: vienna-cp-kxt4f
status:
  nodeRef:
    name: vienna-cp-kxt4f
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata:
  name: vienna-cp-kxt4f
  namespace: stores
  uid: 117c7e6e-f65a-42ac-9b34-0c6264d5318e
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: vienna-cp-kxt4f,
        uid: 7491037b-4f38-4976-9266-fa41ff76efd6,
      }
spec:
  template: ubuntu-2404
  numCPUs: 4
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: vienna-cp-kxt4f
  namespace: stores
  uid: 09419c80-add7-4ca6-90c3-5c48e905abbb
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: vienna-cp-kxt4f,
        uid: 7491037b-4f38-4976-9266-fa41ff76efd6,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: vienna-cp-kxt4f
  namespace: stores
  uid: 76a9cf7b-819e-42eb-9e7a-7814c2f75039
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: vienna-cp-kxt4f,
        uid: 09419c80-add7-4ca6-90c3-5c48e905abbb,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: vienna-workers
  namespace: stores
  uid: 5f0fd357-bfc2-482a-9202-2062228d75d2
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: vienna, uid: 23e4136e-5acc-4b19-9b95-456df3591c61 }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: vienna-workers
  namespace: stores
  uid: d468c6e9-79ea-44fc-9470-5e6420be536b
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: vienna, uid: 23e4136e-5acc-4b19-9b95-456df3591c61 }
spec:
  clusterName: vienna
  replicas: 1
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: vienna-workers } },
        infrastructureRef:
          { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: vienna-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  name: vienna-workers-sxf8s
  namespace: stores
  uid: f22906bc-80d6-40b9-9e4f-6cd601c6dd4c
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineDeployment,
        name: vienna-workers,
        uid: d468c6e9-79ea-44fc-9470-5e6420be536b,
      }
spec:
  clusterName: vienna
  replicas: 1
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: vienna-workers } },
        infrastructureRef:
          { apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: vienna-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: vienna-workers
  namespace: stores
  uid: 5f5dd601-7f76-41e5-994c-15fe78254675
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: vienna, uid: 23e4136e-5acc-4b19-9b95-456df3591c61 }
spec:
  clusterName: vienna
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: vienna-workers-sxf8s-2kkgh
  namespace: stores
  uid: f798b162-e1db-4fe6-93e0-e39bc32ed724
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: vienna-workers-sxf8s,
        uid: f22906bc-80d6-40b9-9e4f-6cd601c6dd4c,
      }
spec:
  clusterName: vienna
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: vienna-workers-sxf8s-2kkgh }
    dataSecretName: vienna-workers-sxf8s-2kkgh
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: VSphereMachine
    name: vienna-workers-sxf8s-2kkgh
status:
  nodeRef:
    name: vienna-workers-sxf8s-2kkgh
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata:
  name: vienna-workers-sxf8s-2kkgh
  namespace: stores
  uid: 6bdc515b-3a66-493e-9478-b7c3837777f7
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: vienna-workers-sxf8s-2kkgh,
        uid: f798b162-e1db-4fe6-93e0-e39bc32ed724,
      }
spec:
  template: ubuntu-2404
  numCPUs: 4
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: vienna-workers-sxf8s-2kkgh
  namespace: stores
  uid: fa5de71c-0285-4d1a-9e0b-7bccf22f6ba4
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: vienna-workers-sxf8s-2kkgh,
        uid: f798b162-e1db-4fe6-93e0-e39bc32ed724,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: vienna-workers-sxf8s-2kkgh
  namespace: stores
  uid: 0f0705ee-2441-4d59-924a-676409dba44a
  labels:
    cluster.x-k8s.io/cluster-name: vienna
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: vienna-workers-sxf8s-2kkgh,
        uid: fa5de71c-0285-4d1a-9e0b-7bccf22f6ba4,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: vienna-vcenter
  namespace: stores
  uid: bd3ef4ad-fb66-4700-94f7-4ec50881bf2f
  ownerReferences:
    - {
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2,
        kind: VSphereCluster,
        name: vienna,
        uid: 64ac7e6a-31f9-4b73-9a1d-6f7600a2fda7,
      }
data:
  username: ZXhhbXBsZQ==
  password: ZXhhbXBsZQ==
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kube-root-ca.crt
  namespace: stores
  uid: d7421f22-327e-43ab-91a6-9c37c510b88a
data:
  ca.crt: example
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kube-root-ca.crt
  namespace: platform
  uid: 1410c7db-2a43-4728-9b6f-79140bf7ef9b
data:
  ca.crt: example
---
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata:
  name: infrastructure-vsphere
  namespace: capv-system
  uid: 17bb2e3d-2871-4364-981c-e888ce5c4637
providerName: vsphere
type: InfrastructureProvider
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clusterclasses.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: ClusterClass, plural: clusterclasses }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: vsphereclustertemplates.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: VSphereClusterTemplate, plural: vsphereclustertemplates },
    scope: Namespaced,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  { name: kubeadmcontrolplanetemplates.controlplane.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: controlplane.cluster.x-k8s.io,
    names: { kind: KubeadmControlPlaneTemplate, plural: kubeadmcontrolplanetemplates },
    scope: Namespaced,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: vspheremachinetemplates.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: VSphereMachineTemplate, plural: vspheremachinetemplates },
    scope: Namespaced,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: kubeadmconfigtemplates.bootstrap.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: bootstrap.cluster.x-k8s.io,
    names: { kind: KubeadmConfigTemplate, plural: kubeadmconfigtemplates },
    scope: Namespaced,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clusters.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: Cluster, plural: clusters }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: vsphereclusters.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: VSphereCluster, plural: vsphereclusters },
    scope: Namespaced,
  }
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
metadata: { name: machines.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: Machine, plural: machines }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: vspheremachines.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: VSphereMachine, plural: vspheremachines },
    scope: Namespaced,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: kubeadmconfigs.bootstrap.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: bootstrap.cluster.x-k8s.io, names: { kind: KubeadmConfig, plural: kubeadmconfigs }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: machinedeployments.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: MachineDeployment, plural: machinedeployments }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: machinesets.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: MachineSet, plural: machinesets }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: machinehealthchecks.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: MachineHealthCheck, plural: machinehealthchecks }, scope: Namespaced }
