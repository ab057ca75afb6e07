#!/bin/sh
# Opens a lead and three workers, all stand-ins, on a private server. Detaching ends it.
# It uses the mytty and mytty-ctl on PATH.
set -eu
. "$(dirname "$0")/scratch.sh"

mkdir -p "$scratch/.config/mytty/agents" "$scratch/shop"
cp "$demo/stand-in.toml" "$scratch/.config/mytty/agents"
cd "$scratch/shop"

private mytty-ctl new-tab --name lead -- stand-in 'Get the shop ready for Japan' >/dev/null
private mytty-ctl expect lead --text 'agent wait migrate' --timeout-seconds 30 >/dev/null
private mytty
