#!/usr/bin/env bash
# Runs the tests in e2e/agents against the real agent CLIs.
# Arguments go to the test binary, for example -test.run=Codex.
# MYTTY_TEST_BIN names a folder of programs to test in place of a fresh build.
#
# The CLIs get no network beyond loopback, an empty home and none of the
# caller's variables, so they cannot reach a vendor or pick up a real login.
set -euo pipefail

packages=(
	@anthropic-ai/claude-code@2.1.358
	@openai/codex@0.177.3
	opencode-ai@1.19.5
	@google/gemini-cli@0.72.0
	@github/copilot@1.0.102
	@qwen-code/qwen-code@0.24.4
	@earendil-works/pi-coding-agent@1.10.0
)
# Qwen Code and pi need this much.
node_major=22

die() {
	echo "run.sh: $*" >&2
	exit 1
}

[[ $(uname -s) == Linux ]] || die "needs Linux, for a network namespace"
# ip is often outside an ordinary user's PATH.
ip=$(PATH=$PATH:/usr/sbin:/sbin command -v ip) || die "needs ip (iproute2)"
for tool in git go jq node npm unshare; do
	command -v "$tool" >/dev/null || die "needs $tool"
done

cache=${MYTTY_AGENT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/mytty-test-agents}
agents=$(realpath -m "$cache/$(echo "${packages[*]}" | cksum | cut -d' ' -f1)")
bin=${MYTTY_TEST_BIN:+$(realpath "$MYTTY_TEST_BIN")}
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
mkdir "$tmp/bin" "$tmp/home"

# The claude link is made last, so an interrupted install is done again.
if [[ ! -x $agents/bin/claude ]]; then
	mkdir -p "$agents/bin"
	# Install scripts would run with the caller's network and variables. These
	# only put the platform's binary in place, so link that directly instead.
	npm install --prefix "$agents" --ignore-scripts --no-audit --no-fund --save-exact --loglevel=error "${packages[@]}"
	link() {
		[[ -x $2 ]] || die "npm installed no $1 for this platform"
		ln -sfr "$(realpath "$2")" "$agents/bin/$1"
	}
	for name in codex gemini copilot qwen pi; do
		link "$name" "$agents/node_modules/.bin/$name"
	done
	link opencode "$agents"/node_modules/opencode-linux-*/bin/opencode
	link claude "$agents"/node_modules/@anthropic-ai/claude-code-linux-*/claude
fi
# A version manager's shim would not work in the empty environment, and its target can move between runs.
node=$(node -p process.execPath)
if (($("$node" -p 'parseInt(process.versions.node)') < node_major)); then
	node=$cache/node-$node_major/bin/node
	if [[ ! -x $node ]]; then
		command -v micromamba >/dev/null || die "needs node $node_major or later, or micromamba to install it"
		micromamba create --yes --quiet --prefix "$cache/node-$node_major" --override-channels --channel conda-forge "nodejs=$node_major"
	fi
fi
ln -sf "$node" "$agents/bin/node"

[[ -n $bin ]] || CGO_ENABLED=0 go build -o "$tmp/bin/" ./cmd/...
CGO_ENABLED=0 go test -c -tags agents -o "$tmp/agents.test" ./e2e/agents

environment=(
	HOME="$tmp/home"
	PATH="$agents/bin:/usr/local/bin:/usr/bin:/bin"
	LANG=C.UTF-8
	MYTTY_TEST_BIN="${bin:-$tmp/bin}"
	MYTTY_TEST_AGENTS="$agents/bin"
)
if [[ -n ${MYTTY_TEST_DATA:-} ]]; then
	# Absolute, because the tests run in another folder.
	environment+=(MYTTY_TEST_DATA="$(realpath -m "$MYTTY_TEST_DATA")")
fi
if [[ -n ${MYTTY_TEST_PICTURES:-} ]]; then
	environment+=(MYTTY_TEST_PICTURES="$(realpath "$MYTTY_TEST_PICTURES")")
fi

# shellcheck disable=SC2016 # the inner shell expands its own arguments
loopback=(sh -c '"$1" link set lo up && shift && exec "$@"' sh "$ip")
if ((EUID == 0)); then
	isolate=(unshare --net "${loopback[@]}")
else
	# Only root may bring loopback up. The second namespace restores the caller's
	# ids, because the CLIs treat root differently.
	isolate=(unshare --net --map-root-user "${loopback[@]}" unshare --map-user="$EUID" --map-group="$(id -g)")
fi

cd e2e/agents
"${isolate[@]}" env -i "${environment[@]}" "$tmp/agents.test" -test.v -test.timeout=20m "$@"
