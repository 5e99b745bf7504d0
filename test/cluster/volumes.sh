#!/usr/bin/env bash
# Inside the cluster: the provisioner and resizer of the default storage class. node.sh starts it again when its watch ends or a call fails.
# A volume is a directory that any user may write. It is named after its claim's UID, so a claim that is made again starts empty.
set -euo pipefail
class=local
volumes=/var/local/volumes

# provision NAMESPACE CLAIM UID SIZE ACCESS_MODES
provision() {
  install -d -m 777 "$volumes/$3"
  kubectl apply --server-side --validate=false --filename - <<YAML
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-$3}
spec:
  storageClassName: $class
  capacity: {storage: "$4"}
  accessModes: $5
  claimRef: {namespace: "$1", name: "$2", uid: "$3"}
  hostPath: {path: $volumes/$3}
YAML
}

# resize NAMESPACE CLAIM VOLUME SIZE. A directory has no size, so only the records change.
resize() {
  local capacity="{\"capacity\": {\"storage\": \"$4\"}}"
  kubectl patch persistentvolume "$3" --type merge --patch "{\"spec\": $capacity}"
  kubectl patch persistentvolumeclaim --namespace "$1" "$2" --subresource status --type merge --patch "{\"status\": $capacity}"
}

kubectl apply --server-side --filename - <<YAML
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: $class
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: cluster.test/directories
reclaimPolicy: Retain
allowVolumeExpansion: true
YAML

columns='{.metadata.namespace}|{.metadata.name}|{.metadata.uid}|{.spec.storageClassName}|{.spec.accessModes}'
columns+='|{.spec.resources.requests.storage}|{.spec.volumeName}|{.status.capacity.storage}{"\n"}'
while IFS='|' read -r namespace claim uid wanted_class modes size volume capacity; do
  if [ "$wanted_class" != "$class" ]; then
    continue
  elif [ -z "$volume" ]; then
    provision "$namespace" "$claim" "$uid" "$size" "$modes"
  elif [ "$volume" = "pvc-$uid" ] && [ "${capacity:-$size}" != "$size" ]; then
    resize "$namespace" "$claim" "$volume" "$size"
  fi
done < <(kubectl get persistentvolumeclaims --all-namespaces --watch --output "jsonpath=$columns")
