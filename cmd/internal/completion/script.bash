# bash completion for PROGRAM

# Bash gives the line as typed. $2 is the part that a reply replaces, which
# starts after an open quote, an = or a colon.
FUNCTION() {
	local line=${COMP_LINE:0:COMP_POINT} words=() word='' begun='' quote='' kept='' i c
	for ((i = 0; i <= ${#line}; i++)); do
		((i == ${#line} - ${#2})) && kept=$word
		c=${line:i:1}
		if [[ $c == "$quote" ]]; then
			quote=''
		elif [[ $c == \\ && ($quote == '' || $quote == \" && ${line:i+1:1} == [\$\`\"\\]) ]]; then
			i=$((i + 1))
			word+=${line:i:1} begun=1
		elif [[ ! $quote && $c == [\'\"] ]]; then
			quote=$c begun=1
		elif [[ $quote || $c != [[:space:]] ]]; then
			word+=$c begun=1
		elif [[ $begun ]]; then
			words+=("$word")
			word='' begun=''
		fi
	done

	# The program and its socket may be given from ~ or from a variable.
	local variable='^(--socket=)?\$\{?([A-Za-z_][A-Za-z0-9_]*)\}?(.*)$' name
	for i in "${!words[@]}"; do
		if [[ ${words[i]} == \~/* ]]; then
			words[i]=$HOME${words[i]:1}
		elif [[ ${words[i]} =~ $variable ]]; then
			name=${BASH_REMATCH[2]}
			words[i]=${BASH_REMATCH[1]}${!name-}${BASH_REMATCH[3]}
		fi
	done
	[[ ${words[0]} == */* ]] || words[0]=PROGRAM

	local flag='' directive=:4 labels=() reply value
	[[ $word == -*=* ]] && flag=${word%%=*}=
	COMPREPLY=()
	while IFS= read -r reply; do
		# A name may start with a colon too, but it has a description.
		[[ $reply == :* && $reply != *$'\t'* ]] && directive=$reply && continue
		value=$flag${reply%%$'\t'*}
		[[ $value == "$word"* ]] || continue
		value=${value:${#kept}}
		[[ $reply == *$'\t'* ]] && labels+=("$value  (${reply#*$'\t'})") || labels+=("$value")
		case $quote in
		\') c="'\\''" && value=${value//\'/$c} ;;
		\") value=$(sed -e 's/[$`"\\]/\\&/g' -e 's/!/"\\!"/g' <<<"$value") ;;
		*) [[ $value ]] && printf -v value %q "$value" ;;
		esac
		COMPREPLY+=("$value")
	done < <("${words[0]}" __complete "${words[@]:1}" "$word" 2>/dev/null)

	# With this type, bash lists the replies and inserts nothing.
	((${COMP_TYPE:-0} == 63 && ${#labels[@]})) && COMPREPLY=("${labels[@]}")
	# Bash 3 has no compopt, and so offers files whenever nothing else fits.
	case $directive in
	:0) ;;
	:16) compopt +o default -o dirnames 2>/dev/null ;;
	*) compopt +o default 2>/dev/null ;;
	esac
	return 0
}

complete -o default -F FUNCTION PROGRAM
