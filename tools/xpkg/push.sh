#!/usr/bin/env bash
# Pushes what build.sh built, with the credentials of `docker login`.
set -euo pipefail
# shellcheck source=tools/xpkg/common.sh
. tools/xpkg/common.sh

for name in function-workload "${configurations[@]}"; do
  # Several files, one for each architecture, become one index.
  files=$(printf '%s,' "$output/$name"*.xpkg)
  crossplane xpkg push --package-files "${files%,}" "$REGISTRY/$name:$VERSION"
  echo "$REGISTRY/$name:$VERSION"
done
