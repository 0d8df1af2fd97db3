# A made-up dump of a cluster on Azure. Its identity moves, but the Secret with the password has no owner
# and no move label, so the target could not log in.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: ledger
  namespace: payments
  uid: 1668f844-de9e-453f-9b89-b4f211700d11
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureCluster
    name: ledger
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: ledger-cp
status:
  initialization:
    infrastructureProvisioned: true
    controlPlaneInitialized: true
  conditions:
    - { type: ControlPlaneInitialized, status: "True" }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  name: ledger
  namespace: payments
  uid: 6385b93b-f509-4d06-972f-320263013c85
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: ledger, uid: 1668f844-de9e-453f-9b89-b4f211700d11 }
spec:
  location: northeurope
  identityRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureClusterIdentity
    name: ledger-identity
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: ledger-cp
  namespace: payments
  uid: 0deb7652-66c1-418c-931c-aa07c2b4aac4
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: ledger, uid: 1668f844-de9e-453f-9b89-b4f211700d11 }
spec:
  replicas: 1
  version: v1.34.1
  machineTemplate:
    spec:
      { infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: ledger-cp } }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: ledger-cp
  namespace: payments
  uid: a7f5fa57-5b05-42bd-9b24-a713816c9727
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: ledger, uid: 1668f844-de9e-453f-9b89-b4f211700d11 }
spec:
  template:
    spec: { vmSize: Standard_D4s_v5 }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: ledger-workers
  namespace: payments
  uid: bfd16b5c-7c61-40a7-99d8-8e1c4dce6685
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: ledger, uid: 1668f844-de9e-453f-9b89-b4f211700d11 }
spec:
  template:
    spec: { vmSize: Standard_D4s_v5 }
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-ca
  namespace: payments
  uid: bbf25795-0f62-4c38-9edf-df8691e50883
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: ledger-cp,
        uid: 0deb7652-66c1-418c-931c-aa07c2b4aac4,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-etcd
  namespace: payments
  uid: d97dd7a4-792c-4353-9c52-4d7d1955e38a
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: ledger-cp,
        uid: 0deb7652-66c1-418c-931c-aa07c2b4aac4,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-proxy
  namespace: payments
  uid: 398ae672-743f-4386-9fce-247f2213e375
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: ledger-cp,
        uid: 0deb7652-66c1-418c-931c-aa07c2b4aac4,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-sa
  namespace: payments
  uid: 05cbac12-d902-4677-9cf2-309f5bdd36a5
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: ledger-cp,
        uid: 0deb7652-66c1-418c-931c-aa07c2b4aac4,
      }
data:
  tls.crt: ZXhhbXBsZQ==
  tls.key: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-kubeconfig
  namespace: payments
  uid: 5ff304d6-4731-477a-9fb3-d2b435cd8ae8
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: ledger-cp,
        uid: 0deb7652-66c1-418c-931c-aa07c2b4aac4,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: ledger-cp-vlp86
  namespace: payments
  uid: 1e2a7878-b2bc-453e-9ba9-a927ea417f62
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2,
        kind: KubeadmControlPlane,
        name: ledger-cp,
        uid: 0deb7652-66c1-418c-931c-aa07c2b4aac4,
      }
spec:
  clusterName: ledger
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: ledger-cp-vlp86 }
    dataSecretName: ledger-cp-vlp86
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureMachine
    name: ledger-cp-vlp86
status:
  nodeRef:
    name: ledger-cp-vlp86
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata:
  name: ledger-cp-vlp86
  namespace: payments
  uid: 2f4065e9-5682-4c33-9ff8-7c98ab2aaa3d
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: ledger-cp-vlp86,
        uid: 1e2a7878-b2bc-453e-9ba9-a927ea417f62,
      }
spec:
  vmSize: Standard_D4s_v5
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: ledger-cp-vlp86
  namespace: payments
  uid: c388c6e3-6229-4e58-919a-4be0ac0f1e2b
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: ledger-cp-vlp86,
        uid: 1e2a7878-b2bc-453e-9ba9-a927ea417f62,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-cp-vlp86
  namespace: payments
  uid: 7ff6658f-d9da-45f7-9b5a-e2cdb18e6703
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: ledger-cp-vlp86,
        uid: c388c6e3-6229-4e58-919a-4be0ac0f1e2b,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: ledger-workers
  namespace: payments
  uid: f31b7602-b4c4-4e30-9608-30e665021c07
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: ledger, uid: 1668f844-de9e-453f-9b89-b4f211700d11 }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: ledger-workers
  namespace: payments
  uid: f4c3ee9a-d0ed-43fd-9d87-9cb4c0a05a64
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: ledger, uid: 1668f844-de9e-453f-9b89-b4f211700d11 }
spec:
  clusterName: ledger
  replicas: 2
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: ledger-workers } },
        infrastructureRef:
          { apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: ledger-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  name: ledger-workers-8p8kc
  namespace: payments
  uid: b8a5152f-a59e-44d8-9fa7-366c295dbdcd
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineDeployment,
        name: ledger-workers,
        uid: f4c3ee9a-d0ed-43fd-9d87-9cb4c0a05a64,
      }
spec:
  clusterName: ledger
  replicas: 2
  template:
    spec:
      {
        version: v1.34.1,
        bootstrap:
          { configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: ledger-workers } },
        infrastructureRef:
          { apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: ledger-workers },
      }
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: ledger-workers
  namespace: payments
  uid: 53b99421-9037-4199-99a2-8398bb97d7ef
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - { apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: ledger, uid: 1668f844-de9e-453f-9b89-b4f211700d11 }
spec:
  clusterName: ledger
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: ledger-workers-8p8kc-7pqxq
  namespace: payments
  uid: 06fd55f4-a710-45a3-9310-bf29cdbfc98b
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: ledger-workers-8p8kc,
        uid: b8a5152f-a59e-44d8-9fa7-366c295dbdcd,
      }
spec:
  clusterName: ledger
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: ledger-workers-8p8kc-7pqxq }
    dataSecretName: ledger-workers-8p8kc-7pqxq
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureMachine
    name: ledger-workers-8p8kc-7pqxq
status:
  nodeRef:
    name: ledger-workers-8p8kc-7pqxq
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata:
  name: ledger-workers-8p8kc-7pqxq
  namespace: payments
  uid: 5302e08b-ae33-4914-98c9-4828c7f16190
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: ledger-workers-8p8kc-7pqxq,
        uid: 06fd55f4-a710-45a3-9310-bf29cdbfc98b,
      }
spec:
  vmSize: Standard_D4s_v5
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: ledger-workers-8p8kc-7pqxq
  namespace: payments
  uid: 7e8d41ee-e014-4024-98a8-3f4e694d4cda
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: ledger-workers-8p8kc-7pqxq,
        uid: 06fd55f4-a710-45a3-9310-bf29cdbfc98b,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-workers-8p8kc-7pqxq
  namespace: payments
  uid: 4293a908-98f6-4c33-9a61-6451e50280ae
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: ledger-workers-8p8kc-7pqxq,
        uid: 7e8d41ee-e014-4024-98a8-3f4e694d4cda,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: ledger-workers-8p8kc-xrt8s
  namespace: payments
  uid: bb560efc-724a-431b-9897-7ec781f1724b
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: MachineSet,
        name: ledger-workers-8p8kc,
        uid: b8a5152f-a59e-44d8-9fa7-366c295dbdcd,
      }
spec:
  clusterName: ledger
  bootstrap:
    configRef: { apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: ledger-workers-8p8kc-xrt8s }
    dataSecretName: ledger-workers-8p8kc-xrt8s
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AzureMachine
    name: ledger-workers-8p8kc-xrt8s
status:
  nodeRef:
    name: ledger-workers-8p8kc-xrt8s
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata:
  name: ledger-workers-8p8kc-xrt8s
  namespace: payments
  uid: 8b5fc9b4-728b-42f5-9920-e088bd009072
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: ledger-workers-8p8kc-xrt8s,
        uid: bb560efc-724a-431b-9897-7ec781f1724b,
      }
spec:
  vmSize: Standard_D4s_v5
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: ledger-workers-8p8kc-xrt8s
  namespace: payments
  uid: 9e104043-cc43-4d3c-91cc-2576106880a0
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: cluster.x-k8s.io/v1beta2,
        kind: Machine,
        name: ledger-workers-8p8kc-xrt8s,
        uid: bb560efc-724a-431b-9897-7ec781f1724b,
      }
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-workers-8p8kc-xrt8s
  namespace: payments
  uid: 4858baae-6005-4b84-9d76-7880dd176088
  labels:
    cluster.x-k8s.io/cluster-name: ledger
  ownerReferences:
    - {
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2,
        kind: KubeadmConfig,
        name: ledger-workers-8p8kc-xrt8s,
        uid: 9e104043-cc43-4d3c-91cc-2576106880a0,
      }
data:
  value: ZXhhbXBsZQ==
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  name: ledger-identity
  namespace: payments
  uid: 254a44fb-b09d-42c7-9239-c809afd57705
  labels:
    clusterctl.cluster.x-k8s.io/move-hierarchy: "true"
spec:
  type: ServicePrincipal
  clientSecret:
    name: ledger-sp
    namespace: payments
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-sp
  namespace: payments
  uid: 3db6b5c0-33de-4cf1-988b-9b9555cce570
data:
  clientSecret: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: team-webhook
  namespace: payments
  uid: abc7f814-5f37-4c37-9551-c8b5209c7dd3
data:
  url: ZXhhbXBsZQ==
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kube-root-ca.crt
  namespace: payments
  uid: 3fc59ecc-df0f-4f89-9461-a82c8717508d
data:
  ca.crt: example
---
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata:
  name: infrastructure-azure
  namespace: capz-system
  uid: 63784d9e-cf6d-45b7-9fba-6d99d279f079
providerName: azure
type: InfrastructureProvider
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clusters.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec: { group: cluster.x-k8s.io, names: { kind: Cluster, plural: clusters }, scope: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: azureclusters.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  { group: infrastructure.cluster.x-k8s.io, names: { kind: AzureCluster, plural: azureclusters }, scope: Namespaced }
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
metadata: { name: azuremachinetemplates.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: AzureMachineTemplate, plural: azuremachinetemplates },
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
metadata: { name: azuremachines.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  { group: infrastructure.cluster.x-k8s.io, names: { kind: AzureMachine, plural: azuremachines }, scope: Namespaced }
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
metadata: { name: azureclusteridentities.infrastructure.cluster.x-k8s.io, labels: { clusterctl.cluster.x-k8s.io: "" } }
spec:
  {
    group: infrastructure.cluster.x-k8s.io,
    names: { kind: AzureClusterIdentity, plural: azureclusteridentities },
    scope: Namespaced,
  }
