version: "2"

run:
  timeout: 20m

formatters:
  enable: [gofmt, goimports]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - lll
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 160
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point one way: main → internal/* → fn → fn/internal/* → fn/ledger, fn/kinds → input.
      rules:
        input:
          files: ["${config-path}/input/**", "!$test"]
          deny:
            - {pkg: github.com/function-workload/function-workload/fn, desc: the API types depend on nothing of ours}
            - {pkg: github.com/function-workload/function-workload/internal, desc: the API types depend on nothing of ours}
        fn:
          files: ["${config-path}/fn/**", "!$test"]
          deny:
            - {pkg: github.com/function-workload/function-workload/internal, desc: the function does not know who calls it}
            - {pkg: net/http, desc: the function is pure}
            - {pkg: os, desc: the function is pure}
        ledger:
          files: ["${config-path}/fn/ledger/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - k8s.io/apimachinery
            - k8s.io/utils
            - github.com/function-workload/function-workload/input
            - github.com/function-workload/function-workload/fn/kinds
            - github.com/function-workload/function-workload/fn/startfailure
        fn-internal:
          files: ["${config-path}/fn/internal/**", "!$test"]
          deny:
            - {pkg: github.com/function-workload/function-workload/fn$, desc: the handlers call these packages and not the reverse}
        product:
          # The plugin is a binary of its own, which talks to the API server.
          files:
            - $all
            - "!$test"
            - "!${config-path}/test/**"
            - "!${config-path}/tools/**"
            - "!${config-path}/cmd/kubectl-app/**"
            - "!${config-path}/internal/plugin/**"
            - "!${config-path}/internal/adopt/**"
            - "!${config-path}/internal/operator/**"
          deny:
            - {pkg: k8s.io/client-go, desc: it doubles the binary and its idle memory}
            - {pkg: sigs.k8s.io/controller-runtime, desc: it links client-go}
            - {pkg: github.com/crossplane/crossplane-runtime/v2/pkg/errors, desc: it links client-go; use fmt.Errorf}
            - {pkg: github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath, desc: it links client-go}
            - {pkg: github.com/crossplane/function-sdk-go/request, desc: it links client-go}
            - {pkg: github.com/crossplane/function-sdk-go/resource, desc: it links client-go}
            - {pkg: github.com/crossplane/function-sdk-go/response, desc: it links client-go}
  exclusions:
    presets: [comments, std-error-handling]
    rules:
      - {path: _test\.go, linters: [gocognit, unparam]}
      # Markers and struct tags cannot be wrapped.
      - {source: '^\s*// \+kubebuilder:|help:"', linters: [lll]}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
