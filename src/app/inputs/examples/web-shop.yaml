# A made-up web shop, in no particular order. Its migration Job is a Helm hook, and one object has a sync wave.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: storefront, namespace: shop }
spec:
  ingressClassName: public
  tls:
    - { hosts: [shop.example.com], secretName: storefront-tls }
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: storefront, port: { number: 80 } } } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: storefront, namespace: shop }
spec:
  selector: { matchLabels: { app: storefront } }
  template:
    metadata: { labels: { app: storefront } }
    spec:
      serviceAccountName: storefront
      containers:
        - name: web
          image: example.com/shop/storefront:2.4
          envFrom:
            - configMapRef: { name: storefront }
            - secretRef: { name: orders-db }
---
apiVersion: v1
kind: Service
metadata: { name: storefront, namespace: shop }
spec: { selector: { app: storefront }, ports: [{ port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: storefront, namespace: shop }
data: { CURRENCY: EUR }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: storefront, namespace: shop }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: storefront, namespace: shop }
spec: { maxReplicas: 6, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: storefront } }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: storefront-settings, namespace: shop }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: read-settings }
subjects:
  - { kind: ServiceAccount, name: storefront, namespace: shop }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: read-settings, namespace: shop }
rules:
  - { apiGroups: [""], resources: [configmaps], verbs: [get, watch] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: orders-db, namespace: shop }
spec:
  serviceName: orders-db
  selector: { matchLabels: { app: orders-db } }
  template:
    metadata: { labels: { app: orders-db } }
    spec:
      containers:
        - name: database
          image: example.com/shop/database:17
          envFrom:
            - secretRef: { name: orders-db }
      volumes:
        - { name: data, persistentVolumeClaim: { claimName: orders-db } }
---
apiVersion: v1
kind: Service
metadata: { name: orders-db, namespace: shop }
spec: { clusterIP: None, selector: { app: orders-db }, ports: [{ port: 5432 }] }
---
apiVersion: v1
kind: Secret
metadata: { name: orders-db, namespace: shop }
stringData: { PASSWORD: example }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: orders-db, namespace: shop }
spec: { storageClassName: fast, accessModes: [ReadWriteOnce], resources: { requests: { storage: 20Gi } } }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  namespace: shop
  annotations: { helm.sh/hook: "post-install,post-upgrade" }
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: example.com/shop/migrate:2.4
          envFrom:
            - secretRef: { name: orders-db }
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: { name: storefront, namespace: shop }
spec: { secretName: storefront-tls, dnsNames: [shop.example.com], issuerRef: { name: self-signed } }
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: { name: self-signed, namespace: shop }
spec: { selfSigned: {} }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fast
  annotations: { argocd.argoproj.io/sync-wave: "-1" }
provisioner: disks.example.com
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: public }
spec: { controller: example.com/ingress }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop }
