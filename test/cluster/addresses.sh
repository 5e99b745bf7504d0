# shellcheck shell=bash disable=SC2034
# These addresses exist only inside the cluster's network namespace.
node_ip=10.244.0.1
pod_cidr=10.244.0.0/22
service_cidr=10.96.0.0/16
api_service_ip=10.96.0.1
registry=registry.test
auto_ready_package=$registry/crossplane-contrib/function-auto-ready:v0.7.0
