package agentstate

import (
	"cmp"
	"slices"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
)

const turnsRemembered = 32

type hookMemory struct {
	turns    []string // oldest first
	prompted bool     // a hook has announced the latest run
	assumed  bool     // the run was inferred from the process alone
	failure  string
}

// Hook applies what a hook reported.
func (t *Tracker) Hook(r agentspec.Report) []Change {
	// Another conversation during a run is an agent that this one started for itself.
	if t.active && t.prompted && r.Session != "" && t.Session != "" && r.Session != t.Session {
		return nil
	}
	age := slices.Index(t.turns, r.Turn)
	if age >= 0 && age < len(t.turns)-1 {
		return nil // a later turn has begun
	}
	isNew := r.Turn != "" && age < 0 && r.Moment != agentspec.Ready && r.Moment != agentspec.Ended
	if isNew {
		t.turns = append(t.turns[max(len(t.turns)+1-turnsRemembered, 0):], r.Turn)
	}
	t.HasHooks = true
	t.Session, t.Mode, t.Transcript = cmp.Or(r.Session, t.Session), cmp.Or(r.Mode, t.Mode), cmp.Or(r.Transcript, t.Transcript)

	// Any hook of a new turn stands in for its prompt, which may come later or never.
	if isNew || r.Moment == agentspec.Prompt && r.Turn == "" {
		t.beginTurn()
	} else if r.Moment == agentspec.Prompt && t.active {
		t.Prompts++ // queued behind the running turn, or cut into it
	}
	if r.Tool != "" || r.Detail != "" {
		t.tool, t.detail = r.Tool, r.Detail
	}
	switch r.Moment {
	case agentspec.Answer, agentspec.Done:
		t.Answer = cmp.Or(r.Answer, t.Answer)
	case agentspec.Failed:
		t.failure = r.Answer
	}
	// With a server left running, the status stays "working" for ever.
	if !t.HasStatus || r.Moment == agentspec.Done && r.Passive {
		t.decide(r)
	}
	return t.take(false)
}

func (t *Tracker) beginTurn() {
	switch {
	case t.active:
		t.Prompts++
	case t.HasStatus && t.Run > 0 && !t.prompted:
		// The status has already told of this run, from start to end.
	default:
		t.start()
		t.sawWorking = t.root.State == "working"
	}
	t.prompted, t.assumed = true, false
}

// dropAssumption takes back an inferred run when the agent turns out to be at its prompt.
func (t *Tracker) dropAssumption() {
	if t.assumed {
		t.assumed, t.active, t.Run = false, false, t.Run-1
		t.set(kindIdle, ctl.Idle, "")
	}
}

// decide lets a hook change the state.
func (t *Tracker) decide(r agentspec.Report) {
	if r.Moment == agentspec.Ready {
		if t.dropAssumption(); !t.active {
			t.resume()
		}
	}
	if !t.active {
		return
	}
	switch r.Moment {
	case agentspec.Approval, agentspec.Question:
		t.wait(r.Moment == agentspec.Approval, t.request())
	case agentspec.Resumed:
		t.resume()
	case agentspec.Done:
		if !r.Busy {
			t.finish(ctl.Succeeded, "")
		}
	case agentspec.Failed:
		t.finish(ctl.Failed, cmp.Or(t.failure, "the agent reported an error; see its screen"))
	case agentspec.Interrupted, agentspec.Ended:
		t.finish(ctl.Disconnected, interrupted)
	}
	t.finishedEarly = !t.active
}
