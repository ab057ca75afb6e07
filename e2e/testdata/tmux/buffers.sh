t new -d -s s 'stty raw -echo; printf "\033[?2004hready"; cat >pasted'
await s ready
printf 'one\n二\n' >file
t load-buffer file
t paste-buffer -t s
printf 'from\nstdin' | t loadb -b named -
t pasteb -p -b named -t s
t pasteb -r -d -b named -t s
t pasteb -b named -t s
t set-buffer -b x 'a $(b) '
t setb -a -b x more
t showb -b x
t pasteb -s , -b buffer0 -t s
t list-buffers -F '#{buffer_name} #{buffer_size}'
t save-buffer -b x saved
t saveb -a -b buffer0 saved
cat saved
t deleteb -b x
t lsb
t send -t s .
until grep -q '\.' pasted; do sleep 0.02; done
od -c pasted
