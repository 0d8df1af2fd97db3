apiVersion: moveorder/v1
kind: References
name: etcdadm
sources:
  - repository: github.com/aws/etcdadm-bootstrap-provider
    commit: a4b92b3f82826f1c85f473692d35e5311b04c7c4
  - repository: github.com/aws/etcdadm-controller
    commit: cabe3d4f19e9e9c6160bf5f73547c3ed53b9a24f
kinds:
  EtcdadmConfig.bootstrap.cluster.x-k8s.io:
    conventions: [{ name: registry-credentials, to: Secret, ifSet: spec.registryMirror }]
    # The controller reads neither Secret.
    ignore: [spec.files, "spec.users[].passwdFrom"]
  EtcdadmCluster.etcdcluster.cluster.x-k8s.io:
    references:
      - { path: spec.infrastructureTemplate, owner: cluster }
    conventions: [{ name: registry-credentials, to: Secret, ifSet: spec.etcdadmConfigSpec.registryMirror }]
    ignore: [spec.etcdadmConfigSpec.files, "spec.etcdadmConfigSpec.users[].passwdFrom"]
    # The controller owns etcd's CA only if it made it.
    clusterSecrets: [{ suffix: managed-etcd }]
  # These controllers run with the Cluster API of EKS Anywhere, which has this field.
  Cluster.cluster.x-k8s.io:
    partial: true
    references:
      - { path: spec.managedExternalEtcdRef, owner: referrer }
  # It lists the addresses of etcd's members.
  Secret:
    partial: true
    rewrites: [{ path: data, name: "*-etcd-init", ownedBy: Cluster.cluster.x-k8s.io }]
