# mytty has fish read this file after the user's own. It adds the marks of OSC 133.

set -g _mytty_secret (string split -- - $MYTTY_PANE_TOKEN)[1]
set -g _mytty_prompts 0
set -g _mytty_status 0

function _mytty_start --on-event fish_preexec
    set -l typed (string escape --style=url -- $argv[1])
    printf '\e]133;C;mytty=%s;cmdline_url=%s\a' $_mytty_secret "$typed" >/dev/tty
end

function _mytty_end --on-event fish_postexec
    set -g _mytty_status $status
    printf '\e]133;E;%s;mytty=%s-%s\a' $_mytty_status $_mytty_secret $_mytty_prompts >/dev/tty
end

function _mytty_prompt --on-event fish_prompt --on-event fish_cancel
    set -g _mytty_prompts (math $_mytty_prompts + 1)
    test $_mytty_prompts = 1; and _mytty_wrap_prompts
    set -l directory (string replace -ra '[[:cntrl:]]' '?' -- $PWD)
    printf '\e]133;D;%s;mytty=%s-%s;cwd=%s\a' $_mytty_status $_mytty_secret $_mytty_prompts "$directory" >/dev/tty
end

# Only once: a tool such as venv copies the prompt and calls it, so a second wrapping would call itself.
function _mytty_wrap_prompts
    if functions -q fish_prompt; and functions -c fish_prompt _mytty_own_prompt
        function fish_prompt
            printf %s \e']133;A'\a (_mytty_own_prompt | string collect) \e']133;B'\a
        end
    end
    if functions -q fish_right_prompt; and functions -c fish_right_prompt _mytty_own_right_prompt
        function fish_right_prompt
            printf %s \e']133;P;k=r'\a (_mytty_own_right_prompt) \e']133;B'\a
        end
    end
end
