#!/bin/sh
# Shows the demo's projects in the TUI. Detaching ends it. It uses the mytty and mytty-ctl on PATH.
set -eu
. "$(dirname "$0")/projects.sh"
private mytty open
