#!/usr/bin/env bash
# Installs the packages of an earlier commit of this repository on a new cluster, and tests the upgrade to this checkout.
# The arguments are the commits to start from, one after the other.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# The first release, which had no ledger, and the one that brought the ledger and canaries.
[ $# -gt 0 ] || set -- b1c90c9 a289d20

earlier=$(mktemp -d)
trap 'test/cluster/cluster down; rm -rf "$earlier"' EXIT
status=0
for from; do
  echo "Upgrading from $from"
  mkdir "$earlier/$from"
  git archive "$from" | tar -x -C "$earlier/$from"
  test/cluster/cluster up
  "$earlier/$from/test/e2e.sh" deploy
  test/e2e.sh test -v ./upgrade || status=$?
done
exit $status
