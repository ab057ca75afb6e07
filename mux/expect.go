package mux

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/vt"
)

const defaultExpectTimeout = 5.0 // seconds

// Expect is Wait, with a timeout as a failure that shows what was there instead.
func (w *Workspace) Expect(call Call, r ctl.ExpectRequest) (result ctl.WaitResult, err error) {
	if (r.Snapshot != nil) == (r.Text+r.Gone != "") || r.Text != "" && r.Gone != "" {
		return result, ctl.InvalidRequest.Errorf("give exactly one of --text, --gone and --snapshot")
	}
	seconds, want := cmp.Or(r.TimeoutSeconds, new(defaultExpectTimeout)), ""
	if r.Snapshot == nil {
		result, err = w.Wait(call, ctl.WaitRequest{PaneID: r.PaneID, Text: r.Text, Gone: r.Gone, TimeoutSeconds: seconds})
	} else {
		want = screen.FromSnapshot(*r.Snapshot)
		result, err = w.waitIn(call, r.PaneID, seconds, func(ctx context.Context, s *slot) (vt.Snapshot, error) {
			return s.pane.WaitScreen(ctx, func(shown vt.Snapshot) bool { return shown.Text(false) == want })
		})
	}
	if err != nil || !result.TimedOut {
		return result, err
	}
	when := fmt.Sprintf("within %g s", *seconds)
	if result.ExitCode != nil {
		when += fmt.Sprintf(", and the command has exited with %d", *result.ExitCode)
	}
	shown := screen.Framed(result.Content.Text)
	switch {
	case r.Text != "":
		return result, ctl.ExpectationFailed.Errorf("nothing matches `%s` %s. The screen:\n%s", r.Text, when, shown)
	case r.Gone != "":
		return result, ctl.ExpectationFailed.Errorf("`%s` still matches: it did not go %s. The screen:\n%s", r.Gone, when, shown)
	}
	return result, ctl.ExpectationFailed.Errorf("the screen did not become the snapshot %s. The screen:\n%s\nDiff (- snapshot, + screen):\n%s",
		when, shown, screen.RowDiff(want, result.Content.Text))
}
