#!/usr/bin/env bash
# Builds the function's package, one for each ARCH, and the two Configurations.
set -euo pipefail
# shellcheck source=tools/xpkg/common.sh
. tools/xpkg/common.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# pack ROOT FILE [FLAGS...]
pack() {
  crossplane xpkg build --package-root "$1" --package-file "$output/$2" --examples-root "$scratch/none" "${@:3}"
  echo "$output/$2"
}

mkdir -p "$output"
rm -f "$output"/*.xpkg
suffix=
for arch in ${ARCH:?}; do
  # shellcheck disable=SC2086 # BUILD_FLAGS is a list.
  GOOS=linux GOARCH=$arch go build $BUILD_FLAGS -ldflags "-s -w -X main.version=$VERSION" -o "$scratch/$arch/function-workload" .
  go run -C tools ./image -arch "$arch" -user 65532:65532 -entrypoint /function-workload \
    -output "$scratch/$arch.tar" "$scratch/$arch"
  pack package/function "function-workload${suffix:+-$arch}.xpkg" --embed-runtime-image-tarball "$scratch/$arch.tar"
  suffix=yes
done

for name in "${configurations[@]}"; do
  root=package/${name#workload-}
  find "$root" -name '*.yaml' | while read -r file; do
    mkdir -p "$scratch/${file%/*}"
    fill "$file" >"$scratch/$file"
  done
  pack "$scratch/$root" "$name.xpkg"
done

fill package/image-config.yaml >"$output/image-config.yaml"
echo "$output/image-config.yaml"
