#!/usr/bin/env bash
# Inside the cluster: runs Argo CD or Flux on the node, set up with our components from package/integrations.
#
#   gitops.sh start argocd|flux   start what does not run yet; `cluster install flux` must have built Flux
#   gitops.sh stop                stop both
set -euo pipefail
: "${E2E_HOST_IP:?run this inside the test cluster: test/cluster/cluster run $0 $*}"
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
state=$CLUSTER_STATE/gitops
mkdir -p "$state/tmp"

# run NAME COMMAND... starts a program unless it runs.
run() {
  kill -0 "$(cat "$state/$1.pid" 2>/dev/null)" 2>/dev/null && return
  HOME=$state TMPDIR=$state/tmp setsid "${@:2}" </dev/null &>"$CLUSTER_STATE/log/$1.log" &
  echo $! >"$state/$1.pid"
}

# with_component NAME FILE prints the manifests in FILE, as our component of that name changes them.
with_component() {
  local root=$state/$1
  rm -rf "$root"
  mkdir "$root"
  cp -R "$here/../../package/integrations/$1" "$root/ours"
  cp "$2" "$root/theirs.yaml"
  echo '{resources: [theirs.yaml], components: [ours]}' >"$root/kustomization.yaml"
  kubectl kustomize "$root"
}

apply() {
  kubectl apply --server-side --force-conflicts --filename "$@" >/dev/null
}

start_argocd() {
  with_component argocd "$here/argocd.yaml" | apply - --namespace argocd
  until kubectl get applications.argoproj.io,appprojects.argoproj.io &>/dev/null; do sleep 0.5; done
  apply - <<'EOF'
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: default, namespace: argocd}
spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}], clusterResourceWhitelist: [{group: "*", kind: "*"}]}
EOF
  export PATH=$WORKLOAD_CACHE/argocd/bin:$PATH ARGOCD_FAKE_IN_CLUSTER=true ARGOCD_GPG_ENABLED=false
  run valkey valkey-server --bind 127.0.0.1 --save ''
  ARGOCD_BINARY_NAME=argocd-repo-server run argocd-repo-server argocd --redis 127.0.0.1:6379 --loglevel warn \
    --address 127.0.0.1 --metrics-address 127.0.0.1 --disable-tls
  # A sync fails for good if it comes too early.
  timeout 120 bash -c 'until (</dev/tcp/127.0.0.1/6379 && </dev/tcp/127.0.0.1/8081) 2>/dev/null; do sleep 0.5; done'
  ARGOCD_BINARY_NAME=argocd-application-controller run argocd-controller argocd --redis 127.0.0.1:6379 \
    --namespace argocd --repo-server 127.0.0.1:8081 --repo-server-plaintext
}

start_flux() {
  local built flags
  built=$("$here/../../tools/flux/build")
  apply "$built/crds"
  until kubectl get externalartifacts,helmreleases,kustomizations &>/dev/null; do sleep 0.5; done
  flags=$(with_component flux "$built/kustomize-controller.yaml" |
    kubectl create --dry-run=client --validate=false --filename - --output 'jsonpath={.spec.template.spec.containers[0].args[*]}')
  # The tests serve each commit as an ExternalArtifact, as source-controller would serve it.
  local alone=(--feature-gates=ExternalArtifact=true --enable-leader-election=false --metrics-addr=0 --health-addr=0 --concurrent=8)
  # shellcheck disable=SC2086 # Each word is a flag.
  run kustomize-controller "$built/kustomize-controller" $flags "${alone[@]}"
  run helm-controller "$built/helm-controller" "${alone[@]}"
}

stop() {
  local file
  for file in "$state"/*.pid; do
    [ -e "$file" ] || continue
    kill -KILL "$(cat "$file")" 2>/dev/null || true
    rm "$file"
  done
}

case $* in
'start argocd' | 'start flux') "start_$2" ;;
stop) stop ;;
*)
  sed -n '2,/^set/s/^# \?//p' "$0" >&2
  exit 2
  ;;
esac
