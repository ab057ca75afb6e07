package team

// What a person answers is the request that they were shown, and never whatever has taken its place.

import (
	"context"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// Shown is a request, by its number and when it was made.
type Shown struct {
	Request int
	Since   time.Time
}

var errNoLongerOpen = ctl.InvalidRequest.Errorf("that request is no longer open")

// check is called under the lock. A nil Shown is a caller's, which holds whatever the time.
func (shown *Shown) check(a *agent) error {
	if shown != nil && (a == nil || a.Request != shown.Request || !a.changedAt.Equal(shown.Since)) {
		return errNoLongerOpen
	}
	return nil
}

// outdateShown is for keys that had no visible effect. Whoever was shown the request must look again before they answer it.
func (s *Seat) outdateShown(a *agent) {
	a.changedAt = time.Now()
	s.touch()
}

// agentShowing takes the lock.
func (s *Seat) agentShowing(shown Shown) (*agent, error) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	return s.liveAgent(), shown.check(s.liveAgent())
}

// AnswerShown approves or denies. Lead is the seat that opened this one through tmux, or nil.
func (s *Seat) AnswerShown(ctx context.Context, action ctl.AgentAction, shown Shown, lead *Seat) error {
	a, err := s.agentShowing(shown)
	if err != nil {
		return err
	}
	ans := answer{seat: s, agent: a, action: action, request: shown.Request, shown: &shown}
	if a.teammateName() != "" {
		return ans.runInLead(ctx, lead)
	}
	return ans.run(ctx)
}

// ReplyToShown answers a question with text, or with the indexes of options for each of its parts.
func (s *Seat) ReplyToShown(ctx context.Context, shown Shown, picks [][]int, text string) error {
	a, err := s.agentShowing(shown)
	if err != nil {
		return err
	}
	if (len(picks) > 0) == (strings.TrimSpace(text) != "") {
		return ctl.InvalidRequest.Errorf("give either options or text")
	}
	if !a.spec.Input.QuestionMenu && text != "" {
		sub := submission{seat: s, agent: a, text: text, enter: true, shown: &shown}
		return sub.run(ctx)
	}
	reply := menuReply{seat: s, agent: a, request: shown.Request, shown: &shown, text: text}
	reply.pick = func([]ctl.Question) ([][]int, error) { return picks, nil }
	return reply.run(ctx)
}

// FollowUp submits a person's prompt to the pane's agent. Its job, if it has one, follows the run.
func (s *Seat) FollowUp(ctx context.Context, text string) error {
	var a *agent
	var j *job
	s.team.locked(func() { a, j = s.liveAgent(), s.job })
	switch {
	case strings.TrimSpace(text) == "":
		return ctl.InvalidRequest.Errorf("the prompt is empty")
	case a == nil:
		return ctl.PaneExited.Errorf("no agent runs in this pane now")
	case j != nil:
		return s.team.Send(ctx, ctl.SendAgentRequest{JobID: ctl.ID(j.id), Text: text, PressEnter: true})
	}
	sub := submission{seat: s, agent: a, text: text, enter: true}
	return sub.run(ctx)
}
