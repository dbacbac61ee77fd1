VERSION ?= $(shell git describe --tags --match 'v*.*.*' --dirty 2>/dev/null)

GOLANGCI_LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
ACTIONLINT := go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
ESLINT := .ci/eslint/node_modules/.bin/eslint
LIGHTHOUSE := bin/.lighthouse
SHOP := bin/.shop
SHOP_SOURCE := cmd/webmcp-check/testdata/apps/shop
BENCH ?= .
ROUNDS ?= 9
GO_BENCH = SHOP_MODULES='$(abspath $(SHOP))/node_modules' go test -p 1 -run '^$$' -benchtime $(ROUNDS)x -timeout 0

.PHONY: build browser demo test test-network bench bench-against lint lint-go lint-js lint-ci image test-image test-image-network dist test-dist clean

build:
	go build -ldflags '-X main.version=$(VERSION)' -o bin/webmcp-check ./cmd/webmcp-check

browser: build
	@.ci/browser bin/webmcp-check

demo: browser
	bin/webmcp-check demo

# The race detector links with the C compiler.
test: browser
	@.ci/need git
	@.ci/need ps procps
	@.ci/need cc gcc libc6-dev
	@.ci/need sqlite3
	@.ci/need initdb postgresql
	go test -race -timeout 30m ./...

# Making network namespaces takes root.
test-network: browser
	@.ci/need git
	@.ci/need ip iproute2
	@.ci/need initdb postgresql
	go test -count 1 -tags namespaces -run '^TestNetwork' \
		$(if $(filter 0,$(shell id -u)),,-exec 'sudo --preserve-env env "PATH=$(PATH):/usr/sbin"') ./cmd/internal/action

# BENCH=Apps/bundled runs one benchmark.
bench: browser $(LIGHTHOUSE)/node_modules $(SHOP)/node_modules
	LIGHTHOUSE_MODULES='$(abspath $(LIGHTHOUSE))/node_modules' \
		$(GO_BENCH) -bench '$(BENCH)' ./cmd/webmcp-check ./checks/internal/locate

# Times the working tree against the commit REF. Each line of the file SITES has a folder and the arguments to use in it.
bench-against: browser $(if $(SITES),,$(SHOP)/node_modules)
	$(if $(REF),,$(error Name the commit to compare with, as in: make bench-against REF=HEAD~1))
	AGAINST_REF='$(REF)' AGAINST_SITES='$(abspath $(SITES))' \
		$(GO_BENCH) -bench 'Against/($(BENCH)|geomean)' ./cmd/webmcp-check

$(SHOP)/node_modules: $(SHOP_SOURCE)/package.json $(SHOP_SOURCE)/package-lock.json
	@.ci/need npm
	mkdir -p $(SHOP)
	cp $^ $(SHOP)
	npm ci --prefix $(SHOP) --ignore-scripts --no-audit --no-fund
	@touch $@

# Lighthouse needs a newer Node than Debian has, so one is installed beside it.
$(LIGHTHOUSE)/node_modules:
	@.ci/need npm
	npm install --prefix $(LIGHTHOUSE) --no-audit --no-fund lighthouse@13.8.0 node@22

lint: lint-go lint-js lint-ci

lint-go:
	go vet -tags dist,image,namespaces ./...
	$(GOLANGCI_LINT) run

lint-js: $(ESLINT)
	$(ESLINT) --config .ci/eslint/eslint.config.js --max-warnings 0 checks/internal/browser kit npm

lint-ci:
	@.ci/need shellcheck
	$(ACTIONLINT)
	shellcheck --external-sources --source-path .ci .ci/browser .ci/dist .ci/image .ci/lib.sh .ci/need .ci/pin-image .ci/publish-npm .ci/run

$(ESLINT): .ci/eslint/package-lock.json
	@.ci/need npm
	npm ci --prefix .ci/eslint --ignore-scripts --no-audit --no-fund
	@touch $@

image:
	.ci/image build '$(VERSION)'

test-image: image
	go test -count 1 -timeout 30m -tags image -run '^TestImage' -v ./cmd/internal/action

# Only buildah runs a container in the test's own network namespace, and that takes root.
test-image-network:
	@.ci/need git
	@.ci/need ip iproute2
	@.ci/need initdb postgresql
	NO_DOCKER=1 .ci/image build '$(VERSION)'
	go test -count 1 -timeout 30m -tags image,namespaces -run '^TestImageNetwork' -v ./cmd/internal/action

dist:
	.ci/dist '$(VERSION)'

test-dist: browser dist
	go test -count 1 -tags dist ./npm

clean:
	rm -rf bin dist .ci/eslint/node_modules
