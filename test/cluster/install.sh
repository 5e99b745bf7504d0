#!/usr/bin/env bash
# Installs what the cluster runs: from Debian, from conda-forge, and from Go modules.
# Name some of debian, kubernetes, mailpit, traefik, argocd and programs to install only those. Flux is built only if you name flux.
set -euo pipefail
tools=$(dirname "${BASH_SOURCE[0]}")/../../tools
mkdir -p "$WORKLOAD_CACHE"

debian() {
  local wanted=(busybox-static containerd containernetworking-plugins docker-registry iproute2 iptables openssl postgresql procps runc)
  local installed
  installed=$(dpkg-query -W -f '${Status}\n' "${wanted[@]}" 2>/dev/null | grep -c 'ok installed' || true)
  [ "$installed" = ${#wanted[@]} ] && [ -x "$WORKLOAD_CACHE/nginx" ] && [ -x "$WORKLOAD_CACHE/prometheus" ] && return
  apt-get update -qq
  # Only PostgreSQL's programs are wanted, for an image: by default its package creates and starts a database.
  local no_database=/etc/postgresql-common/createcluster.d/function-workload.conf
  install -D -m 644 <(echo 'create_main_cluster = false') $no_database
  DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "${wanted[@]}" >/dev/null
  rm $no_database

  # Installing these packages would start a web server and Prometheus.
  unpack nginx usr/sbin/nginx
  unpack prometheus usr/bin/promtool usr/bin/prometheus
}

# unpack PACKAGE PATH... puts programs of a Debian package in $WORKLOAD_CACHE.
unpack() {
  local scratch
  scratch=$(mktemp -d)
  chmod 777 "$scratch" # apt downloads as a user of its own
  (cd "$scratch" && apt-get download -qq "$1" && dpkg-deb -x "$1"_*.deb . && mv "${@:2}" "$WORKLOAD_CACHE/")
  rm -r "$scratch"
}

# conda_forge NAME PACKAGE... installs the packages in $WORKLOAD_CACHE/NAME, once.
conda_forge() {
  local prefix=$WORKLOAD_CACHE/$1
  [ -e "$prefix/complete" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "cannot install $1: put micromamba on PATH; it installs the programs from conda-forge" >&2
    exit 1
  fi
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
  touch "$prefix/complete"
}

kubernetes() {
  conda_forge "kubernetes${CLUSTER_KUBERNETES:-}" kubernetes-{server,client}="${CLUSTER_KUBERNETES:-1.34}" kubernetes-helm=4 etcd=3 coredns=1
}

mailpit() {
  conda_forge mailpit mailpit=1
}

traefik() {
  conda_forge traefik traefik=3.7
}

argocd() {
  conda_forge argocd argocd-cli=3.4 valkey-server kustomize=5.8
}

flux() {
  "$tools/flux/build" >/dev/null
}

programs() {
  go -C "$tools/.." mod download sigs.k8s.io/gateway-api # For its CRDs.
  CGO_ENABLED=0 go build -C "$tools" -o "$WORKLOAD_CACHE/image" ./image
  "$tools/crossplane/build" core cli auto-ready >/dev/null
}

[ $# -gt 0 ] || set -- debian kubernetes mailpit traefik argocd programs
for part in "$@"; do
  "$part"
done
