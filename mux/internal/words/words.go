// Package words splits a command line as a shell would, and expands nothing.
package words

import (
	"errors"
	"fmt"
	"strings"
)

const operators = "|&;<>()`\n"

// Split returns a line's words, with quotes and backslashes applied. An unquoted
// shell operator is an error, since no shell will act on it, unless force makes it text.
func Split(line string, force bool) ([]string, error) {
	var words []string
	var word strings.Builder
	var quote rune
	inWord, escaped := false, false
	for _, r := range strings.TrimSpace(line) {
		switch {
		case escaped:
			if quote == '"' && !strings.ContainsRune("\"\\$`\n", r) {
				word.WriteByte('\\')
			}
			if escaped = false; r == '\n' {
				continue
			}
			word.WriteRune(r)
		case r == '\\' && quote != '\'':
			escaped = true
			continue
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '\'' || r == '"':
			quote = r
		case strings.ContainsRune(operators, r) && !force:
			return nil, fmt.Errorf("--pty runs no shell, so %q would be passed as text; quote it, name a shell with --shell, drop --pty, or add --force-pty-mode", r)
		case strings.ContainsRune(" \t\r\n", r):
			if inWord {
				words, inWord = append(words, word.String()), false
				word.Reset()
			}
			continue
		default:
			word.WriteRune(r)
		}
		inWord = true
	}
	if quote != 0 || escaped {
		return nil, errors.New("the command ends inside a quote or after a backslash")
	} else if inWord {
		words = append(words, word.String())
	}
	return words, nil
}

// Quote returns text as one word of a command line.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
