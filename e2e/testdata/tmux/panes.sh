panes() { t list-panes -t s -F '#P #D #{pane_active} #{pane_width}x#{pane_height}'; }
mkdir 'a dir'
t new -d -s s -x 120 -y 40 -e OF_SESSION=1
t split-window -h -t s -P -F '#{pane_id}'
t splitw -v -d -l 10 -t s:0.1 -P
t splitw -b -l 25% -t %0 -c "$PWD/a dir" -e OF_PANE='x y' -P -F '#D'
panes
t send -t %3 'echo "${PWD##*/},$OF_SESSION,$OF_PANE,$TMUX_PANE,$(tmux display -p "#S #D")" >../facts; tmux wait-for -S facts' Enter
t wait-for facts
cat facts
until [ "$(tmux display -p -t %3 '#{pane_current_command}')" = bash ]; do sleep 0.02; done
tmux display -p -t %3 '#{b:pane_current_path} #{pane_current_command}'
t select-pane -t s.2
t select-pane -t %0 -T 題名
t display -p -t %0 '#T #{pane_active}'
t kill-pane -t %3
t kill-pane -t %3
t send -t s:0.9 x
t lsp -s -t s -F '#I.#P #D'
t lsp -a -f '#{pane_active}' -F '#S #D'
t killp -a -t %1
t lsp -t s -F '#D'

t set -g remain-on-exit on
t neww -d -t s -n dies 'echo last words; exit 4'
until [ "$(tmux display -p -t s:dies '#{pane_dead}')" = 1 ]; do sleep 0.02; done
t respawn-pane -t s:dies 'echo again; cat'
await s:dies again
t respawn-pane -t s:dies cat
t respawn-pane -k -t s:dies 'echo thrice; cat'
await s:dies thrice
t display -p -t s:dies '#{pane_dead} #D'
