#compdef PROGRAM

FUNCTION() {
	local -a args replies values match mbegin mend
	local word reply
	# The program and its socket may be given from ~ or from a variable.
	for word in "${(@Q)words[1,CURRENT-1]}"; do
		if [[ $word == \~/* ]]; then
			word=$HOME${word[2,-1]}
		elif [[ $word == (#b)(--socket=|)\$\{#([A-Za-z_][A-Za-z0-9_]#)\}#(*) ]]; then
			word=$match[1]${(P)match[2]}$match[3]
		fi
		args+=("$word")
	done
	[[ $args[1] == */* ]] || args[1]=PROGRAM

	replies=("${(@f)$("$args[1]" __complete "${(@)args[2,-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
	[[ $PREFIX == -*=* ]] && compset -P 1 '*='
	for reply in "${(@)replies[1,-2]}"; do
		reply=${${reply//\\/\\\\}//:/\\:}
		values+=("${reply/$'\t'/:}")
	done
	_describe value values && return
	case $replies[-1] in
	:0) _files ;;
	:16) _files -/ ;;
	*) return 1 ;;
	esac
}

# From fpath, this file is the body of a function. Otherwise it is being sourced.
if [[ $funcstack[1] == _PROGRAM ]]; then
	FUNCTION
else
	compdef FUNCTION PROGRAM
fi
