package screen

// Rows as text, one by one, so that a history of any length takes little memory.

import (
	"iter"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// A Row is a line as it is to be shown, and as a pattern sees it.
type Row struct{ Shown, Plain string }

// Above returns history followed by a screen.
func Above(history iter.Seq[vt.Line], screen []vt.Line) iter.Seq[vt.Line] {
	return func(yield func(vt.Line) bool) {
		for _, part := range []iter.Seq[vt.Line]{history, slices.Values(screen)} {
			for line := range part {
				if !yield(line) {
					return
				}
			}
		}
	}
}

// Last returns up to n lines from the end.
func Last[T any](lines iter.Seq[T], n int) (last []T) {
	for line := range lines {
		if last = append(last, line); len(last) > n {
			last = last[1:]
		}
	}
	return last
}

// Rows is vt.Rows.
func Rows(lines iter.Seq[vt.Line], join, ansi bool) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		blanks := 0 // which count only if something follows
		for parts := range grouped(lines, join) {
			row := Row{Plain: rendered(parts, vt.Line.Text)}
			if row.Shown = row.Plain; ansi {
				row.Shown = rendered(parts, vt.Line.ANSI)
			}
			if row.Shown == "" {
				blanks++
				continue
			}
			for ; blanks > 0; blanks-- {
				if !yield(Row{}) {
					return
				}
			}
			if !yield(row) {
				return
			}
		}
	}
}

// grouped yields each row alone or, with join, together with those that it runs on into.
func grouped(lines iter.Seq[vt.Line], join bool) iter.Seq[[]vt.Line] {
	return func(yield func([]vt.Line) bool) {
		var parts []vt.Line
		for line := range lines {
			if parts = append(parts, line); join && line.Wrapped() {
				continue
			}
			if !yield(parts) {
				return
			}
			parts = parts[:0]
		}
		if len(parts) > 0 {
			yield(parts)
		}
	}
}

func rendered(parts []vt.Line, render func(vt.Line) string) string {
	if len(parts) == 1 {
		return strings.TrimRight(render(parts[0]), " ")
	}
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(render(part))
	}
	return strings.TrimRight(text.String(), " ")
}

// withBreaks yields the pieces of a text that has these lines.
func withBreaks(lines iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		isFirst := true
		for line := range lines {
			if !isFirst && !yield("\n") || !yield(line) {
				return
			}
			isFirst = false
		}
	}
}

// Whole joins a text's pieces.
func Whole(pieces iter.Seq[string]) string {
	var text strings.Builder
	for piece := range pieces {
		text.WriteString(piece)
	}
	return text.String()
}

// Range yields the pieces of the rows that r names, blank ones too. As in tmux, an end that is out of reach
// is the nearest row, the two may come in either order, and rows that are joined keep their last spaces.
func Range(history iter.Seq[vt.Line], screen []vt.Line, r ctl.RowRange, join, ansi bool) iter.Seq[string] {
	above := 0
	for range history {
		above++
	}
	index := func(row int) int { return above + min(max(row, -above), len(screen)-1) }
	first, last := min(index(r.From), index(r.To)), max(index(r.From), index(r.To))
	render := vt.Line.Text
	if ansi {
		render = vt.Line.ANSI
	}
	return func(yield func(string) bool) {
		at := -1
		for line := range Above(history, screen) {
			if at++; at < first {
				continue
			}
			row := render(line)
			if !join {
				row = strings.TrimRight(row, " ")
			}
			goesOn := join && line.Wrapped()
			if !yield(row) || at == last || !goesOn && !yield("\n") {
				return
			}
		}
	}
}
