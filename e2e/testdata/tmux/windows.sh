windows() { t list-windows -t s -F '#I #W #{window_active} #F #{window_panes} #{window_id}'; }
t new -d -s s -n first -x 100 -y 30
t new-window -t s -n second -P
t neww -d -t s: -n third -P -F '#{window_index} #{pane_id} #{pane_width}x#{pane_height}'
t neww -d -t s:7 -n seventh
t neww -d -t s:7 -n again
windows
t select-window -t s:third
t rename-window -t s:0 '最初 one'
windows
t display -p -t s:- '#W'
t display -p -t s:+ '#W'
t display -p -t 's:!' '#W'
t display -p -t 's:$' '#W'
t display -p -t @1 '#S:#I.#P'
t kill-window -t s:second
t killw -t s:second
t neww -d -t s: -n refill -P
t neww -d -a -t s:7 -n eighth -P
t neww -d -t nowhere:
windows
t new -d -s other -n lone
t lsw -a -F '#S #W'
t killw -a -t s:7
t lsw -t s -F '#I #W'
