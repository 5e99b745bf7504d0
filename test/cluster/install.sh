#!/usr/bin/env bash
# Installs what the cluster runs: from Debian, from conda-forge, and from Go modules.
# Name some of debian, kubernetes and programs to install only those.
set -euo pipefail
tools=$(dirname "${BASH_SOURCE[0]}")/../../tools
mkdir -p "$WORKLOAD_CACHE"

debian() {
  local wanted=(busybox-static containerd containernetworking-plugins docker-registry iproute2 iptables openssl procps runc)
  local installed
  installed=$(dpkg-query -W -f '${Status}\n' "${wanted[@]}" 2>/dev/null | grep -c 'ok installed' || true)
  [ "$installed" = ${#wanted[@]} ] && [ -x "$WORKLOAD_CACHE/nginx" ] && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "${wanted[@]}" >/dev/null

  # Only nginx's binary is wanted, for an image: installing the package would start a web server.
  local scratch
  scratch=$(mktemp -d)
  chmod 777 "$scratch" # apt downloads as a user of its own
  (cd "$scratch" && apt-get download -qq nginx && dpkg-deb -x nginx_*.deb .)
  mv "$scratch/usr/sbin/nginx" "$WORKLOAD_CACHE/nginx"
  rm -r "$scratch"
}

kubernetes() {
  [ -e "$WORKLOAD_CACHE/kubernetes/complete" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "cannot install Kubernetes: put micromamba on PATH; it installs the programs from conda-forge" >&2
    exit 1
  fi
  rm -rf "$WORKLOAD_CACHE/kubernetes"
  micromamba create --quiet --yes --prefix "$WORKLOAD_CACHE/kubernetes" --override-channels --channel conda-forge \
    kubernetes-server=1.34 kubernetes-client=1.34 kubernetes-helm=4 etcd=3 coredns=1
  touch "$WORKLOAD_CACHE/kubernetes/complete"
}

programs() {
  CGO_ENABLED=0 go build -C "$tools" -o "$WORKLOAD_CACHE/image" ./image
  "$tools/crossplane/build" core cli auto-ready >/dev/null
}

[ $# -gt 0 ] || set -- debian kubernetes programs
for part in "$@"; do
  "$part"
done
