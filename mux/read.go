package mux

import (
	"cmp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// Read returns what a pane shows.
func (w *Workspace) Read(call Call, r ctl.ReadRequest) (ctl.ReadReply, error) {
	sel, err := screen.ParseSelection(r.Grep, r.Lines)
	if err != nil {
		return ctl.ReadReply{}, err
	}
	sel, err = sel.WithContext(r.Context)
	if err := cmp.Or(err, ctl.CheckChoices(r)); err != nil {
		return ctl.ReadReply{}, err
	}
	if r.Rows != nil && (r.Scrollback || r.Lines != "" || r.Grep != "") {
		return ctl.ReadReply{}, ctl.InvalidRequest.Errorf("rows goes with none of scrollback, lines and grep")
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return ctl.ReadReply{}, err
	}
	s.pane.AwaitAnswer(call)
	var lines []vt.Line
	var shown vt.Snapshot
	if r.Scrollback || r.Rows != nil && r.Rows.From < 0 {
		lines, shown = s.pane.Scrollback()
	} else {
		shown = s.pane.Snapshot()
	}
	read := ctl.Content{PaneID: s.id, CursorRow: shown.Cursor.Row, CursorColumn: shown.Cursor.Col}
	if r.Rows != nil {
		read.Text = screen.Range(lines, shown.Lines, *r.Rows, r.Join, r.Format == "ansi")
	} else {
		lines = append(lines, shown.Lines...)
		plain := vt.Rows(lines, r.Join, false)
		rows := plain
		if r.Format == "ansi" {
			rows = vt.Rows(lines, r.Join, true)
		}
		read.Text = sel.Apply(rows, plain)
	}
	if r.Format == "cells" {
		read.Spans = screen.Spans(shown)
	}
	return ctl.ReadReply{Content: read}, nil
}

// Scrollback returns a pane's history and screen, for a TUI's copy mode.
func (w *Workspace) Scrollback(_ Call, r view.ScrollbackRequest) (view.Scrollback, error) {
	s, err := w.lookUp(r.Pane)
	if err != nil {
		return view.Scrollback{}, err
	}
	history, shown := s.pane.Scrollback()
	if shown.Alternate && !r.Whole { // the history is not what came before this screen
		history = nil
	}
	if r.Last > 0 {
		history = history[max(len(history)-r.Last, 0):]
	}
	reply := view.Scrollback{Cols: shown.Cols, Rows: len(shown.Lines), Cursor: shown.Cursor}
	for _, line := range append(history, shown.Lines...) {
		reply.Lines = append(reply.Lines, []byte(line))
	}
	return reply, nil
}
