# Sourced by the scripts here. It makes a home and a socket that last as long as the script does.

demo=$(cd "$(dirname "$0")" && pwd)
# Under /tmp, since a socket's path must be short.
scratch=$(mktemp -d /tmp/mytty-demo.XXXXXX)

# private COMMAND... runs a command that knows nothing of your server, your settings or your agents' logins.
private() {
	env -i HOME="$scratch" MYTTY_CONTROL_SOCKET="$scratch/demo.sock" PATH="$demo:$PATH" SHELL="${SHELL:-/bin/sh}" \
		TERM="${TERM-}" COLORTERM="${COLORTERM-}" ${LANG:+"LANG=$LANG"} ${NO_COLOR:+"NO_COLOR=$NO_COLOR"} "$@"
}

clean_up() {
	trap '' HUP INT TERM
	private mytty server stop 2>/dev/null || :
	rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 1' HUP INT TERM
