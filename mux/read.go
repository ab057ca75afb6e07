package mux

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

func content(id string, screen vt.Snapshot) ctl.Content {
	return ctl.Content{PaneID: id, Text: screen.Text(false), CursorRow: screen.Cursor.Row, CursorColumn: screen.Cursor.Col}
}

// compile reads a pattern whose ^ and $ match at each line. An empty one gives nil.
func compile(pattern string) (*regexp.Regexp, error) {
	if pattern == "" {
		return nil, nil
	}
	if _, err := regexp.Compile(pattern); err != nil { // so that the message shows only the user's text
		return nil, ctl.InvalidPattern.Errorf("%v; patterns are Go regular expressions, so escape ( [ * + ? with a backslash", err)
	}
	return regexp.Compile("(?m)" + pattern)
}

// A selection is the lines that --grep and then --lines keep.
type selection struct {
	grep     *regexp.Regexp
	from, to int // negative counts from the end
}

func parseSelection(grep, lines string) (sel selection, err error) {
	if sel.grep, err = compile(grep); err != nil {
		return sel, err
	}
	const end = 1 << 40
	valid := true
	bound := func(text string, omitted int) int {
		n, err := strconv.Atoi(text)
		if valid = valid && (text == "" || err == nil); text == "" {
			return omitted
		}
		return n
	}
	if from, to, isRange := strings.Cut(lines, ":"); isRange {
		sel.from, sel.to = bound(from, 0), bound(to, end)
	} else {
		last := bound(lines, end)
		sel.from, sel.to, valid = -last, end, valid && last > 0
	}
	if !valid {
		return sel, ctl.InvalidRequest.Errorf("%q is not a line range; use N for the last N, or A:B counting from 0", lines)
	}
	return sel, nil
}

// apply filters rows, matching the pattern against plain, their unstyled text.
func (sel selection) apply(rows, plain []string) string {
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

// Read returns what a pane shows.
func (w *Workspace) Read(call Call, r ctl.ReadRequest) (ctl.ReadReply, error) {
	sel, err := parseSelection(r.Grep, r.Lines)
	if err != nil {
		return ctl.ReadReply{}, err
	}
	if err := ctl.CheckChoices(r); err != nil {
		return ctl.ReadReply{}, err
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.ReadReply{}, err
	}
	s.pane.AwaitAnswer(call)
	var lines []vt.Line
	var screen vt.Snapshot
	if r.Scrollback {
		lines, screen = s.pane.Scrollback()
	} else {
		screen = s.pane.Snapshot()
	}
	lines = append(lines, screen.Lines...)
	plain := vt.Rows(lines, r.Join, false)
	rows := plain
	if r.Format == "ansi" {
		rows = vt.Rows(lines, r.Join, true)
	}
	read := ctl.Content{PaneID: s.id, Text: sel.apply(rows, plain), CursorRow: screen.Cursor.Row, CursorColumn: screen.Cursor.Col}
	if r.Format == "cells" {
		read.Spans = spans(screen)
	}
	return ctl.ReadReply{Content: read}, nil
}

// Scrollback returns a pane's history and screen, for a TUI's copy mode.
func (w *Workspace) Scrollback(_ Call, r view.ScrollbackRequest) (view.Scrollback, error) {
	s, err := w.lookUp(r.Pane)
	if err != nil {
		return view.Scrollback{}, err
	}
	history, screen := s.pane.Scrollback()
	if screen.Alternate { // the history is not what came before this screen
		history = nil
	}
	reply := view.Scrollback{Cols: screen.Cols, Rows: len(screen.Lines), Cursor: screen.Cursor}
	for _, line := range append(history, screen.Lines...) {
		reply.Lines = append(reply.Lines, []byte(line))
	}
	return reply, nil
}
