# fish completion for PROGRAM

function FUNCTION
    set -l args
    # The program and its socket may be given from ~ or from a variable.
    for word in (commandline -opc)
        if string match -q -- '~/*' $word
            set word $HOME(string sub -s 2 -- $word)
        else if set -l parts (string match -r -- '^(--socket=|)\$(\w+)(.*)$' $word)
            set -l name $parts[3]
            set word "$parts[2]$$name$parts[4]"
        end
        set -a args $word
    end
    string match -q -- '*/*' $args[1]; or set args[1] PROGRAM
    command -q $args[1]; or test -x $args[1]; or return

    set -l word (commandline -ct | string unescape)
    set -l flag (string match -r -- '^-[^=]*=' "$word")
    set -l replies ($args[1] __complete $args[2..-1] "$word" 2>/dev/null)
    set -l directive $replies[-1]
    set -e replies[-1]
    string join -- \n "$flag"$replies
    switch "$directive"
        case :0
            __fish_complete_path "$word"
        case :16
            __fish_complete_directories (commandline -ct)
    end
end

complete -c PROGRAM -e
complete -c PROGRAM -f -a '(FUNCTION)'
