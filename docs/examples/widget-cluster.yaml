# A Cluster on a provider that Move Order does not know. Its login would stay behind.
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: { name: shop, namespace: fleet }
spec:
  infrastructureRef: { apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: WidgetCluster, name: shop }
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: WidgetCluster
metadata: { name: shop, namespace: fleet }
spec:
  loginSecret: widget-login
---
apiVersion: v1
kind: Secret
metadata: { name: widget-login, namespace: fleet }
