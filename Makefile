PREFIX ?= $(HOME)/.local
export CGO_ENABLED = 0
# On every go command, those that tests run included, so that all share one build cache.
export GOFLAGS := $(filter-out -trimpath,$(shell go env GOFLAGS)) -trimpath

.PHONY: bench build run demo demo-web picture test test-race test-agents test-truth test-kills test-release test-sdks generate share install uninstall dist

build:
	go build -o bin/ ./cmd/...

run: build
	bin/mytty

demo: build
	@PATH="$(CURDIR)/bin:$$PATH" docs/demo/run.sh

demo-web: build
	PATH="$(CURDIR)/bin:$$PATH" docs/demo/web.sh $(ARGS)

picture: build
	PATH="$(CURDIR)/bin:$$PATH" docs/demo/picture.sh docs/cockpit.png

# Needs Linux, vim, git, gcc, python3, node and chromium. TMUX_BIN names a tmux other than the one on PATH.
bench: build
	go run ./bench -bin bin -tmux "$(or $(TMUX_BIN),tmux)" $(ARGS)

# The end-to-end tests build the binaries themselves, which the test cache cannot see.
test:
	go test -count=1 ./...

# Slow under the race detector, and about throughput, builds, drawing, git or flags more than about concurrency.
RACE_SKIP := LogsForEver|OffsetsOutliveTheLog|FromAnotherModule|AsInTmux|TestDemo|TestCompletion|Screenshot
RACE_SKIP := $(RACE_SKIP)|AHundredTimes|BuiltInProviders|AccessFollowsTheLead|CutsLongOutput|EveryByteOfAFlood|UsersOwnSetUp|OutsideAPane|ALongCommand
RACE_SKIP := $(RACE_SKIP)|OnAPhone|AKeyboardAlone|HangsOrFails|ThroughSSH|DamagedFileIsSetAside|ModeIsInDoubt|IntegrationAsks|GuideExamples|SchemaDescribes
RACE_SKIP := $(RACE_SKIP)|ReviewLands|TestPrune|TestFinish[A-Z]|EachWayToFinish|ADiffIs|CannotRunGit|ANewBranchStarts|BesideItsCheckout
RACE_SKIP := $(RACE_SKIP)|OldOutputLeaves|ALongReadArrives|ReleaseKeepsWhat

# Needs a C compiler. The programs under the end-to-end tests get the detector too.
# The packages left out start no goroutines, or are tested only through those programs.
test-race:
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -race -short -count=1 -skip '$(RACE_SKIP)' $(ARGS) ./ctl/... ./pane/... ./mux ./mux/server ./e2e/...

# Needs Linux, node, npm, git and jq. See e2e/agents/run.sh.
test-agents:
	e2e/agents/run.sh $(ARGS)

TURNS ?= 1000
SEED ?= 1

# As test-agents. ARGS=-busy=2 keeps two cores busy meanwhile.
test-truth:
	e2e/agents/run.sh -test.run='^TestTruth$$' -test.timeout=0 -turns=$(TURNS) -seed=$(SEED) $(ARGS)

KILLS ?= 500

test-kills:
	go test -count=1 -v -timeout 0 -run '^TestKillsAtRandomMoments$$' ./e2e/teams -kills=$(KILLS) -seed=$(SEED)

# Needs the git history. Holds the code to each commit in e2e/release/releases.txt.
test-release:
	go test -count=1 -tags release -timeout 20m -v $(ARGS) ./e2e/release

# Needs python3 with pip, pytest, pytest-xdist, ruff and mypy; node and npm; git and sshd.
test-sdks:
	e2e/sdks/run.sh $(ARGS)

# Writes what the Python and JavaScript packages take from the Go types. Needs npm, for the declarations.
generate:
	go test -count=1 ./cmd/internal/sdkgen -update
	e2e/sdks/run.sh declare

share: build
	rm -rf dist/tree
	.ci/share dist/tree

# install(1) unlinks first, so a running server does not make it fail.
# mkdir, unlike install -d, leaves the mode of an existing folder alone.
install: share
	umask 022 && mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/mytty bin/mytty-ctl "$(DESTDIR)$(PREFIX)/bin"
	umask 022 && cp -R dist/tree/share "$(DESTDIR)$(PREFIX)"

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf share/doc/mytty && for p in mytty mytty-ctl; do \
		rm -f bin/$$p share/man/man1/$$p.1 share/bash-completion/completions/$$p \
			share/zsh/site-functions/_$$p share/fish/vendor_completions.d/$$p.fish; \
	done

dist: share
	.ci/dist
