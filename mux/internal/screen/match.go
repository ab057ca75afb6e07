package screen

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// Compile reads a pattern whose ^ and $ match at each line. An empty one gives nil.
func Compile(pattern string) (*regexp.Regexp, error) {
	if pattern == "" {
		return nil, nil
	}
	pattern = escapes.ReplaceAllStringFunc(pattern, inGo)
	if _, err := regexp.Compile(pattern); err != nil { // so that the message shows only the user's text
		return nil, ctl.InvalidPattern.Errorf("%v; patterns are Go regular expressions, with no look-around or back-reference, so escape ( [ * + ? with a backslash", err)
	}
	return regexp.Compile("(?m)" + pattern)
}

// escapes finds each escape from the left, so that `\\Z` and what \Q quotes are left alone.
var escapes = regexp.MustCompile(`(?s)\\(?:Q.*?(?:\\E|$)|u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|.)`)

// inGo rewrites the escapes that Python and JavaScript have and Go lacks.
func inGo(escape string) string {
	switch {
	case escape == `\Z`:
		return `\z`
	case len(escape) > 2 && escape[1] == 'U':
		return `\x{` + escape[2:] + `}`
	case len(escape) > 2 && escape[1] == 'u':
		var character string
		_ = json.Unmarshal([]byte(`"`+escape+`"`), &character) // which also joins a surrogate pair
		return fmt.Sprintf(`\x{%x}`, []rune(character)[0])
	}
	return escape
}

// CompileAs is Compile, or with literal takes the pattern as plain text.
func CompileAs(pattern string, literal bool) (*regexp.Regexp, error) {
	if literal {
		pattern = regexp.QuoteMeta(pattern)
	}
	return Compile(pattern)
}

// Find returns the first match and where it starts, or nil. The pattern may be nil.
func Find(text string, pattern *regexp.Regexp) (match *ctl.Match, at int) {
	if pattern == nil || !pattern.MatchString(text) { // which is quicker than finding groups
		return nil, 0
	}
	found := pattern.FindStringSubmatch(text)
	return &ctl.Match{Text: found[0], Groups: found[1:]}, pattern.FindStringIndex(text)[0]
}

// Shows reports whether the joined screen matches.
func Shows(screen vt.Snapshot, pattern *regexp.Regexp) bool {
	return AnyText(screen, pattern.MatchString)
}

// AnyText gives the joined screen to matches. Rows are stored without trailing
// blanks, so it then puts back those before the cursor, for a prompt such as "> ".
func AnyText(screen vt.Snapshot, matches func(text string) bool) bool {
	if matches(screen.Text(true)) {
		return true
	}
	var prompt strings.Builder
	col := 0
	for c := range screen.Lines[screen.Cursor.Row].Cells() {
		prompt.WriteString(c.Text)
		col += c.Width
	}
	endsAtCursor := col > 0 && col <= screen.Cursor.Col
	return endsAtCursor && matches(prompt.String()+strings.Repeat(" ", screen.Cursor.Col-col))
}

// Locate returns the middle of the first match, which is inside it even if it starts with padding.
func Locate(screen vt.Snapshot, pattern *regexp.Regexp) *ctl.Point {
	for y, line := range screen.Lines {
		match := pattern.FindStringIndex(line.Text())
		if match == nil {
			continue
		}
		var columns []int
		at, col := 0, 0
		for c := range line.Cells() {
			if at+len(c.Text) > match[0] && at < match[1] {
				columns = append(columns, col)
			}
			at += len(c.Text)
			col += c.Width
		}
		if len(columns) > 0 {
			return &ctl.Point{Col: columns[(len(columns)-1)/2], Row: y}
		}
	}
	return nil
}
