package tmux

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"
)

// A scope returns a variable's value, or fails if it has no such variable.
type scope func(name string) (string, error)

var shortVariables = map[byte]string{
	'D': "pane_id", 'F': "window_flags", 'H': "host", 'h': "host_short", 'I': "window_index",
	'P': "pane_index", 'S': "session_name", 'T': "pane_title", 'W': "window_name",
}

// expand fills in a format. What a variable holds is never itself expanded.
func (in scope) expand(format string) (string, error) {
	var out strings.Builder
	for {
		text, rest, found := strings.Cut(format, "#")
		out.WriteString(text)
		if !found {
			return out.String(), nil
		}
		value, length, err := in.expandOne(rest)
		if err != nil {
			return "", err
		}
		out.WriteString(value)
		format = rest[length:]
	}
}

// expandOne takes what follows a #, and says how much of that it used.
func (in scope) expandOne(rest string) (value string, length int, err error) {
	switch {
	case rest == "":
		return "#", 0, nil
	case strings.ContainsRune("#,}", rune(rest[0])):
		return rest[:1], 1, nil
	case rest[0] == '(':
		return "", 0, lacks("#() in a format")
	case rest[0] == '{':
		inside, _, isClosed := cutOutside(rest[1:], '}')
		if !isClosed {
			return "", len(rest), nil
		}
		value, err = in.evaluate(inside)
		return value, len(inside) + 2, err
	case shortVariables[rest[0]] != "":
		value, err = in(shortVariables[rest[0]])
		return value, 1, err
	}
	return "#", 0, nil
}

// cutOutside is strings.Cut at the first such byte that is neither escaped nor inside #{}.
func cutOutside(text string, at byte) (before, after string, found bool) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], "#{"):
			depth++
			i++
		case text[i] == '#' && i+1 < len(text) && strings.ContainsRune("#,}", rune(text[i+1])):
			i++
		case text[i] == at && depth == 0:
			return text[:i], text[i+1:], true
		case text[i] == '}':
			depth--
		}
	}
	return text, "", false
}

var comparisons = map[string]func(a, b string) bool{
	"==": func(a, b string) bool { return a == b },
	"!=": func(a, b string) bool { return a != b },
	"&&": func(a, b string) bool { return isTrue(a) && isTrue(b) },
	"||": func(a, b string) bool { return isTrue(a) || isTrue(b) },
	"m": func(pattern, text string) bool {
		anySlash := strings.NewReplacer("/", "\x00") // which a star would not match
		matched, _ := filepath.Match(anySlash.Replace(pattern), anySlash.Replace(text))
		return matched
	},
}

// evaluate takes what is between #{ and }.
func (in scope) evaluate(expression string) (string, error) {
	if choice, isChoice := strings.CutPrefix(expression, "?"); isChoice {
		return in.choose(choice)
	}
	modifier, operand, isModified := cutOutside(expression, ':')
	if !isModified {
		return in.valueOf(expression)
	}
	if compare := comparisons[modifier]; compare != nil {
		left, right, _ := cutOutside(operand, ',')
		a, leftErr := in.expand(left)
		b, err := in.expand(right)
		return bit(compare(a, b)), cmp.Or(leftErr, err)
	}
	value, err := in.valueOf(operand)
	width, widthErr := strconv.Atoi(strings.TrimPrefix(modifier, "="))
	switch runes := []rune(value); {
	case modifier == "b":
		return filepath.Base(value), err
	case modifier == "d":
		return filepath.Dir(value), err
	case !strings.HasPrefix(modifier, "=") || widthErr != nil:
		return "", lacks("#{"+modifier+":}", "in a format")
	case width < 0:
		return string(runes[max(len(runes)+width, 0):]), err
	default:
		return string(runes[:min(width, len(runes))]), err
	}
}

func (in scope) choose(choice string) (string, error) {
	condition, outcomes, _ := cutOutside(choice, ',')
	ifTrue, ifFalse, _ := cutOutside(outcomes, ',')
	value, err := in.valueOf(condition)
	switch {
	case err != nil:
		return "", err
	case isTrue(value):
		return in.expand(ifTrue)
	}
	return in.expand(ifFalse)
}

// valueOf takes a variable's name, or a format.
func (in scope) valueOf(operand string) (string, error) {
	if strings.Contains(operand, "#") {
		return in.expand(operand)
	}
	return in(operand)
}

func isTrue(value string) bool { return value != "" && value != "0" }

func bit(holds bool) string {
	if holds {
		return "1"
	}
	return "0"
}
