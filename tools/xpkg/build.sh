#!/usr/bin/env bash
# Builds the function's package, one for each ARCH, the two Configurations, and the manifest that installs them.
set -euo pipefail
# shellcheck source=tools/xpkg/common.sh
. tools/xpkg/common.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# stage DIR FILE... copies files to $scratch/DIR, with their placeholders filled in.
stage() {
  local file
  for file in "${@:2}"; do
    mkdir -p "$scratch/$1/${file%/*}"
    fill "$file" >"$scratch/$1/$file"
  done
}

# pack NAME FILE [FLAGS...] builds package/NAME, with the examples that were staged for it.
pack() {
  stage . "package/$1"/*.yaml
  crossplane xpkg build --package-root "$scratch/package/$1" --examples-root "$scratch/examples/$1" \
    --package-file "$output/$2" "${@:3}"
  echo "$output/$2"
}

stage examples/function example/web-and-worker/*.yaml example/labeller/*-operation.yaml
stage examples/apis example/*/app.yaml example/{claim,cronjob,routes}/*.yaml example/podwatcher/podwatcher.yaml
stage examples/starters example/starters/*.yaml example/podwatcher/starter.yaml

mkdir -p "$output"
rm -f "$output"/*.xpkg
suffix=
for arch in ${ARCH:?}; do
  # shellcheck disable=SC2086 # BUILD_FLAGS is a list.
  GOOS=linux GOARCH=$arch go build $BUILD_FLAGS -ldflags "-s -w -X main.version=$VERSION" -o "$scratch/$arch/function-workload" .
  go run -C tools ./image -arch "$arch" -user 65532:65532 -entrypoint /function-workload \
    -output "$scratch/$arch.tar" "$scratch/$arch"
  pack function "function-workload${suffix:+-$arch}.xpkg" --embed-runtime-image-tarball "$scratch/$arch.tar"
  suffix=yes
done

for name in "${configurations[@]}"; do
  pack "${name#workload-}" "$name.xpkg"
done

fill package/image-config.yaml >"$output/image-config.yaml"
echo "$output/image-config.yaml"
tools/xpkg/manifest.sh >"$output/install.yaml"
echo "$output/install.yaml"

tar -czf "$output/kustomize.tar.gz" -C package/integrations kustomize
echo "$output/kustomize.tar.gz"
