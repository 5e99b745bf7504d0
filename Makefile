# `make help` lists the targets. Only `e2e`, `lint` and `release` need more than Go.

# Where the packages will live, with any organisation: Crossplane names the function after this path.
REGISTRY ?= localhost:5000
VERSION ?= v0.0.0-dev
# "amd64 arm64" makes the function's package multi-arch.
ARCH ?= amd64
BUILD_FLAGS ?= -trimpath
export REGISTRY VERSION ARCH BUILD_FLAGS

# One setting everywhere, so that all targets share Go's build cache.
export CGO_ENABLED := 0

MODULES := . tools test
GOLANGCI_LINT ?= golangci-lint
# Each checkout has its own cache. A shared one returns findings under another checkout's paths, where no exclusion matches.
export GOLANGCI_LINT_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/golangci-lint$(CURDIR)
# How many events `make search` goes beyond `make test`.
DEEPER ?= 1
# The sequences of `make e2e-argocd` and `make e2e-flux`.
MOVES ?= -move.seed=$$(date +%s) -move.sequences=12 -move.steps=14

.PHONY: help build test search vet lint generate verify package push install release-check tagged release e2e e2e-oldest e2e-model e2e-canary e2e-incidents e2e-run e2e-argocd e2e-flux e2e-flagger e2e-upgrade e2e-external bench clean
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "%-14s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: ## Build _output/function-workload for this machine
	go build $(BUILD_FLAGS) -ldflags '-X main.version=$(VERSION)' -o _output/function-workload .

test: ## Run every test that needs no cluster
	go test $(TEST_FLAGS) ./...
	go test -C tools $(TEST_FLAGS) ./...

search: ## Try longer sequences of events than `make test` does; see docs/development.md
	go test ./fn/search -run '^TestSearch$$' -timeout=0 -v -deeper=$(DEEPER)

vet: ## Compile and vet every module
	for module in $(MODULES); do go vet -C $$module ./... || exit; done

lint: ## Run golangci-lint on every module, and shellcheck on every script
	for module in $(MODULES); do (cd $$module && $(GOLANGCI_LINT) run --config '$(CURDIR)/.golangci.yml') || exit; done
	git grep -lE '^#(!/.*sh| shellcheck shell=)' -- ':!*.md' ':!*.txt*' | xargs shellcheck --external-sources

generate: ## Write the XRDs, CRDs, schemas and API reference from the Go types
	go run -C tools ./gen

verify: ## Fail if a generated file or a go.mod is out of date
	tools/verify.sh

package: ## Build the three packages and install.yaml into _output/
	tools/xpkg/build.sh

push: package ## Push them to REGISTRY/<name>:VERSION
	tools/xpkg/push.sh

install: ## Install or upgrade the pushed packages on kubectl's current cluster
	tools/xpkg/install.sh

# A release is stripped, so compiling debug information would only cost time. .goreleaser.yaml has the same flags.
release-check release: ARCH = amd64 arm64
release-check release: BUILD_FLAGS = -trimpath -gcflags=all=-dwarf=false

release-check: package ## Lint the workflows, and build a whole release into _output/ without publishing it
	actionlint
	goreleaser release --clean --snapshot

# A pushed package cannot be taken back, so this comes before the push, and not only in goreleaser.
tagged:
	@git tag --points-at HEAD | grep -qxF '$(VERSION)' && [ -z "$$(git status --porcelain)" ] || \
		{ echo 'cannot release $(VERSION): check out that tag, with no changes' >&2; exit 1; }

release: tagged push ## Publish the tag VERSION; see docs/publishing.md
	GORELEASER_CURRENT_TAG='$(VERSION)' goreleaser release --clean

e2e: ## Start a throwaway cluster and run the cluster tests on it (root on Debian)
	test/e2e.sh

e2e-oldest: ## The same on the oldest supported versions, Kubernetes 1.30 and Crossplane 2.3
	CLUSTER_KUBERNETES=1.30 CLUSTER_CROSSPLANE=2.3 test/e2e.sh

e2e-model: ## Run many new sequences of the model test on the running test cluster
	test/e2e.sh test ./e2e -timeout=0 -v -run '^TestModel' -model.seed=$$(date +%s) -model.sequences=24 -model.steps=10 \
		-model.traffic-sequences=8 -model.traffic-steps=5

e2e-canary: ## Run the canary tests on the running test cluster, with the variants that CI leaves out
	test/e2e.sh test ./e2e -v -run '^TestCanary' -canary.long

e2e-incidents: ## Run the tests of evictions, lost Jobs and restores on the running test cluster, with those that CI leaves out
	test/e2e.sh test ./e2e -v -run '^TestIncident' -incidents.long

e2e-run: ## Send 100 MB through kubectl app run ten times on the running test cluster, which CI does once
	test/e2e.sh test ./e2e -v -run '^TestRunGivesExactBytes$$' -run.times=10

e2e-argocd: ## Run the GitOps tests under Argo CD on the running test cluster, with many new orders of a move
	test/e2e.sh test ./gitops -v $(MOVES)

e2e-flux: ## Build Flux's controllers, and run the same under them
	test/cluster/cluster install flux
	test/e2e.sh test ./gitops -v -tool=flux $(MOVES)

e2e-flagger: ## Compare canaries with Flagger's on the running test cluster; see docs/canary.md
	test/e2e.sh test ./peers -v

e2e-upgrade: ## Start throwaway clusters with earlier commits' packages, and upgrade each to this checkout
	test/upgrade/run.sh

e2e-external: push install ## Run the tests that disrupt nothing on kubectl's current cluster
	E2E_REGISTRY='$(REGISTRY)' go test -C test -count=1 -timeout=30m -parallel=8 ./e2e

bench: ## Measure the function against the floor; see docs/performance.md
	go run -C test ./bench $(BENCH_FLAGS)

clean: ## Remove _output/
	rm -rf _output
