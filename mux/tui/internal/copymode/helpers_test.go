package copymode

import (
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/vt"
)

// open freezes a terminal that has printed output, in a view of its own size.
func open(cols, rows int, output string) *View {
	term := vt.New(cols, rows, 1000)
	_, _ = term.Write([]byte(strings.ReplaceAll(output, "\n", "\r\n")))
	s := term.Snapshot()
	return New(append(term.History(s.HistoryStart, s.HistoryEnd), s.Lines...), cols, rows, rows, s.Cursor)
}

// numbered returns the lines "r0" to "r<n-1>".
func numbered(n int) string {
	rows := make([]string, n)
	for i := range rows {
		rows[i] = fmt.Sprint("r", i)
	}
	return strings.Join(rows, "\n")
}

// keys presses each word as a named key, or else as its characters, and returns the last result.
func keys(v *View, words string) (r Result) {
	for word := range strings.FieldsSeq(words) {
		if k, err := vt.ParseKey(word); err == nil {
			r = v.Key(k)
			continue
		}
		for _, c := range word {
			r = v.Key(vt.CharacterKey(c))
		}
	}
	return r
}

// picture draws the view: reversed text in [], matches in <>, and | between rows.
func picture(v *View) string {
	var rows []string
	for y := range v.height {
		row := ""
		for c := range v.Row(y) {
			text := c.Text
			if c.Style.Attrs&vt.Bold != 0 && c.Style.Attrs.Underline() == 1 {
				text = "<" + text + ">"
			}
			if c.Style.Attrs&vt.Reverse != 0 {
				text = "[" + text + "]"
			}
			row += text
		}
		rows = append(rows, strings.ReplaceAll(strings.ReplaceAll(row, "][", ""), "><", ""))
	}
	return strings.Join(rows, "|")
}

func left(action vt.Action, col, row int) vt.Mouse {
	return vt.Mouse{Button: vt.LeftButton, Action: action, Col: col, Row: row}
}
