t new -d -s s 'echo made >made; tmux wait-for -S made; tmux wait-for go; echo went >went; tmux wait -S went; cat'
t wait-for made
cat made
t wait -S go \; wait went
cat went
t wait -S early
t wait early
t wait -U lock
t wait -L lock
(tmux wait -L lock; echo second; tmux wait -U lock) &
echo first
tmux wait -U lock
wait
