package screen

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// A Selection is the lines that --grep and then --lines keep.
type Selection struct {
	grep     *regexp.Regexp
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
		var kept []string
		for i, row := range plain {
			if sel.grep.MatchString(row) {
				kept = append(kept, rows[i])
			}
		}
		rows = kept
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
