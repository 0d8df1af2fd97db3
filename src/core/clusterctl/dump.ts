/** Reads everything that a move looks at, the CRDs that decide what it sees, and clusterctl's or the operator's providers. */
export const DUMP_COMMAND = `kinds=$(for label in clusterctl.cluster.x-k8s.io clusterctl.cluster.x-k8s.io/core; do
  kubectl get crd -l "$label" -o jsonpath='{range .items[*]}{.metadata.name},{end}'; done)
kubectl get -A -o yaml "\${kinds}secrets,configmaps,crd" > dump.yaml`;
