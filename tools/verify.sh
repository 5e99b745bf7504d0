#!/usr/bin/env bash
# Fails if generating changes a file, or if a go.mod is untidy. Uncommitted work does not count.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

checksums() {
  # Tracked files that have been deleted have no checksum.
  git ls-files -z --cached --others --exclude-standard | { xargs -0 cksum 2>/dev/null || true; } | sort -k3
}

before=$(checksums)
make generate
if ! diff <(echo "$before") <(checksums); then
  echo "These generated files were out of date. They are rewritten now: commit them." >&2
  exit 1
fi
for module in . tools test; do
  go mod tidy -C $module -diff
done
