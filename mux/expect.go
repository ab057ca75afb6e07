package mux

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/ctl"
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
		want = asScreen(*r.Snapshot)
		result, err = w.waitIn(call, r.PaneID, seconds, func(ctx context.Context, s *slot) (vt.Snapshot, error) {
			return s.pane.WaitScreen(ctx, func(screen vt.Snapshot) bool { return screen.Text(false) == want })
		})
	}
	if err != nil || !result.TimedOut {
		return result, err
	}
	when := fmt.Sprintf("within %g s", *seconds)
	if result.ExitCode != nil {
		when += fmt.Sprintf(", and the command has exited with %d", *result.ExitCode)
	}
	screen := framed(result.Content.Text)
	switch {
	case r.Text != "":
		return result, ctl.ExpectationFailed.Errorf("nothing matches `%s` %s. The screen:\n%s", r.Text, when, screen)
	case r.Gone != "":
		return result, ctl.ExpectationFailed.Errorf("`%s` still matches: it did not go %s. The screen:\n%s", r.Gone, when, screen)
	}
	return result, ctl.ExpectationFailed.Errorf("the screen did not become the snapshot %s. The screen:\n%s\nDiff (- snapshot, + screen):\n%s",
		when, screen, rowDiff(want, result.Content.Text))
}

// asScreen returns a snapshot, however it was saved, in the form that read gives.
func asScreen(text string) string {
	rows := strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n")
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " \t\r")
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

func framed(text string) string {
	rows := strings.Split(text, "\n")
	for y, row := range rows {
		rows[y] = fmt.Sprintf(" %3d|%s", y, row)
	}
	return strings.Join(rows, "\n")
}

// rowDiff compares row with row, since on a screen a line that moved is a difference.
func rowDiff(want, got string) string {
	a, b := strings.Split(want, "\n"), strings.Split(got, "\n")
	height := max(len(a), len(b))
	a, b = append(a, make([]string, height-len(a))...), append(b, make([]string, height-len(b))...)
	var diff []string
	for y := range height {
		if a[y] != b[y] {
			diff = append(diff, fmt.Sprintf("-%3d|%s\n+%3d|%s", y, a[y], y, b[y]))
		}
	}
	return strings.Join(diff, "\n")
}
