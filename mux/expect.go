package mux

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/screen"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

const defaultExpectTimeout = 5.0 // seconds

// A claim is one thing that an ExpectRequest says of a pane.
type claim struct {
	await func(context.Context, *slot) (ending, error)
	// miss says what was wrong, given the words for when, and what follows the screen.
	miss func(s *slot, shown vt.Snapshot, when string) (before, after string)
}

// Expect is Wait, with a timeout as a failure that shows what was there instead.
func (w *Workspace) Expect(call Call, r ctl.ExpectRequest) (ctl.WaitResult, error) {
	claims, err := w.claimsOf(r)
	if err != nil {
		return ctl.WaitResult{}, err
	}
	seconds := cmp.Or(r.TimeoutSeconds, new(defaultExpectTimeout))
	var complaint string
	result, err := w.waitIn(call, r.PaneID, seconds, func(ctx context.Context, s *slot) (end ending, err error) {
		for _, c := range claims {
			match := end.match
			end, err = c.await(ctx, s)
			end.match = cmp.Or(end.match, match)
			if err != nil {
				complaint = c.explain(s, end.shown, *seconds, err)
				break
			}
		}
		return end, err
	})
	// A shell's exit closes its pane, and leaves only its code to ask about.
	asksOnlyForCode := r.ExitCode != nil && len(claims) == 1
	if asksOnlyForCode && errors.Is(err, ctl.PaneNotFound) {
		if closed, found := w.findClosed(r.PaneID); found {
			result = closed.waitResult()
			result.TimedOut = closed.code != *r.ExitCode
			complaint = otherCode(closed.code, *r.ExitCode) + ". The screen:\n" + screen.Framed(closed.content.Text)
			err = nil
		}
	}
	if err == nil && result.TimedOut {
		err = ctl.ExpectationFailed.Errorf("%s", complaint)
	}
	return result, err
}

// lastOutputRows is enough for the line that began a panic's trace to be among them.
const lastOutputRows = 60

func (c claim) explain(s *slot, shown vt.Snapshot, seconds float64, err error) string {
	when := fmt.Sprintf("within %g s", seconds)
	exit := s.pane.Info().Exit
	switch {
	case exit != nil && errors.Is(err, pane.ErrEnded):
		when = fmt.Sprintf("now that the command has exited with %d", exit.Code)
	case exit != nil:
		when += fmt.Sprintf(", and the command has exited with %d", exit.Code)
	}
	before, after := c.miss(s, shown, when)
	var history []vt.Line
	if exit != nil {
		past, _ := s.pane.Past()
		history = screen.Last(past, lastOutputRows)
	}
	if len(history) > 0 {
		rows := vt.Rows(history, true, false)
		before += ". Its last output, above the screen:\n" + strings.Join(rows, "\n") + "\nThe screen:\n"
	} else {
		before += ". The screen:\n"
	}
	return before + screen.Framed(shown.Text(false)) + after
}

func (w *Workspace) claimsOf(r ctl.ExpectRequest) (claims []claim, err error) {
	ofScreen := countTrue(r.Text != "", r.Gone != "", r.Snapshot != nil)
	switch {
	case ofScreen > 1 || ofScreen == 0 && r.Title == "" && r.ExitCode == nil:
		return nil, ctl.InvalidRequest.Errorf("give exactly one of --text, --gone and --snapshot; --title and --exit-code go with any, or alone")
	case r.FG+r.BG+r.Style != "" && r.Text+r.Gone == "":
		return nil, ctl.InvalidRequest.Errorf("--fg, --bg and --style go with --text or --gone")
	case (r.Styles || r.Mask != "") && r.Snapshot == nil:
		return nil, ctl.InvalidRequest.Errorf("--styles and --mask go with --snapshot")
	}
	look, lookErr := screen.ParseLook(r.FG, r.BG, r.Style)
	pattern, patternErr := screen.CompileAs(r.Text+r.Gone, r.Literal)
	title, titleErr := screen.CompileAs(r.Title, r.Literal)
	mask, maskErr := screen.Compile(r.Mask)
	switch {
	case r.Snapshot != nil:
		claims = append(claims, snapshotClaim(screen.Form{Styles: r.Styles, Mask: mask}, *r.Snapshot))
	case r.FG+r.BG+r.Style != "":
		claims = append(claims, styleClaim(r, pattern, look))
	case pattern != nil:
		claims = append(claims, w.textClaim(r, pattern))
	}
	if title != nil {
		claims = append(claims, titleClaim(r.Title, title))
	}
	if r.ExitCode != nil {
		claims = append(claims, exitClaim(*r.ExitCode))
	}
	return claims, cmp.Or(lookErr, patternErr, titleErr, maskErr)
}

func (w *Workspace) textClaim(r ctl.ExpectRequest, pattern *regexp.Regexp) claim {
	c := condition{text: pattern}
	if r.Gone != "" {
		c = condition{gone: pattern}
	}
	return claim{
		await: func(ctx context.Context, s *slot) (ending, error) { return w.await(ctx, s, c) },
		miss: func(_ *slot, _ vt.Snapshot, when string) (string, string) {
			if r.Gone != "" {
				return fmt.Sprintf("`%s` still matches: it did not go %s", r.Gone, when), ""
			}
			return fmt.Sprintf("nothing matches `%s` %s", r.Text, when), ""
		},
	}
}

// onScreen returns the wait for a screen that satisfies ok.
func onScreen(ok func(vt.Snapshot) bool) func(context.Context, *slot) (ending, error) {
	return func(ctx context.Context, s *slot) (ending, error) {
		s.pane.AwaitAnswer(ctx) // the screen from before a key would pass for one that the key has left alone
		shown, err := s.pane.WaitScreen(ctx, ok)
		return ending{shown: shown}, err
	}
}

func styleClaim(r ctl.ExpectRequest, pattern *regexp.Regexp, look screen.Look) claim {
	return claim{
		await: onScreen(func(shown vt.Snapshot) bool { return look.Shows(shown, pattern) == (r.Gone == "") }),
		miss: func(_ *slot, shown vt.Snapshot, when string) (string, string) {
			found := screen.DescribeMatches(shown, pattern)
			switch {
			case r.Gone != "":
				return fmt.Sprintf("`%s` is still drawn as %s %s", r.Gone, look, when), "\nIt is drawn as:\n" + found
			case found == "":
				return fmt.Sprintf("nothing matches `%s` %s", r.Text, when), ""
			}
			return fmt.Sprintf("`%s` is not drawn as %s %s", r.Text, look, when), "\nIt is drawn as:\n" + found
		},
	}
}

func snapshotClaim(form screen.Form, saved string) claim {
	want := form.Saved(saved)
	return claim{
		await: func(ctx context.Context, s *slot) (ending, error) {
			shown, err := s.pane.WaitScreen(ctx, func(shown vt.Snapshot) bool { return form.Of(shown) == want })
			return ending{shown: shown}, err
		},
		miss: func(_ *slot, shown vt.Snapshot, when string) (string, string) {
			return "the screen did not become the snapshot " + when, "\nDiff (- snapshot, + screen):\n" + screen.RowDiff(want, form.Of(shown))
		},
	}
}

func titleClaim(asked string, pattern *regexp.Regexp) claim {
	return claim{
		await: func(ctx context.Context, s *slot) (ending, error) {
			err := s.pane.WaitTitle(ctx, pattern.MatchString)
			return ending{shown: s.pane.Glance()}, err
		},
		miss: func(s *slot, _ vt.Snapshot, when string) (string, string) {
			return fmt.Sprintf("the title is %q, and did not match `%s` %s", s.pane.Info().Title, asked, when), ""
		},
	}
}

var errOtherCode = errors.New("it exited with another code")

func otherCode(got, want int) string {
	return fmt.Sprintf("the command exited with %d, not %d", got, want)
}

func exitClaim(code int) claim {
	return claim{
		await: func(ctx context.Context, s *slot) (ending, error) {
			exit, err := s.pane.WaitExit(ctx)
			if err == nil && exit.Code != code {
				err = errOtherCode
			}
			return ending{reason: ctl.ReasonExited, shown: s.pane.Glance()}, err
		},
		miss: func(s *slot, _ vt.Snapshot, when string) (string, string) {
			if exit := s.pane.Info().Exit; exit != nil {
				return otherCode(exit.Code, code), ""
			}
			return "the command did not exit " + when, ""
		},
	}
}
