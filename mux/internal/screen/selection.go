package screen

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// A Selection is the lines that --grep and then --lines keep.
type Selection struct {
	grep     *regexp.Regexp
	context  int
	from, to int // negative counts from the end
}

// pastTheEnd is more lines than there can be.
const pastTheEnd = 1 << 40

// ParseSelection reads those two flags. Either may be empty.
func ParseSelection(grep, lines string) (Selection, error) {
	pattern, err := Compile(grep)
	if err != nil {
		return Selection{}, err
	}
	from, to, valid := parseRange(lines)
	if !valid {
		return Selection{}, ctl.InvalidRequest.Errorf("%q is not a line range; use N for the last N, or A:B counting from 0", lines)
	}
	return Selection{grep: pattern, from: from, to: to}, nil
}

// WithContext also keeps so many lines on each side of a match.
func (sel Selection) WithContext(lines int) (Selection, error) {
	if lines < 0 || lines > 0 && sel.grep == nil {
		return sel, ctl.InvalidRequest.Errorf("--context is a number of lines, and goes with --grep")
	}
	sel.context = min(lines, pastTheEnd)
	return sel, nil
}

func parseRange(lines string) (from, to int, valid bool) {
	start, end, isRange := strings.Cut(lines, ":")
	if !isRange {
		last, valid := numberOr(lines, pastTheEnd)
		return -last, pastTheEnd, valid && last > 0
	}
	from, fromValid := numberOr(start, 0)
	to, toValid := numberOr(end, pastTheEnd)
	return from, to, fromValid && toValid
}

func numberOr(text string, omitted int) (n int, valid bool) {
	if text == "" {
		return omitted, true
	}
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// Apply filters rows, matching the pattern against plain, their unstyled text.
func (sel Selection) Apply(rows, plain []string) string {
	if sel.grep != nil {
		rows = sel.matching(rows, plain)
	}
	index := func(i int) int {
		if i < 0 {
			i += len(rows)
		}
		return min(max(i, 0), len(rows))
	}
	from := index(sel.from)
	return strings.Join(rows[from:max(index(sel.to), from)], "\n")
}

// matching parts stretches of context with "--", as grep does.
func (sel Selection) matching(rows, plain []string) (kept []string) {
	next := 0 // the first row that has not been kept or passed over
	for i, row := range plain {
		if !sel.grep.MatchString(row) {
			continue
		}
		from, to := max(i-sel.context, next), min(i+sel.context+1, len(rows))
		if sel.context > 0 && from > next && kept != nil {
			kept = append(kept, "--")
		}
		kept = append(kept, rows[min(from, to):to]...)
		next = to
	}
	return kept
}

// Range returns the rows that r names, blank ones too. As in tmux, an end that is out of reach
// is the nearest row, the two may come in either order, and rows that are joined keep their last spaces.
func Range(history, screen []vt.Line, r ctl.RowRange, join, ansi bool) string {
	lines := append(history, screen...)
	index := func(row int) int { return len(history) + min(max(row, -len(history)), len(screen)-1) }
	first, last := min(index(r.From), index(r.To)), max(index(r.From), index(r.To))
	var text strings.Builder
	for i, line := range lines[first : last+1] {
		row := line.Text()
		if ansi {
			row = line.ANSI()
		}
		if !join {
			row = strings.TrimRight(row, " ")
		}
		text.WriteString(row)
		if goesOn := join && line.Wrapped(); !goesOn && first+i < last {
			text.WriteByte('\n')
		}
	}
	return text.String()
}
