t new -d -s s 'stty raw -echo; echo ready; cat >typed'
await s ready
t send-keys -t s 'two words' Space 日本語 Enter Tab BTab BSpace Escape
t send -t s C-a c-Z ^B M-x M-C-c C-m C-[ C-Space
# Home and End go by TERM, which differs.
t send -t s Up Down Left Right PPage NPage IC DC F1 F5 F12 C-Left S-Up M-Down
t send -t s -l Enter C-a ' ' 'x\;'
t send -t s -H 41 0x42 0a
t send -t s -N 3 z
t send -t s -- -dash '' 'a;b' enter C- NoSuchKey
t send -t s one \; send -t s 'two;' send -t s three
t send -t s .
until grep -q 'three\.' typed; do sleep 0.02; done
od -c typed
