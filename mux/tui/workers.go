package tui

// Starting workers, and closing those that are done.

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/internal/xdg"
	"github.com/mytty-go/mytty/vt"
)

// closeFinished is about this project's. The server passes over any that is at work again.
func (m *model) closeFinished() {
	request := ctl.CloseAgentsRequest{Finished: true}
	var titles []string
	for _, p := range m.panesIn(m.tabOf(m.focusedPane()).Project) {
		if isFinishedWorker(p) {
			request.JobIDs = append(request.JobIDs, ctl.ID(p.Job))
			titles = append(titles, p.Title)
		}
	}
	if titles == nil {
		m.inform("no worker here has finished")
		return
	}
	m.overlay = &confirmation{"Close", "Close these workers? Their answers and worktrees are kept." + listed("Finished", titles), func(yes bool) {
		m.overlay = nil
		if !yes {
			return
		}
		ask(m.ctx, m, request, func(reply ctl.AgentsClosed, err error) {
			if err != nil {
				m.complain(reasonOf(err))
				return
			}
			m.inform(fmt.Sprintf("closed %d of %d", len(reply.Closed), len(titles)))
		})
	}}
}

// A hiring asks for a provider, a task and a branch, and starts that worker beside a pane.
type hiring struct {
	anchor  view.Pane
	request ctl.SpawnRequest
}

func (m *model) newWorker() {
	h := &hiring{anchor: m.focusedPane()}
	h.request.AnchorPaneID = h.anchor.ID
	var here, missing []choice
	for _, spec := range agentspec.Load(os.DirFS(filepath.Join(xdg.Config(), "agents"))).Specs {
		c := choice{text: vt.Printable(spec.Title), detail: spec.Name, run: func() {
			h.request.Provider = spec.Name
			h.askTask(m)
		}}
		if _, err := exec.LookPath(spec.Program); err == nil || m.client.Host != "" {
			here = append(here, c)
		} else {
			c.aside = m.theme.quiet.Render("not installed")
			missing = append(missing, c)
		}
	}
	m.overlay = &picker{title: "New worker", choices: slices.Concat(here, missing)}
}

func (h *hiring) askTask(m *model) {
	m.overlay = &prompt{field: field{text: h.request.Task, isLong: true}, title: "Its task", verb: "go on", submit: func(task string) {
		h.request.Task = task
		switch {
		case task == "":
		case h.anchor.Repository == "":
			h.spawn(m)
		default:
			h.askBranch(m)
		}
	}}
}

func (h *hiring) askBranch(m *model) {
	title := "Its branch, from " + checkoutOf(h.anchor) + "; with none it works here"
	m.overlay = &prompt{field: field{text: h.request.WorktreeBranch}, title: title, verb: "start", submit: func(branch string) {
		h.request.WorktreeBranch = branch
		h.request.Label = branch
		h.spawn(m)
	}}
}

// spawn gives the task back if the worker does not start.
func (h *hiring) spawn(m *model) {
	ask(m.ctx, m, h.request, func(reply ctl.SpawnReply, err error) {
		if err == nil && reply.Job.State == ctl.LaunchFailed {
			err = ctl.SpawnFailed.Errorf("%s", *reply.Job.Message)
		}
		if err == nil {
			m.inform("started " + cmp.Or(h.request.Label, h.request.Provider))
			return
		}
		m.complain(reasonOf(err))
		if m.overlay == nil {
			h.askTask(m)
		}
	})
}
