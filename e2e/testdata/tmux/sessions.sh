t new-session -d -s build -x 80 -y 24
t new -d -s 日本語 -n edit -P
t new -d -s a.b:c -P -F '#{session_name} #{session_id} #{window_id} #{pane_id}'
t new -d -s build
t new-session -d -P
t list-sessions -F '#{session_name} #{session_windows} #{session_attached}'
t ls -f '#{m:b*,#S}' -F '#S'
tmux ls | sed 's/(created .*)/(created)/'
t has-session -t build
t has -t =build
t has -t =buil
t has -t nowhere
t has -t build:0
t has -t build:7
t has -t 日本語:edit
t has -t '$1'
t rename-session -t build make
t rename -t make 日本語
t kill-session -t a_b_c
t kill-session -t a_b_c
t ls -F '#S'
t kill-session -a -t make
t ls -F '#S'
t new -d -s short 'exit 3'
until ! tmux has -t short 2>/dev/null; do sleep 0.02; done
t ls -F '#S'
t kill-server
until ! tmux ls >/dev/null 2>&1; do sleep 0.02; done
tmux has -t make 2>/dev/null || echo gone
