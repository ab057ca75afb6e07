# mytty starts bash with this file. It reads the user's own files as bash would have, then adds the marks of OSC 133.

if [[ ${MYTTY_BASH_FILES-} == posix:* ]]; then
	# POSIX mode is the only one in which a login shell reads a file of our choosing.
	builtin unset POSIXLY_CORRECT ENV
	builtin set +o posix
	builtin shopt -u inherit_errexit 2>/dev/null
	[[ ${MYTTY_OWN_ENV+set} ]] && builtin export ENV=$MYTTY_OWN_ENV
	[[ ${HISTFILE-} == ~/.sh_history ]] && HISTFILE=~/.bash_history
fi
_mytty_file=${MYTTY_BASH_FILES-}
builtin unset MYTTY_BASH_FILES MYTTY_OWN_ENV
case $_mytty_file in
posix:none) ;;
posix:login)
	[[ -r /etc/profile ]] && builtin source /etc/profile
	for _mytty_file in ~/.bash_profile ~/.bash_login ~/.profile; do
		[[ -r $_mytty_file ]] && { builtin source "$_mytty_file"; builtin break; }
	done
	;;
rc:) [[ -r ~/.bashrc ]] && builtin source ~/.bashrc ;;
rc:*) [[ -r ${_mytty_file#rc:} ]] && builtin source "${_mytty_file#rc:}" ;;
esac
builtin unset _mytty_file

_mytty_secret=${MYTTY_PANE_TOKEN-}
_mytty_secret=${_mytty_secret%%-*}
_mytty_prompts=0

# _mytty_end runs before the user's hooks, so what they print is not the command's output.
function _mytty_end {
	_mytty_status=$?
	builtin printf '\e]133;E;%s;mytty=%s-%s\a' "$_mytty_status" "$_mytty_secret" "$_mytty_prompts" >|/dev/tty
	builtin return "$_mytty_status"
}

# _mytty_prompt runs after them, since they may set the prompts anew.
function _mytty_prompt {
	local status=${1-$?}
	local own='\[\e]133;A\a\]' input='\[\e]133;B\a\]' more="\\[\\e]133;A;k=s;mytty=$_mytty_secret\\a\\]" start="\\e]133;C;mytty=$_mytty_secret\\a"
	_mytty_prompts=$((_mytty_prompts + 1))
	[[ ${PS0-} == *"$start" ]] || { PS0=${PS0-}; PS0=${PS0//"$start"}$start; }
	[[ ${PS1-} == "$own"*"$input" ]] || { PS1=${PS1-}; PS1=${PS1//"$own"}; PS1=$own${PS1//"$input"}$input; }
	[[ ${PS2-} == "$more"* ]] || PS2=$more${PS2-}$input
	(($# == 0)) && _mytty_arrange
	builtin printf '\e]133;D;%s;mytty=%s-%s;cwd=%s\a' "$status" "$_mytty_secret" "$_mytty_prompts" "${PWD//[[:cntrl:]]/?}" >|/dev/tty
}

# _mytty_arrange puts our hooks first and last, again if a command has changed PROMPT_COMMAND.
# The redirections keep `set -x` from tracing them.
function _mytty_arrange {
	local first='{ _mytty_end && :; } 2>/dev/null' last='{ _mytty_prompt; } 2>/dev/null' hook own=()
	[[ ${PROMPT_COMMAND[0]-} == "$first" && ${PROMPT_COMMAND[-1]} == "$last" ]] && builtin return 0
	local -A known=([:]=1 ["$last"]=1)
	for hook in "${PROMPT_COMMAND[@]}"; do
		hook=${hook//"$first"/:}
		[[ ${known[${hook:-:}]-} ]] || own+=("$hook")
		known[${hook:-:}]=1
	done
	PROMPT_COMMAND=("$first" "${own[@]}" "$last")
}

# In vi's command mode, readline would take a paste for commands.
builtin bind -m vi-command '"\e[200~": bracketed-paste-begin' 2>/dev/null

if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
	_mytty_arrange
elif ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then
	PROMPT_COMMAND=$'{ _mytty_end && :; } 2>/dev/null\n'${PROMPT_COMMAND-}$'\n{ _mytty_prompt "$_mytty_status"; } 2>/dev/null'
else
	builtin printf '\e]133;E;mytty=%s-none\a' "$_mytty_secret" # there is no PS0
fi
