package shell

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean returns a command without what saving it in a file may have added.
func Clean(text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	return strings.Trim(text, "\n")
}

// A prompt takes these otherwise than a script does: history expansion, and in zsh a comment.
var promptSyntax = map[Kind]*regexp.Regexp{
	Bash: regexp.MustCompile(`(?m)![^ \t\n=]|^\^`),
	Zsh:  regexp.MustCompile(`(?m)![^ \t\n=]|^\^|#`),
}

var hasCode = regexp.MustCompile(`(?m)^\s*[^#\s]`)

// ForPrompt returns what to paste at a shell that sends marks, or to type if it takes no pastes.
// That is the command itself, unless the line editor would change it.
func ForPrompt(kind Kind, text string, takesPastes bool) string {
	if !hasCode.MatchString(text) { // it would leave the last command's status
		text += "\ntrue"
	}
	survivesEditor := isPlainASCII(text) || takesPastes && !strings.ContainsFunc(text, isUnpastable)
	switch {
	case kind == Fish && survivesEditor:
		return text
	case kind == Fish:
		return "eval " + quoteForFish(text)
	case !survivesEditor:
		return "eval " + decoded(escape(text), "")
	case promptSyntax[kind] != nil && promptSyntax[kind].MatchString(text):
		return "eval '" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return text
}

func isPlainASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

func isUnpastable(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || r == utf8.RuneError
}

// pieceSize keeps each typed line under what any terminal holds in line mode.
const pieceSize = 600

// WithSentinel returns what to type at a POSIX shell that sends no marks. It is printable ASCII, in short lines.
// The leading space keeps it out of many a history.
func WithSentinel(text, tag string) string {
	quoted := "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	if !isPlainASCII(text) || len(quoted) > pieceSize {
		quoted = decoded(escape(text), "\\\n")
	}
	// An error in a bare eval would skip the rest of the line, and zsh's `command` runs no builtin.
	const eval = `_m=${ZSH_NAME+builtin}; ${_m:-command} eval `
	return ` printf '\033]133;C;sentinel=` + tag + `\7'; ` + eval + quoted +
		`; printf '\033]133;D;%s;sentinel=` + tag + `;cwd=%s\7' $? "$PWD"`
}

// escape returns text as formats for printf, each of about pieceSize.
func escape(text string) (pieces []string) {
	var piece []byte
	for _, b := range []byte(text) {
		if len(piece) >= pieceSize {
			pieces = append(pieces, string(piece))
			piece = nil
		}
		looksLikeFlag := b == '-' && len(piece) == 0
		if b < ' ' || b > '~' || strings.IndexByte(`'"\%!`, b) >= 0 || looksLikeFlag {
			piece = fmt.Appendf(piece, `\%03o`, b)
		} else {
			piece = append(piece, b)
		}
	}
	return append(pieces, string(piece))
}

// decoded returns a word that expands to the escaped text.
func decoded(pieces []string, separator string) string {
	return `"$(printf '` + strings.Join(pieces, "'"+separator+"'") + `')"`
}

func quoteForFish(text string) string {
	quoted := []byte{'\''}
	for _, b := range []byte(text) {
		switch {
		case b < ' ' || b == 0x7f:
			quoted = fmt.Appendf(quoted, `'\x%02x'`, b)
		case b == '\'' || b == '\\':
			quoted = append(quoted, '\\', b)
		default:
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '\''))
}

// A Checker is a shell that reads a command without running it.
type Checker struct {
	Kind Kind
	Path string
}

// checks has each kind's flags for that, and the complaints that count. A shell that
// only stands in for a remote one may lack its syntax, so there only an open end counts.
var checks = map[Kind]struct {
	flags     []string
	complaint *regexp.Regexp
}{
	Bash:  {[]string{"-O", "extglob", "-n"}, regexp.MustCompile(`syntax error|EOF|end-of-file`)},
	Zsh:   {[]string{"-f", "-n"}, regexp.MustCompile(`unmatched|parse error|expected`)},
	Fish:  {[]string{"--no-config", "--no-execute"}, regexp.MustCompile(`\^`)},
	POSIX: {[]string{"-n"}, regexp.MustCompile(`(?i)syntax error`)},
	None:  {[]string{"-n"}, regexp.MustCompile(`(?i)EOF|end.of.file|unterminated`)},
}

// StandIn returns a checker for a shell that is not on this machine.
func StandIn() Checker {
	path, err := exec.LookPath("bash")
	if err != nil {
		path = "/bin/sh"
	}
	return Checker{None, path}
}

// Check returns the shell's complaint about a command, if it has one.
func (c Checker) Check(ctx context.Context, text string) error {
	if backslashes := len(text) - len(strings.TrimRight(text, `\`)); backslashes%2 == 1 {
		return errors.New("it ends in a backslash")
	}
	check := checks[c.Kind]
	cmd := exec.CommandContext(ctx, c.Path, check.flags...)
	cmd.Stdin = strings.NewReader(text + "\n")
	cmd.Env = []string{"LC_ALL=C"}
	said, _ := cmd.CombinedOutput() // the status says nothing: zsh fails `! true`, and bash passes an open here-document
	if !check.complaint.Match(said) {
		return nil
	}
	complaint, _, _ := strings.Cut(strings.TrimPrefix(string(said), c.Path+": "), "\n")
	return errors.New(complaint)
}
