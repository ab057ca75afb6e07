t new -d -s s -n 'w,#{x}' cat
t rename-window -t s plain
for format in '##S #S #{session_name}' '#{?window_active,yes,no} #{?pane_dead,yes,no}' '#{?#{==:#S,s},#W#,,b}' \
  '#{!=:#I,0} #{||:0,1} #{&&:0,1}' '#{=2:window_name} #{=-2:window_name}' '#{m:p*n,#W}' '日本 #' '#{@mine}'; do
  t display-message -p -t s "$format"
done
t set-option -t s @mine '#S x'
t display -p -t s '#{@mine}'
t show-options -v -t s @mine
t show -gv @other
t show -gqv @other
t set -g remain-on-exit maybe
t set -g status off
t show -g status
t rename-session
