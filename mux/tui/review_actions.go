package tui

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

func (r *review) act(m *model, key string) {
	switch {
	case m.readOnly:
		m.inform(onlyWatches)
	case r.doing != "":
	case key == "f":
		r.askFollowUp(m, "")
	case r.diff == nil:
	case key == "u":
		r.confirm(m, "Update", fmt.Sprintf("Merge %s into its worktree, and ask it to resolve any conflict?", r.diff.Onto), r.update)
	case key == "d":
		r.confirm(m, "Discard", "Close this worker, and remove its worktree and branch? A ref keeps its work.", r.finisher(ctl.FinishDiscard))
	case key == "m":
		r.confirm(m, "Merge", fmt.Sprintf("Merge this into %s, and close the worker?", r.diff.Onto), r.finisher(ctl.FinishMerge))
	case key == "s":
		r.confirm(m, "Squash", fmt.Sprintf("Add this to %s as one commit, and close the worker?", r.diff.Onto), r.finisher(ctl.FinishSquash))
	}
}

// confirm does nothing to work that has changed since the person was shown it.
func (r *review) confirm(m *model, title, question string, act func(*model)) {
	m.overlay = &confirmation{title, question, func(yes bool) {
		m.overlay = r
		if !yes {
			return
		}
		r.problem = ""
		now := m.paneWithID(r.worker.ID)
		if now.Job == r.worker.Job && !now.Since.Equal(r.worker.Since) {
			r.worker = now
			r.problem = "It has worked since you opened this, so nothing was done. Here is how it stands now."
			r.load(m)
			return
		}
		act(m)
	}}
}

func (r *review) finisher(how string) func(*model) {
	return func(m *model) {
		r.doing = "Finishing…"
		ask(m.ctx, m, ctl.FinishAgentsRequest{JobIDs: []ctl.ID{r.job()}, How: how}, func(reply ctl.AgentsFinished, err error) {
			if err != nil {
				r.failed(m, err)
				return
			}
			r.close(m)
			m.inform(dotted(outcomeOf(reply.Jobs[0], r.diff.Onto), reply.Jobs[0].Note))
		})
	}
}

func outcomeOf(job ctl.FinishedJob, onto string) string {
	switch {
	case job.RecoverAs != "":
		return "discarded, and kept as " + job.RecoverAs
	case job.Commit == "":
		return "there was nothing to land"
	}
	return fmt.Sprintf("landed on %s as %.8s", onto, job.Commit)
}

func (r *review) close(m *model) {
	if m.overlay == r {
		m.overlay = nil
	}
}

// failed reads the work again, since a conflict may be new.
func (r *review) failed(m *model, err error) {
	if m.overlay != r {
		m.complain(reasonOf(err))
		return
	}
	r.problem = reasonOf(err)
	if errors.Is(err, ctl.MergeConflict) {
		r.problem = "It has conflicts, so nothing was changed. Press u to have it resolve them."
	}
	r.load(m)
}

func (r *review) update(m *model) {
	r.doing = "Updating…"
	ask(m.ctx, m, ctl.UpdateAgentRequest{JobID: r.job()}, func(reply ctl.AgentUpdated, err error) {
		switch {
		case err != nil:
			r.failed(m, err)
		case len(reply.Conflicts) == 0:
			r.load(m)
		default:
			r.followUp(m, fmt.Sprintf("%s has been merged into your worktree, with conflicts in: %s. Edit those files to resolve them. You need not commit.",
				r.diff.Onto, strings.Join(reply.Conflicts, ", ")))
		}
	})
}

func (r *review) askFollowUp(m *model, text string) {
	m.overlay = &prompt{
		field: field{text: text, isLong: true}, title: "Follow up: " + vt.Printable(r.worker.Title), verb: "send", back: r,
		submit: func(text string) {
			if text != "" {
				r.followUp(m, text)
			}
		},
	}
}

// followUp gives the text back if it does not arrive.
func (r *review) followUp(m *model, text string) {
	r.doing = "Sending…"
	ask(m.ctx, m, ctl.SendAgentRequest{JobID: r.job(), Text: text, PressEnter: true}, func(_ ctl.OK, err error) {
		r.doing = ""
		if err == nil {
			r.close(m)
			m.inform("sent to " + r.worker.Title)
			return
		}
		m.complain(reasonOf(err))
		if m.overlay == r {
			r.askFollowUp(m, text)
		}
	})
}
