#!/usr/bin/env bash
# The first process of the cluster's namespaces. It sets up the node in the state directory $1,
# and keeps every component running.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
state=$1
# shellcheck source=test/cluster/addresses.sh
. "$here/addresses.sh"
cd "$state"

# Everything that the components write to fixed paths goes to memory or to the state directory.
isolate_files() {
  mount --make-rshared /
  mount -t tmpfs tmpfs /run
  mkdir /run/components
  local dir
  for dir in /var/lib/kubelet /var/lib/cni /var/log /var/local; do
    mkdir -p "$dir" "root$dir"
    mount --bind "root$dir" "$dir"
  done
  # The kubelet would change these for the whole machine, unless they seem to be right already.
  overlay /proc/sys/vm/overcommit_memory 1
  overlay /proc/sys/vm/panic_on_oom 0
  overlay /proc/sys/kernel/panic 10
  overlay /proc/sys/kernel/panic_on_oops 1
  overlay /proc/sys/kernel/keys/root_maxkeys 1000000
  overlay /proc/sys/kernel/keys/root_maxbytes 25000000
}

# overlay FILE TEXT makes FILE read TEXT, in this mount namespace only.
overlay() {
  [ -e "$1" ] || return 0
  local copy
  copy=$(mktemp -p /run)
  chmod 644 "$copy"
  printf '%b\n' "$2" >"$copy"
  mount --bind "$copy" "$1"
}

create_network() {
  hostname node
  ip link set lo up
  # Without an address of its own, a bridge borrows a pod's, and changes it as pods come and go.
  ip link add pods address 02:00:00:00:00:01 type bridge
  ip address add "$node_ip/${pod_cidr#*/}" dev pods
  ip link set pods up
  ip route add "$service_cidr" dev pods
  echo 1 >/proc/sys/net/ipv4/ip_forward
  overlay /etc/hosts "127.0.0.1 localhost\n$node_ip node $registry"
  overlay /etc/resolv.conf "nameserver $node_ip"
}

# One self-signed certificate serves the API server and the registry, and is its own authority.
create_credentials() {
  mkdir -m 700 pki
  openssl genpkey -quiet -algorithm RSA -out pki/service-accounts.key
  openssl req -x509 -noenc -days 30 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout pki/ca.key -out pki/ca.crt \
    -subj /CN=test-cluster -addext "subjectAltName=IP:$node_ip,IP:$api_service_ip,DNS:kubernetes.default.svc,DNS:$registry"
  token=$(openssl rand -hex 24)
  echo "$token,admin,admin,system:masters" >pki/tokens.csv
}

write_configuration() {
  local file
  for file in "$here"/config/*; do
    sed -e "s|@STATE@|$state|g; s|@NODE_IP@|$node_ip|g; s|@POD_CIDR@|$pod_cidr|g" \
      -e "s|@REGISTRY@|$registry|g; s|@TOKEN@|$token|g" "$file" >"${file##*/}"
  done
  chmod 600 kubeconfig
}

# supervise NAME COMMAND... starts the command again whenever it ends.
supervise() {
  local name=$1
  shift
  while true; do
    "$@" &
    echo $! >"/run/components/$name"
    wait $! || true
    sleep 1
  done &>>"log/$name.log" &
}

isolate_files
create_network
create_credentials
write_configuration
export KUBECONFIG=$state/kubeconfig SSL_CERT_FILE=$state/pki/ca.crt

audit=()
if [ -n "$CLUSTER_AUDIT" ]; then
  audit=(--audit-policy-file audit-policy.yaml --audit-log-path log/audit.jsonl --audit-log-maxsize 100000)
  # The benchmark's kwok starts watches that would become streamed lists, which our etcd is too old for.
  audit+=(--feature-gates WatchList=false)
fi

supervise etcd etcd --data-dir /run/etcd
supervise apiserver kube-apiserver --etcd-servers http://127.0.0.1:2379 --advertise-address "$node_ip" \
  --service-cluster-ip-range "$service_cidr" --kubelet-preferred-address-types InternalIP --allow-privileged \
  --tls-cert-file pki/ca.crt --tls-private-key-file pki/ca.key \
  --authorization-mode RBAC --token-auth-file pki/tokens.csv "${audit[@]}" \
  --service-account-issuer https://kubernetes.default.svc \
  --service-account-key-file pki/service-accounts.key --service-account-signing-key-file pki/service-accounts.key
supervise registry docker-registry serve registry.yaml
supervise containerd containerd --config containerd.toml
until kubectl get --raw /readyz &>/dev/null; do sleep 0.5; done

alone=(--kubeconfig kubeconfig --leader-elect=false --secure-port 0 --kube-api-qps 200 --kube-api-burst 400)
supervise controller-manager kube-controller-manager "${alone[@]}" \
  --root-ca-file pki/ca.crt --service-account-private-key-file pki/service-accounts.key
supervise scheduler kube-scheduler "${alone[@]}"
supervise kubelet kubelet --kubeconfig kubeconfig --config kubelet.yaml --node-ip "$node_ip"
# The zeros keep kube-proxy away from the machine's connection tracking settings.
supervise proxy kube-proxy --kubeconfig kubeconfig --cluster-cidr "$pod_cidr" \
  --conntrack-max-per-core 0 --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0
supervise dns coredns -conf Corefile
supervise volumes "$here/volumes.sh"
touch started
wait
