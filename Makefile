export CGO_ENABLED := 0

LINT := go tool -modfile=tools/go.mod golangci-lint
VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS := linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64
GENERATED := gen docs/tools.md docs/export-format.md internal/rules/tex/built internal/serve/web/view

.PHONY: bench dist released build test test-browser test-interop test-upgrade generate lint fresh portable check

build:
	go build -o beryl ./cmd/beryl

test:
	go test ./...
	go -C tools test -count 1 ./...

# Needs Chromium or Chrome.
test-browser: web/node_modules
	go test -tags browser -run Browser ./internal/...

# Also needs Node.js 22.18 or later, and Python 3.11 or later.
test-interop: web/node_modules interop/node_modules .build/python
	go test -count 1 -tags browser ./interop

# Builds the last release from the git history, and opens what that stores.
test-upgrade:
	rm -rf .build/released && mkdir -p .build/released
	git archive $$(cat spec/released/commit) | tar -x -C .build/released
	go -C .build/released build -buildvcs=false -o beryl ./cmd/beryl
	go test -count 1 ./cmd/beryl -run LastRelease -last-release $(CURDIR)/.build/released/beryl

# ARGS=--help lists its flags.
bench: build
	go run ./bench $(ARGS)

dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=beryl_$(VERSION)_$$platform; \
		GOOS=$${platform%_*} GOARCH=$${platform#*_} go build -trimpath -o dist/$$name/ \
			-ldflags '-s -w -X beryl/internal/base/observe.version=$(VERSION)' ./cmd/beryl; \
		cp -R README.md CHANGELOG.md LICENSE docs deploy dist/$$name; \
		rm dist/$$name/deploy/compose.yaml; \
		case $$platform in windows*) (cd dist && zip -qr $$name.zip $$name);; *) tar -C dist -czf dist/$$name.tar.gz $$name;; esac; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 beryl_* > SHA256SUMS

# Keeps what later versions are held to: today's API and migrations, and a backup of today's schema.
released:
	go -C tools test -count 1 ./compatible
	sed -i.old '2,$$d' spec/released/breaks.txt && rm spec/released/breaks.txt.old
	git rev-parse HEAD > spec/released/commit
	cp gen/rest/openapi.json gen/tool/tools.json spec/released
	shasum -a 256 spec/migrations/*.sql | sort -u -k 2 -k 1 -o spec/released/migrations.sha256 - spec/released/migrations.sha256
	go test ./cmd/beryl -run ReleasedBackup -keep-backup

%/node_modules: %/package-lock.json
	npm --prefix $* ci --no-audit --no-fund
	@touch $@

.build/python: interop/requirements.txt
	python3 -m venv --clear $@
	$@/bin/pip install --quiet --disable-pip-version-check -r $< || { rm -r $@; exit 1; }

generate:
	go generate ./...

lint: web/node_modules interop/node_modules
	npm --prefix web run --silent check
	npm --prefix interop run --silent check
	go vet -tags browser ./...
	go -C tools vet ./...
	$(LINT) run
	cd tools && go tool golangci-lint run --config ../.golangci.yml
	go mod tidy -diff
	go -C tools mod tidy -diff

# Generates from nothing in a copy, so that a leftover file counts as stale too.
fresh: web/node_modules
	@copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && \
	cp -R spec tools internal go.mod go.sum sqlc.yaml oapi.yaml "$$copy" && \
	mkdir "$$copy/web" && cp -R web/*.json web/src web/worker web/style "$$copy/web" && ln -s "$$PWD/web/node_modules" "$$copy/web" && \
	rm -r "$$copy"/internal/rules/tex/built "$$copy"/internal/serve/web/view/static "$$copy"/internal/serve/web/view/*_templ.go && \
	go -C "$$copy" generate spec/spec.go && go -C "$$copy" generate internal/serve/web/view/generate.go && \
	for path in $(GENERATED); do \
		diff -ru "$$path" "$$copy/$$path" || { echo "$$path is stale; run make generate" >&2; exit 1; }; \
	done

portable:
	GOOS=darwin go build ./...
	GOOS=windows go build ./...

check: fresh lint portable test test-upgrade test-browser test-interop
