# Generated from input/v1beta1 by make generate. Do not edit.
commonAnnotations:
- create: true
  group: workload.fn.crossplane.io
  kind: App
  path: spec/annotations
- create: true
  group: workload.fn.crossplane.io
  kind: App
  path: spec/pod/annotations
- create: true
  group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/annotations
- create: true
  group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/pod/annotations
- create: true
  group: workload.fn.crossplane.io
  kind: XApp
  path: spec/annotations
- create: true
  group: workload.fn.crossplane.io
  kind: XApp
  path: spec/pod/annotations
commonLabels:
- create: true
  group: workload.fn.crossplane.io
  kind: App
  path: spec/labels
- create: true
  group: workload.fn.crossplane.io
  kind: App
  path: spec/pod/labels
- create: true
  group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/labels
- create: true
  group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/pod/labels
- create: true
  group: workload.fn.crossplane.io
  kind: XApp
  path: spec/labels
- create: true
  group: workload.fn.crossplane.io
  kind: XApp
  path: spec/pod/labels
images:
- group: workload.fn.crossplane.io
  kind: App
  path: spec/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/initContainers/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/sidecars/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/volumes/rbd/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/volumes/image/reference
- group: workload.fn.crossplane.io
  kind: App
  path: spec/rollout/canary/checks/job/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/processes/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/processes/sidecars/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/processes/initContainers/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/processes/volumes/rbd/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/processes/volumes/image/reference
- group: workload.fn.crossplane.io
  kind: App
  path: spec/jobs/image
- group: workload.fn.crossplane.io
  kind: App
  path: spec/cronJobs/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/initContainers/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/sidecars/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/volumes/rbd/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/volumes/image/reference
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/rollout/canary/checks/job/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/processes/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/processes/sidecars/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/processes/initContainers/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/processes/volumes/rbd/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/processes/volumes/image/reference
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/jobs/image
- group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/cronJobs/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/initContainers/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/sidecars/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/volumes/rbd/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/volumes/image/reference
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/rollout/canary/checks/job/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/processes/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/processes/sidecars/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/processes/initContainers/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/processes/volumes/rbd/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/processes/volumes/image/reference
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/jobs/image
- group: workload.fn.crossplane.io
  kind: XApp
  path: spec/cronJobs/image
nameReference:
- fieldSpecs:
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/initContainers/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/initContainers/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/sidecars/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/sidecars/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/configMap/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/projected/sources/configMap/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/rollout/canary/checks/job/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/rollout/canary/checks/job/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/sidecars/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/sidecars/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/initContainers/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/initContainers/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/configMap/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/projected/sources/configMap/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/jobs/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/jobs/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/cronJobs/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/cronJobs/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/reloadOn/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/initContainers/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/initContainers/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/sidecars/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/sidecars/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/configMap/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/projected/sources/configMap/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/rollout/canary/checks/job/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/rollout/canary/checks/job/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/sidecars/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/sidecars/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/initContainers/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/initContainers/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/configMap/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/projected/sources/configMap/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/jobs/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/jobs/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/cronJobs/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/cronJobs/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/reloadOn/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/initContainers/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/initContainers/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/sidecars/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/sidecars/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/configMap/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/projected/sources/configMap/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/rollout/canary/checks/job/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/rollout/canary/checks/job/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/sidecars/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/sidecars/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/initContainers/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/initContainers/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/configMap/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/projected/sources/configMap/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/jobs/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/jobs/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/cronJobs/env/valueFrom/configMapKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/cronJobs/envFrom/configMapRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/reloadOn/name
  kind: ConfigMap
- fieldSpecs:
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/persistentVolumeClaim/claimName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/storage/existingClaim
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/persistentVolumeClaim/claimName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/persistentVolumeClaim/claimName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/storage/existingClaim
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/persistentVolumeClaim/claimName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/persistentVolumeClaim/claimName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/storage/existingClaim
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/persistentVolumeClaim/claimName
  kind: PersistentVolumeClaim
- fieldSpecs:
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/pod/priorityClassName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/pod/priorityClassName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/pod/priorityClassName
  kind: PriorityClass
- fieldSpecs:
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/initContainers/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/initContainers/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/sidecars/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/sidecars/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/secret/secretName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/iscsi/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/rbd/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/flexVolume/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/cinder/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/cephfs/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/azureFile/secretName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/projected/sources/secret/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/scaleIO/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/storageos/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/csi/nodePublishSecretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/pod/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/rollout/canary/checks/job/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/rollout/canary/checks/job/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/rollout/canary/checks/prometheus/secretName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/routes/tls/secretName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/serviceAccount/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/sidecars/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/sidecars/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/initContainers/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/initContainers/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/secret/secretName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/iscsi/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/rbd/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/flexVolume/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/cinder/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/cephfs/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/azureFile/secretName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/projected/sources/secret/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/scaleIO/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/storageos/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/csi/nodePublishSecretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/serviceAccount/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/jobs/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/jobs/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/cronJobs/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/cronJobs/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/reloadOn/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/initContainers/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/initContainers/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/sidecars/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/sidecars/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/secret/secretName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/iscsi/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/rbd/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/flexVolume/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/cinder/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/cephfs/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/azureFile/secretName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/projected/sources/secret/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/scaleIO/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/storageos/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/csi/nodePublishSecretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/pod/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/rollout/canary/checks/job/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/rollout/canary/checks/job/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/rollout/canary/checks/prometheus/secretName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/routes/tls/secretName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/serviceAccount/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/sidecars/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/sidecars/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/initContainers/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/initContainers/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/secret/secretName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/iscsi/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/rbd/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/flexVolume/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/cinder/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/cephfs/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/azureFile/secretName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/projected/sources/secret/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/scaleIO/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/storageos/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/csi/nodePublishSecretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/serviceAccount/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/jobs/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/jobs/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/cronJobs/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/cronJobs/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/reloadOn/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/initContainers/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/initContainers/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/sidecars/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/sidecars/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/secret/secretName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/iscsi/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/rbd/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/flexVolume/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/cinder/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/cephfs/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/azureFile/secretName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/projected/sources/secret/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/scaleIO/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/storageos/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/csi/nodePublishSecretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/pod/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/rollout/canary/checks/job/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/rollout/canary/checks/job/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/rollout/canary/checks/prometheus/secretName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/routes/tls/secretName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/serviceAccount/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/sidecars/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/sidecars/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/initContainers/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/initContainers/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/secret/secretName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/iscsi/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/rbd/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/flexVolume/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/cinder/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/cephfs/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/azureFile/secretName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/projected/sources/secret/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/scaleIO/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/storageos/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/csi/nodePublishSecretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/serviceAccount/imagePullSecrets/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/jobs/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/jobs/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/cronJobs/env/valueFrom/secretKeyRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/cronJobs/envFrom/secretRef/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/reloadOn/name
  kind: Secret
- fieldSpecs:
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/statefulSet/serviceName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/statefulSet/serviceName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/statefulSet/serviceName
  kind: Service
- fieldSpecs:
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/pod/serviceAccountName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/serviceAccount/name
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/serviceAccount/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/pod/serviceAccountName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/serviceAccount/name
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/serviceAccount/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/pod/serviceAccountName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/serviceAccount/name
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/serviceAccount/name
  kind: ServiceAccount
- fieldSpecs:
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/volumes/ephemeral/volumeClaimTemplate/spec/storageClassName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/storage/storageClassName
  - group: workload.fn.crossplane.io
    kind: App
    path: spec/processes/volumes/ephemeral/volumeClaimTemplate/spec/storageClassName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/volumes/ephemeral/volumeClaimTemplate/spec/storageClassName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/storage/storageClassName
  - group: workload.fn.crossplane.io
    kind: AppClaim
    path: spec/processes/volumes/ephemeral/volumeClaimTemplate/spec/storageClassName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/volumes/ephemeral/volumeClaimTemplate/spec/storageClassName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/storage/storageClassName
  - group: workload.fn.crossplane.io
    kind: XApp
    path: spec/processes/volumes/ephemeral/volumeClaimTemplate/spec/storageClassName
  kind: StorageClass
- fieldSpecs:
  - group: autoscaling
    kind: HorizontalPodAutoscaler
    path: spec/scaleTargetRef/name
  - group: networking.k8s.io
    kind: Ingress
    path: spec/rules/http/paths/backend/service/name
  - group: networking.k8s.io
    kind: Ingress
    path: spec/defaultBackend/service/name
  - group: rbac.authorization.k8s.io
    kind: RoleBinding
    path: subjects
  - group: rbac.authorization.k8s.io
    kind: ClusterRoleBinding
    path: subjects
  group: workload.fn.crossplane.io
  kind: App
- fieldSpecs:
  - group: autoscaling
    kind: HorizontalPodAutoscaler
    path: spec/scaleTargetRef/name
  - group: networking.k8s.io
    kind: Ingress
    path: spec/rules/http/paths/backend/service/name
  - group: networking.k8s.io
    kind: Ingress
    path: spec/defaultBackend/service/name
  - group: rbac.authorization.k8s.io
    kind: RoleBinding
    path: subjects
  - group: rbac.authorization.k8s.io
    kind: ClusterRoleBinding
    path: subjects
  group: workload.fn.crossplane.io
  kind: AppClaim
replicas:
- create: true
  group: workload.fn.crossplane.io
  kind: App
  path: spec/replicas
- create: true
  group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/replicas
- create: true
  group: workload.fn.crossplane.io
  kind: XApp
  path: spec/replicas
templateLabels:
- create: true
  group: workload.fn.crossplane.io
  kind: App
  path: spec/labels
- create: true
  group: workload.fn.crossplane.io
  kind: App
  path: spec/pod/labels
- create: true
  group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/labels
- create: true
  group: workload.fn.crossplane.io
  kind: AppClaim
  path: spec/pod/labels
- create: true
  group: workload.fn.crossplane.io
  kind: XApp
  path: spec/labels
- create: true
  group: workload.fn.crossplane.io
  kind: XApp
  path: spec/pod/labels
