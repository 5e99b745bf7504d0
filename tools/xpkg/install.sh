#!/usr/bin/env bash
# Installs or upgrades the pushed packages, and returns once they serve.
set -euo pipefail
# shellcheck source=tools/xpkg/common.sh
. tools/xpkg/common.sh

# deploy KIND NAME REVISION_CONDITION
deploy() {
  local package=$REGISTRY/$2:$VERSION object verb=install
  object=$1.pkg.crossplane.io/$(installed_name "$2")
  [ -z "$(kubectl get "$object" --ignore-not-found -o name)" ] || verb=update
  crossplane xpkg $verb "$1" "$package"
  # Until the new revision exists, Healthy describes the old one.
  kubectl wait --timeout 5m "$object" --for "jsonpath={.status.currentIdentifier}=$package" >/dev/null
  kubectl wait --timeout 5m --for "condition=$3" \
    "$1revision.pkg.crossplane.io/$(kubectl get "$object" -o 'jsonpath={.status.currentRevision}')" >/dev/null
  kubectl wait --timeout 5m "$object" --for condition=Healthy
}

kubectl apply -f package/setup/
fill package/image-config.yaml | kubectl apply -f -
# The function goes first, so that it knows every field that the new XRDs accept.
deploy function function-workload RuntimeHealthy
for name in "${configurations[@]}"; do
  deploy configuration "$name" RevisionHealthy
done
grep -rl '^kind: CompositeResourceDefinition' package/apis package/starters | sed 's/^/--filename=/' |
  xargs kubectl wait --timeout 5m --for condition=Established
