PREFIX ?= $(HOME)/.local
export CGO_ENABLED = 0

.PHONY: bench build run demo picture test test-agents install

build:
	go build -trimpath -o bin/ ./cmd/...

run: build
	bin/mytty

demo: build
	@PATH="$(CURDIR)/bin:$$PATH" docs/demo/run.sh

picture: build
	PATH="$(CURDIR)/bin:$$PATH" docs/demo/picture.sh docs/cockpit.png

# Needs Linux and vim. TMUX_BIN names a tmux other than the one on PATH.
bench: build
	go run ./bench -bin bin -tmux "$(or $(TMUX_BIN),tmux)" $(ARGS)

# The end-to-end tests build the binaries themselves, which the test cache cannot see.
test:
	go test -count=1 ./...

# Needs Linux, node, npm, git and jq. See e2e/agents/run.sh.
test-agents:
	e2e/agents/run.sh $(ARGS)

# install(1) unlinks first, so a running server does not make it fail.
install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/mytty bin/mytty-ctl "$(DESTDIR)$(PREFIX)/bin"
