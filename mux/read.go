package mux

import (
	"cmp"
	"iter"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// Read returns what a pane shows.
func (w *Workspace) Read(call Call, r ctl.ReadRequest) (ctl.ReadReply, error) {
	content, text, err := w.ReadInPieces(call, r)
	if err == nil {
		content.Text = screen.Whole(text)
	}
	return ctl.ReadReply{Content: content}, err
}

// ReadInPieces is Read with the text apart, so that a long history is never in memory whole.
func (w *Workspace) ReadInPieces(call Call, r ctl.ReadRequest) (content ctl.Content, text iter.Seq[string], err error) {
	w.awaitStart(call.PaneID)
	sel, err := selectionOf(r)
	if err != nil {
		return content, nil, err
	}
	s, err := w.lookUp(r.PaneID)
	if err != nil {
		return content, nil, err
	}
	s.pane.AwaitAnswer(call)
	history, shown := slices.Values([]vt.Line{}), vt.Snapshot{}
	if r.Scrollback || r.Rows != nil && r.Rows.From < 0 {
		history, shown = s.pane.Past()
	} else {
		shown = s.pane.Glance()
	}
	content = ctl.Content{PaneID: s.id, CursorRow: shown.Cursor.Row, CursorColumn: shown.Cursor.Col}
	if r.Format == "cells" {
		content.Spans = screen.Spans(shown)
	}
	if r.Rows != nil {
		return content, screen.Range(history, shown.Lines, *r.Rows, r.Join, r.Format == "ansi"), nil
	}
	return content, sel.Pieces(screen.Rows(screen.Above(history, shown.Lines), r.Join, r.Format == "ansi")), nil
}

func selectionOf(r ctl.ReadRequest) (screen.Selection, error) {
	sel, err := screen.ParseSelection(r.Grep, r.Lines)
	if err != nil {
		return sel, err
	}
	sel, err = sel.WithContext(r.Context)
	if err := cmp.Or(err, ctl.CheckChoices(r)); err != nil {
		return sel, err
	}
	if r.Rows != nil && (r.Scrollback || r.Lines != "" || r.Grep != "") {
		return sel, ctl.InvalidRequest.Errorf("rows goes with none of scrollback, lines and grep")
	}
	return sel, nil
}

// Scrollback returns a pane's history and screen, for a TUI's copy mode.
func (w *Workspace) Scrollback(_ Call, r view.ScrollbackRequest) (view.Scrollback, error) {
	s, err := w.lookUp(r.Pane)
	if err != nil {
		return view.Scrollback{}, err
	}
	past, shown := s.pane.Past()
	var history []vt.Line
	switch {
	case shown.Alternate && !r.Whole: // the history is not what came before this screen
	case r.Last > 0:
		history = screen.Last(past, r.Last)
	default:
		history = slices.Collect(past)
	}
	reply := view.Scrollback{Cols: shown.Cols, Rows: len(shown.Lines), Cursor: shown.Cursor}
	for _, line := range append(history, shown.Lines...) {
		reply.Lines = append(reply.Lines, []byte(line))
	}
	return reply, nil
}
