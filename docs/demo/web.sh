#!/bin/sh
# Serves the demo's projects as a web page until it is interrupted. Arguments go to `mytty web`.
set -eu
. "$(dirname "$0")/projects.sh"
private mytty web "$@"
