#!/usr/bin/env bash
# Lints and type-checks all Python and JavaScript, and then tests both packages as they are installed.
# Arguments go to go test. With `declare` it only writes the TypeScript declarations.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

packages=(typescript@5.9.3 @types/node@20.19.0 eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 vitest@3.2.4 vite@6.4.1)
# Outside the checkout, where Go's tools would walk through them.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/mytty-test-sdks/$(echo "${packages[*]}" | cksum | cut -d' ' -f1)
if [[ ! -e $tools/installed ]]; then
	mkdir -p "$tools"
	npm install --prefix "$tools" --ignore-scripts --no-audit --no-fund --save-exact --loglevel=error "${packages[@]}"
	touch "$tools/installed"
fi
PATH=$tools/node_modules/.bin:$PATH

declare_into() {
	tsc --project ctl/js --typeRoots "$tools/node_modules/@types" --outDir "$1"
}

if [[ ${1-} == declare ]]; then
	rm -rf ctl/js/types
	declare_into ctl/js/types
	exit
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

ruff check --no-cache --config ctl/python/pyproject.toml .
(cd ctl/python && mypy --strict --cache-dir "$scratch/mypy" mytty backend.py example/todo.py ../../bench/clients)
cp e2e/sdks/eslint.config.mjs "$tools"
eslint --config "$tools/eslint.config.mjs" .
declare_into "$scratch/types"
diff -r ctl/js/types "$scratch/types" || {
	echo "ctl/js/types is stale; run \`make generate\`" >&2
	exit 1
}
tsc --project bench/clients --typeRoots "$tools/node_modules/@types"
tsc --project mux/internal/web

.ci/pack "$scratch"
MYTTY_TEST_PACKAGES=$scratch MYTTY_TEST_NODE_TOOLS=$tools/node_modules go test -count=1 -tags sdks -run '^TestSDK' "$@" ./e2e
