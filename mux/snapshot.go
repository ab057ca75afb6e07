package mux

import (
	"cmp"
	"context"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/vt"
)

// snapshot returns the screen in a form that Expect compares with, once it has been drawn and stands still in that form.
func (w *Workspace) snapshot(call Call, r ctl.SnapshotRequest) (ctl.Snapshot, error) {
	mask, err := screen.Compile(r.Mask)
	if err != nil {
		return ctl.Snapshot{}, err
	}
	form := screen.Form{Styles: r.Styles, Mask: mask}
	var text string
	result, err := w.waitIn(call, r.PaneID, cmp.Or(r.TimeoutSeconds, new(defaultExpectTimeout)), func(ctx context.Context, s *slot) (end ending, err error) {
		for {
			end.shown, err = s.pane.WaitScreen(ctx, func(shown vt.Snapshot) bool { return r.AllowBlank || form.Of(shown) != "" })
			text = form.Of(end.shown)
			if err != nil || staysAs(ctx, s, form, text, duration(r.StableSeconds)) {
				return end, err
			}
			if ctx.Err() != nil {
				return end, ctx.Err()
			}
		}
	})
	return ctl.Snapshot{Text: text, TimedOut: result.TimedOut}, err
}

func staysAs(ctx context.Context, s *slot, form screen.Form, text string, d time.Duration) bool {
	still, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	_, err := s.pane.WaitScreen(still, func(shown vt.Snapshot) bool { return form.Of(shown) != text })
	return err != nil && ctx.Err() == nil
}
