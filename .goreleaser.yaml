# Builds kubectl-app and its krew manifest, and attaches them to a GitHub release with the install manifest,
# the JSON Schemas and the Kustomize Component. Run it through `make release-check` or `make release`, which write those first.
version: 2
project_name: kubectl-app
dist: _output/release

builds:
  - main: ./cmd/kubectl-app
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    flags: [-trimpath, -gcflags=all=-dwarf=false]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

# The names have no version, so that a link to the latest release's file stays valid.
archives:
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    format_overrides:
      - {goos: windows, formats: [zip]}

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: _output/install.yaml
    - glob: _output/kustomize.tar.gz
    - glob: schemas/*.json

krews:
  - name: app
    short_description: Review, ship and operate Crossplane Apps
    description: |
      Shows what a change to an App would do, waits for its rollout, says why it is stuck, and rolls it back.
      It also reaches the App's pods for logs, exec and port-forward.
    caveats: |
      The cluster needs Crossplane and function-workload. Check it with: kubectl app doctor
    homepage: "{{ .ReleaseURL }}"
    # The manifest is attached to the release, and not committed to an index.
    skip_upload: true

snapshot:
  version_template: '{{ trimprefix .Env.VERSION "v" }}'

release:
  prerelease: auto
  # A second run for the same tag replaces what a failed one has left.
  replace_existing_artifacts: true
  extra_files:
    - glob: _output/install.yaml
    - glob: _output/kustomize.tar.gz
    - glob: schemas/*.json
    - glob: _output/release/krew/app.yaml
      name_template: krew.yaml
