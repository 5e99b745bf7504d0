#!/usr/bin/env bash
# Runs the cluster tests on test/cluster.
#
#   e2e.sh                    start a cluster, deploy, run every test, and stop it
#   e2e.sh deploy             build this checkout's packages, and install them on the running cluster
#   e2e.sh test ARGUMENTS...  go test inside the running cluster, as in: e2e.sh test ./e2e -run Claim -v
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
cluster=$PWD/test/cluster/cluster
export CGO_ENABLED=0

# Inside the cluster there is no network to download modules from.
download() {
  go mod download
  go list -C tools -deps ./image >/dev/null
}

deploy() {
  download
  # Every build gets a higher version, or Crossplane would keep the last. -trimpath would compile everything again.
  # shellcheck disable=SC2016 # The cluster sets E2E_REGISTRY.
  "$cluster" run sh -c 'make push install REGISTRY="$E2E_REGISTRY" VERSION="v0.0.$(date +%s)" BUILD_FLAGS= OUTPUT=_output/e2e'
}

# The tests mostly wait, so more of them run at once than there are cores.
run_tests() {
  download
  go test -C test -exec "'$cluster' run" -count=1 -timeout=45m -parallel=8 "$@"
}

all() {
  trap '"$cluster" down' EXIT
  "$cluster" up
  local status=0
  run_tests -v ./install || status=$?
  deploy
  run_tests -v ./e2e || status=$?
  run_tests -v ./integrations || status=$?
  run_tests -v ./gitops || status=$?
  "$cluster" run test/cluster/gitops.sh stop
  # These disrupt the whole cluster, so they come last.
  run_tests -v ./faults || status=$?
  return $status
}

case ${1:-} in
'') all ;;
deploy) deploy ;;
test) run_tests "${@:2}" ;;
*)
  sed -n '2,/^set/s/^# \?//p' "$0" >&2
  exit 2
  ;;
esac
