package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

const (
	mostHistory = 10_000 // lines
	longestDiff = 500_000
)

// carryOut is all that a page can have the server do.
func (s *session) carryOut(ctx context.Context, a ask) (r reply, err error) {
	switch {
	case a.Ping:
		_, err = s.client.ServerStatus(ctx)
	case a.History != nil:
		r.History, err = s.history(ctx, *a.History)
	case a.Review != "":
		r.Review, err = s.review(ctx, a.Review)

	case s.readOnly:
		err = errors.New("this link only watches")
	case a.Answer != nil:
		err = s.client.Call(ctx, *a.Answer, &ctl.OK{})
	case a.FollowUp != nil:
		err = s.client.Call(ctx, *a.FollowUp, &ctl.OK{})
	case a.Type != nil:
		err = s.client.Call(ctx, *a.Type, &ctl.OK{})
	default:
		err = errors.New("the page asked for nothing that is known; reload it")
	}
	return r, err
}

func (s *session) history(ctx context.Context, request view.ScrollbackRequest) (rows []row, _ error) {
	request.Last = min(max(request.Last, 1), mostHistory)
	var scrollback view.Scrollback
	err := s.client.Call(ctx, request, &scrollback)
	for _, line := range scrollback.Lines {
		rows = append(rows, rowOf(vt.Line(line), nil))
	}
	return rows, err
}

func (s *session) review(ctx context.Context, job ctl.ID) (*review, error) {
	result, err := s.client.AgentResult(ctx, job)
	if err != nil {
		return nil, err
	}
	r := &review{Answer: cmp.Or(result.Result, &ctl.Answer{Text: result.Content.Text}).Text}
	if result.Job.Worktree == "" {
		r.Note = "It has no worktree of its own, so there is no diff."
		return r, nil
	}
	diff, err := s.client.DiffAgent(ctx, ctl.AgentDiffRequest{JobID: job, Branch: true, NoBinary: true, MaxBytes: longestDiff})
	r.Diff = diff.Diff
	switch {
	case err != nil:
		r.Note = reasonFor(err)
	case diff.OmittedBytes > 0:
		r.Note = fmt.Sprintf("%d bytes in the middle are left out.", diff.OmittedBytes)
	case diff.Diff == "":
		r.Note = "It has changed nothing."
	}
	return r, nil
}
