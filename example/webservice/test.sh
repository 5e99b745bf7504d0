#!/usr/bin/env bash
# Tests the Composition without a cluster, as a platform's CI would. It needs function-workload on the PATH.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

render() { function-workload render --settled --xr --composition xrd.yaml --composition composition.yaml "$1"; }
fail() { echo "$1" >&2 && exit 1; }

accepts() { file=$1 && output=$(render "$file"); }
refuses() { file=$1 && if output=$(render "$file" 2>&1); then fail "$file is accepted"; fi; }
has() { grep -qF -- "$1" <<<"$output" || fail "$file lacks: $1"; }
lacks() { if grep -qF -- "$1" <<<"$output"; then fail "$file has: $1"; fi; }

accepts shop.yaml
has 'phase: Released'
has 'host: shop.example.com'
has 'name: shop-worker'
has 'kind: Job'
has 'kind: CronJob'
has 'kind: PodDisruptionBudget'
has 'value: db-shop'
has 'database: db-shop:5432'
has 'storage: 2Gi'
has 'kind: Secret'

accepts tests/own-password.yaml
has 'name: wiki-login'
lacks 'kind: Secret'

accepts tests/private.yaml
has 'kind: Deployment'
has 'memory: 128Mi'
lacks 'kind: Ingress'
lacks 'kind: Job'
lacks 'postgres'

refuses tests/unknown-size.yaml
has 'supported values: "large", "medium", "small"'

refuses tests/large-in-staging.yaml
has 'only production may use the size large'
