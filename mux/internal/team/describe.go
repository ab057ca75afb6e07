package team

import (
	"cmp"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// Description is what a list or a viewer says of a seat.
type Description struct {
	// Title is its job's label or provider, or else the program's own title.
	Title  string
	Note   string
	Unseen bool
	// Outcome is the exit code of a long command that finished with nobody watching.
	Outcome *int
	// ProviderID and State are those of its agent, if that runs or has a job.
	ProviderID string
	State      ctl.State
	// Agent is for viewers. It also tells of a job from an earlier server.
	Agent view.Agent
	// StoppedJob is the id of the job that a person could resume here, if any.
	StoppedJob string
}

// Describe returns the seat as it is now.
func (s *Seat) Describe() Description {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	d := Description{Title: s.title, Note: s.shownNote(), Unseen: s.unseen, Outcome: s.outcome}
	if j := s.anyJob(); j != nil {
		d.Title = cmp.Or(j.label, j.provider)
		if s.job == nil || s.agent.gone {
			d.StoppedJob = j.id
		}
	}
	isListed := s.liveAgent() != nil || s.job != nil
	switch {
	case isListed:
		d.ProviderID = s.agent.spec.ID
		d.State = s.agent.State
		d.Agent = s.describeAgent()
	case s.former != nil:
		d.Agent = s.describeFormer()
	}
	return d
}

func (s *Seat) describeAgent() view.Agent {
	a, j := s.agent, s.job
	d := view.Agent{Provider: a.spec.Name, State: a.State, Since: a.changedAt, Message: a.Message, Request: a.Request, Startup: a.Startup, Usage: a.meter.usage()}
	d.AsksInLead = a.asksInLead()
	d.MayRelay = a.mayRelay()
	d.Questions = a.questions()
	d.TakesText = a.State == ctl.WaitingInput && !a.Startup && !a.spec.Input.QuestionMenu
	if a.State == ctl.Succeeded {
		d.Message = cmp.Or(d.Message, names.Brief(a.Answer()))
	}
	if j == nil {
		return d
	}
	d.Lead = j.leadPane
	d.Job = j.id
	d.Usage = j.usage
	if a.State.Completed() {
		d.Work = j.describeWork()
	}
	d.Resumes = a.gone && s.offersResume(j)
	if j.state == ctl.LaunchFailed && a.Run == 0 {
		d.State = j.state
		d.Message = j.message
	}
	return d
}

func (s *Seat) describeFormer() view.Agent {
	j := s.former
	return view.Agent{
		Provider: j.provider, State: j.state, Since: j.changedAt, Message: cmp.Or(j.message, names.Brief(j.answer)),
		Lead: j.leadPane, Resumes: s.offersResume(j), Job: j.id, Usage: j.usage, Work: j.describeWork(),
	}
}

func (j *job) describeWork() view.Work {
	if j.change == nil {
		return view.Work{}
	}
	var others []string
	for _, other := range j.overlaps {
		if other.seat != nil {
			others = append(others, other.name())
		}
	}
	return view.Work{Measured: true, Added: j.change.Added, Removed: j.change.Removed, Overlaps: strings.Join(others, ", ")}
}

func (s *Seat) offersResume(j *job) bool {
	providerResumes := len(s.team.specs.Load().Named(j.provider).Launch.Resume) > 0
	return j.canResume() && !j.notOffered && (providerResumes || j.cleared)
}

// AgentState returns the state of the pane's latest agent, or nil if it has none or is closed.
func (s *Seat) AgentState() *ctl.State {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	if s.closed {
		return nil
	}
	return s.agentState()
}

func (s *Seat) agentState() *ctl.State {
	if s.agent == nil {
		return nil
	}
	return new(s.agent.State)
}
