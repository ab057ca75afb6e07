t new -d -s s -x 20 -y 6 'seq 12; echo 全角の文字が折り返されるところ; printf "a\n\nend"; cat'
await s end
t capture-pane -p -t s
t capturep -p -t s -S -3
t capturep -pt s -S - -E -
t capturep -p -t s -S -2 -E 1
t capturep -p -t s -S 4 -E 99
t capturep -p -t s -S -999 -E -9
tmux capturep -p -J -t s | sed 's/ *$//'
t display -p -t s '#{cursor_x} #{cursor_y} #{history_size}'
t capturep -t s -E 0
t show-buffer
t new -d -s blank -x 20 -y 4 cat
t capturep -p -t blank

t new -d -s shell -x 40 -y 8
await shell '^\$'
t send -t shell 'echo $((6 * 7))' Enter
await shell '^42'
t send -t shell 'vim -u NONE -i NONE note' Enter
await shell '^~'
t send -t shell i こんにちは Escape :wq Enter
await shell '^42'
cat note
