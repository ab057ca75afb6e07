#!/bin/sh
# Saves a picture of the demo, by running it in a pane of a second private server.
# The Japanese text needs an installed CJK font, such as Noto Sans CJK.
set -eu
output=${1:?usage: picture.sh FILE.png}
unset NO_COLOR
. "$(dirname "$0")/scratch.sh"

ctl() { private mytty-ctl "$@" >/dev/null; }

ctl new-tab --name demo --size 140x38 -- "$demo/run.sh"
# Five digits take some seconds, so the borders have times to show.
for text in 'Allow this command' 翻訳完了 '\d{5} inputs'; do
	ctl expect demo --text "$text" --timeout-seconds 30
done
ctl screenshot demo -o "$output"
ctl send-key demo ctrl+b d
ctl wait demo --until exit
