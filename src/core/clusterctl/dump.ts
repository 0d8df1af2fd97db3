/** Reads everything that a move looks at, and the CRDs and Providers that decide what it sees. */
export const DUMP_COMMAND = `kinds=$(kubectl get crd -l clusterctl.cluster.x-k8s.io \\
  -o jsonpath='{range .items[*]}{.metadata.name},{end}')
kubectl get -A -o yaml "\${kinds}providers.clusterctl.cluster.x-k8s.io,secrets,configmaps,crd" > dump.yaml`;
