# yaml-language-server: $schema=../schema/kindorder.json
# The app has this preset built in. To change it without a rebuild, copy the file under another name.
apiVersion: moveorder/v2
kind: KindOrder
title: Helm
description: Follows Helm v4.2.0.
lanes: helm
tieBreak: helm
first:
  - PriorityClass
  - Namespace
  - NetworkPolicy
  - ResourceQuota
  - LimitRange
  - PodSecurityPolicy
  - PodDisruptionBudget
  - ServiceAccount
  - Secret
  - SecretList
  - ConfigMap
  - StorageClass
  - PersistentVolume
  - PersistentVolumeClaim
  - CustomResourceDefinition
  - ClusterRole
  - ClusterRoleList
  - ClusterRoleBinding
  - ClusterRoleBindingList
  - Role
  - RoleList
  - RoleBinding
  - RoleBindingList
  - Service
  - DaemonSet
  - Pod
  - ReplicationController
  - ReplicaSet
  - Deployment
  - HorizontalPodAutoscaler
  - StatefulSet
  - Job
  - CronJob
  - IngressClass
  - Ingress
  - APIService
  - MutatingWebhookConfiguration
  - ValidatingWebhookConfiguration
last: []
