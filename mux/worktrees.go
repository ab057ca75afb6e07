package mux

// Requests about workers' worktrees. Package team does the work; here it gets a caller, and the panes.

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/team"
)

// AgentDiff returns what a worktree job has changed, also after its pane is gone.
func (w *Workspace) AgentDiff(call Call, r ctl.AgentDiffRequest) (_ ctl.AgentDiff, err error) {
	r.JobID, err = w.identify(call, r.JobID)
	if err != nil {
		return ctl.AgentDiff{}, err
	}
	if r.MaxBytes < 0 {
		return ctl.AgentDiff{}, ctl.InvalidRequest.Errorf("--max-bytes cannot be negative")
	}
	return w.team.Diff(call, r, w.team.UserEnv(w.callerOf(call)))
}

func (w *Workspace) finishAgents(call Call, r ctl.FinishAgentsRequest) (_ ctl.AgentsFinished, err error) {
	r.JobIDs, err = w.identifyAll(call, r.JobIDs)
	if err := cmp.Or(ctl.CheckChoices(r), err, checkFinish(r)); err != nil {
		return ctl.AgentsFinished{}, err
	}
	return w.team.Finish(r, w.finisher(call))
}

func checkFinish(r ctl.FinishAgentsRequest) error {
	switch {
	case len(r.JobIDs) == 0:
		return ctl.InvalidRequest.Errorf("name the jobs to finish; `mytty-ctl agent list` shows them")
	case r.Message != "" && strings.TrimSpace(r.Message) == "", strings.Contains(r.Message, "\x00"):
		return ctl.InvalidRequest.Errorf("a commit's message is text, and not blank")
	case r.Onto != "" && r.How != ctl.FinishMerge && r.How != ctl.FinishSquash:
		return ctl.InvalidRequest.Errorf("--onto goes with --merge or --squash")
	}
	return nil
}

func (w *Workspace) updateAgent(call Call, r ctl.UpdateAgentRequest) (_ ctl.AgentUpdated, err error) {
	r.JobID, err = w.identify(call, r.JobID)
	if err != nil {
		return ctl.AgentUpdated{}, err
	}
	return w.team.Update(r, w.finisher(call))
}

func (w *Workspace) pruneAgents(call Call, r ctl.PruneAgentsRequest) (ctl.AgentsPruned, error) {
	return w.team.Prune(call.Directory, r.DryRun, w.finisher(call)), nil
}

func (w *Workspace) finisher(call Call) team.Finisher {
	return team.Finisher{
		PaneID: call.PaneID,
		Env:    w.team.UserEnv(w.callerOf(call)),
		ClosePane: func(id string) {
			if s, err := w.lookUp(id); err == nil && !s.isPutToOtherWork() {
				_, _ = w.ClosePane(call, ctl.ClosePaneRequest{PaneID: id}) // it may have closed meanwhile
			}
		},
		CheckUnused: func(dir string) error { return w.checkNobodyWorksIn(dir, w.callerPane(call)) },
		Save: func() {
			w.keep()
			w.saver.Flush()
		},
	}
}

// checkNobodyWorksIn passes over shells at their prompts, and one that only runs the caller.
func (w *Workspace) checkNobodyWorksIn(dir string, caller *slot) error {
	for _, s := range w.allSlots() {
		onlyAsks := s == caller && s.seat.Describe().State == ""
		if !onlyAsks && launch.IsWithin(s.pane.Directory(), dir) && s.runsSomething() {
			return fmt.Errorf("a program is running there, in pane %s", s.id)
		}
	}
	return nil
}
