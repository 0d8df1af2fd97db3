# A made-up dump of one healthy cluster on AWS, cut down to the fields that matter for a move.
# Its identity is cluster-scoped, so the identity and its keys are copied and stay in the source too.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: prod
  namespace: fleet
  uid: b67144e1-3fab-44e8-921b-2faf97a4c7b6
  labels:
    cni: calico
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: prod
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: prod-cp
status:
  initialization:
    infrastructureProvisioned: true
    controlPlaneInitialized: true
  conditions:
    - { type: ControlPlaneInitialized, status: "True" }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: prod
  namespace: fleet
  uid: b6b86678-3f90-4c3e-9697-f029769c27f7
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod, uid: b67144e1-3fab-44e8-921b-2faf97a4c7b6 }
spec:
  region: eu-west-1
  identityRef:
    kind: AWSClusterStaticIdentity
    name: prod-account
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: prod-cp
  namespace: fleet
  uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod, uid: b67144e1-3fab-44e8-921b-2faf97a4c7b6 }
spec:
  replicas: 3
  version: v1.34.1
  machineTemplate:
    spec: { infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: prod-cp } }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: prod-cp
  namespace: fleet
  uid: e3f3692a-c9bd-477a-9a7f-f5de03a52bb8
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod, uid: b67144e1-3fab-44e8-921b-2faf97a4c7b6 }
spec:
  template:
    spec: { instanceType: m7i.large }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: prod-workers
  namespace: fleet
  uid: 3f750e18-9497-4da0-9ac2-ca8fd22bdf03
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod, uid: b67144e1-3fab-44e8-921b-2faf97a4c7b6 }
spec:
  template:
    spec: { instanceType: m7i.large }
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-ca
  namespace: fleet
  uid: 063ce3a6-7d47-4c5a-90d6-fae6ba5f0a4e
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: prod-cp,
        uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-etcd
  namespace: fleet
  uid: c5081c60-0eca-45d5-9417-027fc905a841
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: prod-cp,
        uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-proxy
  namespace: fleet
  uid: a97f2372-0751-4840-9cd6-a2e8925e6171
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: prod-cp,
        uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-sa
  namespace: fleet
  uid: c8f7f61e-2221-420e-9207-477c17a1a372
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: prod-cp,
        uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-kubeconfig
  namespace: fleet
  uid: 87faec09-3d91-40ea-916a-e88d8c3d141e
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: prod-cp,
        uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: prod-cp-2bfkf
  namespace: fleet
  uid: 30d80476-24e0-42a7-9b1d-7d82287ece02
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: prod-cp,
        uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca,
      }
spec:
  clusterName: prod
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: prod-cp-2bfkf }
    dataSecretName: prod-cp-2bfkf
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: prod-cp-2bfkf
status:
  nodeRef:
    name: prod-cp-2bfkf
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: prod-cp-2bfkf
  namespace: fleet
  uid: 5a2b82c8-b273-4216-990d-3ad97ba3661a
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-cp-2bfkf,
        uid: 30d80476-24e0-42a7-9b1d-7d82287ece02,
      }
spec:
  instanceType: m7i.large
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: prod-cp-2bfkf
  namespace: fleet
  uid: e2813d65-5cc4-4c23-9103-a67d829e6fcb
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-cp-2bfkf,
        uid: 30d80476-24e0-42a7-9b1d-7d82287ece02,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-cp-2bfkf
  namespace: fleet
  uid: f0833e95-2d1f-49c7-9ebc-8e173b58ee0d
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: prod-cp-2bfkf,
        uid: e2813d65-5cc4-4c23-9103-a67d829e6fcb,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: prod-cp-ltqvb
  namespace: fleet
  uid: 46f9bf1f-01c2-4044-9918-79591ec6c810
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: prod-cp,
        uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca,
      }
spec:
  clusterName: prod
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: prod-cp-ltqvb }
    dataSecretName: prod-cp-ltqvb
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: prod-cp-ltqvb
status:
  nodeRef:
    name: prod-cp-ltqvb
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: prod-cp-ltqvb
  namespace: fleet
  uid: 746d67a8-f23f-4451-979b-19bb7a3b065c
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-cp-ltqvb,
        uid: 46f9bf1f-01c2-4044-9918-79591ec6c810,
      }
spec:
  instanceType: m7i.large
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: prod-cp-ltqvb
  namespace: fleet
  uid: 8ba178b1-47c4-43b2-944c-f18ba4fdd7ac
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-cp-ltqvb,
        uid: 46f9bf1f-01c2-4044-9918-79591ec6c810,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-cp-ltqvb
  namespace: fleet
  uid: 8081513f-2a69-4487-984e-5e43fa341ba5
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: prod-cp-ltqvb,
        uid: 8ba178b1-47c4-43b2-944c-f18ba4fdd7ac,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: prod-cp-tw948
  namespace: fleet
  uid: 57a4107d-412a-454a-9a17-b5c9c780812e
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: prod-cp,
        uid: 7f0a4ee5-6dcb-45f8-9ea9-4f56816fcfca,
      }
spec:
  clusterName: prod
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: prod-cp-tw948 }
    dataSecretName: prod-cp-tw948
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: prod-cp-tw948
status:
  nodeRef:
    name: prod-cp-tw948
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: prod-cp-tw948
  namespace: fleet
  uid: 64013efd-9cb4-44a4-9285-f35baedcd496
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-cp-tw948,
        uid: 57a4107d-412a-454a-9a17-b5c9c780812e,
      }
spec:
  instanceType: m7i.large
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: prod-cp-tw948
  namespace: fleet
  uid: efddd4a0-ce26-47f7-91da-2e17be877b00
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-cp-tw948,
        uid: 57a4107d-412a-454a-9a17-b5c9c780812e,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-cp-tw948
  namespace: fleet
  uid: 8157fbff-0dc4-4971-990a-ef76449f9c2e
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: prod-cp-tw948,
        uid: efddd4a0-ce26-47f7-91da-2e17be877b00,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: prod-workers
  namespace: fleet
  uid: 14ee0418-01c6-44e7-9082-cfb04f8323a0
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod, uid: b67144e1-3fab-44e8-921b-2faf97a4c7b6 }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: prod-workers
  namespace: fleet
  uid: 25fc51a8-a815-4c2e-94af-f1db2024513a
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod, uid: b67144e1-3fab-44e8-921b-2faf97a4c7b6 }
spec:
  clusterName: prod
  replicas: 4
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: prod-workers } },
        infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: prod-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  name: prod-workers-fk7nn
  namespace: fleet
  uid: 06d0eca7-80e6-4a5f-97a2-7faaf6813384
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineDeployment,
        name: prod-workers,
        uid: 25fc51a8-a815-4c2e-94af-f1db2024513a,
      }
spec:
  clusterName: prod
  replicas: 4
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: prod-workers } },
        infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: prod-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: prod-workers
  namespace: fleet
  uid: 96d9bd41-5fa1-4e46-9907-475a4296fcf6
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: prod, uid: b67144e1-3fab-44e8-921b-2faf97a4c7b6 }
spec:
  clusterName: prod
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: prod-workers-fk7nn-kgxjx
  namespace: fleet
  uid: eb44f949-fd22-4825-9223-d356950429a8
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: prod-workers-fk7nn,
        uid: 06d0eca7-80e6-4a5f-97a2-7faaf6813384,
      }
spec:
  clusterName: prod
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: prod-workers-fk7nn-kgxjx }
    dataSecretName: prod-workers-fk7nn-kgxjx
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: prod-workers-fk7nn-kgxjx
status:
  nodeRef:
    name: prod-workers-fk7nn-kgxjx
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: prod-workers-fk7nn-kgxjx
  namespace: fleet
  uid: d99f2634-c1d0-4f3d-99f6-4aa5711430d4
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-workers-fk7nn-kgxjx,
        uid: eb44f949-fd22-4825-9223-d356950429a8,
      }
spec:
  instanceType: m7i.large
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: prod-workers-fk7nn-kgxjx
  namespace: fleet
  uid: e56870f9-21e0-48e5-922c-3b1e7c8c4d5d
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-workers-fk7nn-kgxjx,
        uid: eb44f949-fd22-4825-9223-d356950429a8,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-workers-fk7nn-kgxjx
  namespace: fleet
  uid: 5b6b4bbf-a301-4738-95ae-b5eca9131501
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: prod-workers-fk7nn-kgxjx,
        uid: e56870f9-21e0-48e5-922c-3b1e7c8c4d5d,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: prod-workers-fk7nn-sflzf
  namespace: fleet
  uid: 17ccad83-04be-4646-96f9-ba2a760c3d5c
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: prod-workers-fk7nn,
        uid: 06d0eca7-80e6-4a5f-97a2-7faaf6813384,
      }
spec:
  clusterName: prod
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: prod-workers-fk7nn-sflzf }
    dataSecretName: prod-workers-fk7nn-sflzf
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: prod-workers-fk7nn-sflzf
status:
  nodeRef:
    name: prod-workers-fk7nn-sflzf
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: prod-workers-fk7nn-sflzf
  namespace: fleet
  uid: 77e6def4-3283-488a-97ed-73d595cc697e
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-workers-fk7nn-sflzf,
        uid: 17ccad83-04be-4646-96f9-ba2a760c3d5c,
      }
spec:
  instanceType: m7i.large
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: prod-workers-fk7nn-sflzf
  namespace: fleet
  uid: cff0fc59-b82a-4b8b-90f4-a6e19b6804b5
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-workers-fk7nn-sflzf,
        uid: 17ccad83-04be-4646-96f9-ba2a760c3d5c,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-workers-fk7nn-sflzf
  namespace: fleet
  uid: b4825c17-369d-46c2-9c0b-b57d6bd02f1d
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: prod-workers-fk7nn-sflzf,
        uid: cff0fc59-b82a-4b8b-90f4-a6e19b6804b5,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: prod-workers-fk7nn-6x9v5
  namespace: fleet
  uid: de5f4bd7-2f80-4981-9010-395dfc93843a
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: prod-workers-fk7nn,
        uid: 06d0eca7-80e6-4a5f-97a2-7faaf6813384,
      }
spec:
  clusterName: prod
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: prod-workers-fk7nn-6x9v5 }
    dataSecretName: prod-workers-fk7nn-6x9v5
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: prod-workers-fk7nn-6x9v5
status:
  nodeRef:
    name: prod-workers-fk7nn-6x9v5
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: prod-workers-fk7nn-6x9v5
  namespace: fleet
  uid: 6e47615a-f889-4d96-9b92-780e1680bdd7
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-workers-fk7nn-6x9v5,
        uid: de5f4bd7-2f80-4981-9010-395dfc93843a,
      }
spec:
  instanceType: m7i.large
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: prod-workers-fk7nn-6x9v5
  namespace: fleet
  uid: a2db1d6c-94b4-491f-9cbc-0eead518aa5f
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-workers-fk7nn-6x9v5,
        uid: de5f4bd7-2f80-4981-9010-395dfc93843a,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-workers-fk7nn-6x9v5
  namespace: fleet
  uid: 1361f7af-af9d-4b7b-9d63-149798ab2a36
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: prod-workers-fk7nn-6x9v5,
        uid: a2db1d6c-94b4-491f-9cbc-0eead518aa5f,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: prod-workers-fk7nn-6z2pp
  namespace: fleet
  uid: bc312da7-b67f-4749-9b18-ce4f52261017
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: prod-workers-fk7nn,
        uid: 06d0eca7-80e6-4a5f-97a2-7faaf6813384,
      }
spec:
  clusterName: prod
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: prod-workers-fk7nn-6z2pp }
    dataSecretName: prod-workers-fk7nn-6z2pp
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: prod-workers-fk7nn-6z2pp
status:
  nodeRef:
    name: prod-workers-fk7nn-6z2pp
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: prod-workers-fk7nn-6z2pp
  namespace: fleet
  uid: 8c65ac17-276a-47ff-980a-6388d7163f8c
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-workers-fk7nn-6z2pp,
        uid: bc312da7-b67f-4749-9b18-ce4f52261017,
      }
spec:
  instanceType: m7i.large
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: prod-workers-fk7nn-6z2pp
  namespace: fleet
  uid: 71cdf63a-dc07-48fa-9450-4b1f5b064eed
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: prod-workers-fk7nn-6z2pp,
        uid: bc312da7-b67f-4749-9b18-ce4f52261017,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-workers-fk7nn-6z2pp
  namespace: fleet
  uid: 50759647-dbf5-4bbb-9bef-687de0b8cefe
  labels:
    cluster.x-k8s.io/cluster-name: prod
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: prod-workers-fk7nn-6z2pp,
        uid: 71cdf63a-dc07-48fa-9450-4b1f5b064eed,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterStaticIdentity
metadata:
  name: prod-account
  uid: 257960de-c0aa-4b30-9285-e36a43f493ea
spec:
  secretRef: prod-account-keys
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-account-keys
  namespace: capa-system
  uid: ff29aed5-ebb2-4ad3-9a57-f5e2f83d0dcc
  ownerReferences:
    - {
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2,
        kind: AWSClusterStaticIdentity,
        name: prod-account,
        uid: 257960de-c0aa-4b30-9285-e36a43f493ea,
      }
data:
  AccessKeyID: ZXhhbXBsZQ==
  SecretAccessKey: ZXhhbXBsZQ==
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: cni
  namespace: fleet
  uid: e529cc43-18b2-49a9-916f-526f728f7d33
spec:
  clusterSelector:
    matchLabels: { cni: calico }
  resources:
    - { kind: ConfigMap, name: calico }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: calico
  namespace: fleet
  uid: da37aed7-755a-47b7-9080-d729c00a4e1d
  ownerReferences:
    - {
        apiVersion: addons.cluster.x-k8s.io/v1beta2,
        kind: ClusterResourceSet,
        name: cni,
        uid: e529cc43-18b2-49a9-916f-526f728f7d33,
      }
data:
  calico.yaml: "# the CNI manifests"
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSetBinding
metadata:
  name: prod
  namespace: fleet
  uid: 622644fb-3387-4af4-9086-38eddb63ff44
  ownerReferences:
    - {
        apiVersion: addons.cluster.x-k8s.io/v1beta2,
        kind: ClusterResourceSet,
        name: cni,
        uid: e529cc43-18b2-49a9-916f-526f728f7d33,
      }
spec:
  clusterName: prod
  bindings:
    - { clusterResourceSetName: cni }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kube-root-ca.crt
  namespace: fleet
  uid: 6b70d4fa-74ea-4b61-9c62-704127741519
data:
  ca.crt: example
---
apiVersion: v1
kind: Secret
metadata:
  name: capa-manager-bootstrap-credentials
  namespace: capa-system
  uid: eca1da2d-ef81-4171-992e-7d88e37ce19c
data:
  credentials: ZXhhbXBsZQ==
---
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata:
  name: infrastructure-aws
  namespace: capa-system
  uid: aeffe78c-5259-4851-950c-da3af393f254
providerName: aws
type: InfrastructureProvider
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clusters.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: Cluster, plural: clusters }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: awsclusters.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: infrastructure.cluster.x-k8s.io, names: { kind: AWSCluster, plural: awsclusters }, scope: Namespaced }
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
metadata: { name: awsmachinetemplates.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: AWSMachineTemplate, plural: awsmachinetemplates },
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
metadata: { name: awsmachines.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: infrastructure.cluster.x-k8s.io, names: { kind: AWSMachine, plural: awsmachines }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: kubeadmconfigs.bootstrap.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: bootstrap.cluster.x-k8s.io, names: { kind: KubeadmConfig, plural: kubeadmconfigs }, scope: Namespaced }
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
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  {
    name: awsclusterstaticidentities.infrastructure.cluster.x-k8s.io,
    labels: { clusterctl.cluster.x-k8s.io: "", clusterctl.cluster.x-k8s.io/move-hierarchy: "" },
  }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: AWSClusterStaticIdentity, plural: awsclusterstaticidentities },
    scope: Cluster,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clusterresourcesets.addons.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: addons.cluster.x-k8s.io,
    names: { kind: ClusterResourceSet, plural: clusterresourcesets },
    scope: Namespaced,
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clusterresourcesetbindings.addons.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: addons.cluster.x-k8s.io,
    names: { kind: ClusterResourceSetBinding, plural: clusterresourcesetbindings },
    scope: Namespaced,
  }
