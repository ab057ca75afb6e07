package screen

import (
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
	if _, err := regexp.Compile(pattern); err != nil { // so that the message shows only the user's text
		return nil, ctl.InvalidPattern.Errorf("%v; patterns are Go regular expressions, so escape ( [ * + ? with a backslash", err)
	}
	return regexp.Compile("(?m)" + pattern)
}

// Shows reports whether the joined screen matches. Rows are stored without
// trailing blanks, so those before the cursor are put back for a prompt such as "> ".
func Shows(screen vt.Snapshot, pattern *regexp.Regexp) bool {
	if pattern.MatchString(screen.Text(true)) {
		return true
	}
	var prompt strings.Builder
	col := 0
	for c := range screen.Lines[screen.Cursor.Row].Cells() {
		prompt.WriteString(c.Text)
		col += c.Width
	}
	hasBlanksBeforeCursor := col > 0 && col < screen.Cursor.Col
	return hasBlanksBeforeCursor && pattern.MatchString(prompt.String()+strings.Repeat(" ", screen.Cursor.Col-col))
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
