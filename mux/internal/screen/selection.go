package screen

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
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
	if !isRange && lines != "" {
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
	return min(max(n, -pastTheEnd), pastTheEnd), err == nil
}

// Apply returns the text of the lines that it keeps.
func (sel Selection) Apply(lines []string) string {
	return Whole(sel.Pieces(func(yield func(Row) bool) {
		for _, line := range lines {
			if !yield(Row{line, line}) {
				return
			}
		}
	}))
}

// Pieces yields the text of the rows that it keeps, and holds no more of them than its context and range call for.
func (sel Selection) Pieces(rows iter.Seq[Row]) iter.Seq[string] {
	return withBreaks(sel.inRange(sel.matching(rows)))
}

// matching parts stretches of context with "--", as grep does.
func (sel Selection) matching(rows iter.Seq[Row]) iter.Seq[string] {
	return func(yield func(string) bool) {
		var before []string
		var owed int // rows of context after the last match
		var hasMatched, hasSkipped bool
		for row := range rows {
			var kept []string
			switch {
			case sel.grep == nil:
				kept = []string{row.Shown}
			case sel.grep.MatchString(row.Plain):
				if sel.context > 0 && hasMatched && hasSkipped {
					kept = []string{"--"}
				}
				kept = append(append(kept, before...), row.Shown)
				before, owed, hasMatched, hasSkipped = nil, sel.context, true, false
			case owed > 0:
				kept = []string{row.Shown}
				owed--
			default:
				if before = append(before, row.Shown); len(before) > sel.context {
					before, hasSkipped = before[1:], true
				}
			}
			for _, line := range kept {
				if !yield(line) {
					return
				}
			}
		}
	}
}

func (sel Selection) inRange(lines iter.Seq[string]) iter.Seq[string] {
	if sel.from < 0 {
		return sel.inRangeFromEnd(lines)
	} else if sel.from == 0 && sel.to == pastTheEnd {
		return lines
	}
	return func(yield func(string) bool) {
		var held []string // which may turn out to be among the last
		at := -1
		for line := range lines {
			if at++; sel.to >= 0 && at >= sel.to {
				return
			} else if at < sel.from {
				continue
			}
			if held = append(held, line); len(held) > max(-sel.to, 0) {
				if !yield(held[0]) {
					return
				}
				held = held[1:]
			}
		}
	}
}

func (sel Selection) inRangeFromEnd(lines iter.Seq[string]) iter.Seq[string] {
	count := 0
	last := Last(func(yield func(string) bool) {
		for line := range lines {
			count++
			yield(line)
		}
	}, -sel.from)
	end := sel.to - (count - len(last))
	if sel.to < 0 {
		end = len(last) + sel.to
	}
	return slices.Values(last[:min(max(end, 0), len(last))])
}
