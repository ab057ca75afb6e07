package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// A review shows a worker's answer and all that a merge of it would bring, and acts on that.
type review struct {
	worker view.Pane // as it was when that was read
	answer string
	diff   *ctl.AgentDiff // nil until it has come, or if there is no worktree

	doing   string // what is being waited for, if anything
	problem string

	sheet  reviewSheet
	top    int
	height int // of the part that scrolls, as last drawn
}

// maxReviewed is far more than anyone reads.
const maxReviewed = 2 << 20

func isFinishedWorker(p view.Pane) bool { return p.Job != "" && p.State.Completed() }

// reviewWorker opens the focused worker, or else offers those that have finished.
func (m *model) reviewWorker() {
	if p := m.focusedPane(); p.Job != "" {
		m.openReview(p)
		return
	}
	var choices []choice
	for _, p := range m.layout.Panes {
		if isFinishedWorker(p) {
			aside := words(m.theme.workBriefly(p), m.theme.state(p, true))
			choices = append(choices, choice{text: vt.Printable(p.Title), aside: aside, detail: m.whereIs(p), run: func() { m.openReview(p) }})
		}
	}
	switch len(choices) {
	case 0:
		m.inform("no worker has finished")
	case 1:
		choices[0].run()
	default:
		m.overlay = &picker{title: "Review", choices: choices}
	}
}

func (m *model) openReview(p view.Pane) {
	r := &review{worker: p}
	m.overlay = r
	r.load(m)
	if p.Unseen && p.State.Completed() && !m.readOnly {
		m.command(view.Command{Op: view.Dismiss, Pane: p.ID})
	}
}

func (r *review) job() ctl.ID { return ctl.ID(r.worker.Job) }

func (r *review) load(m *model) {
	r.doing = "Reading…"
	ask(m.ctx, m, ctl.AgentResultRequest{JobID: r.job(), Part: "answer"}, func(result ctl.AgentResult, err error) {
		r.answer = r.worker.Message
		if result.Result != nil {
			r.answer = result.Result.Text
		}
		if result.Job.Worktree == "" {
			r.loaded(nil, err)
			return
		}
		r.loadDiff(m, true)
	})
}

func (r *review) loadDiff(m *model, whole bool) {
	ask(m.ctx, m, ctl.AgentDiffRequest{JobID: r.job(), Branch: whole, NoBinary: true, MaxBytes: maxReviewed}, func(diff ctl.AgentDiff, err error) {
		switch {
		case whole && errors.Is(err, ctl.InvalidRequest): // it has no branch to land on
			r.loadDiff(m, false)
		case err != nil:
			r.loaded(nil, err)
		default:
			r.loaded(&diff, nil)
		}
	})
}

func (r *review) loaded(diff *ctl.AgentDiff, err error) {
	r.doing = ""
	r.diff = diff
	r.sheet = reviewSheet{}
	if err != nil {
		r.problem = reasonOf(err)
	}
}

// reasonOf leaves out the code, which is for programs.
func reasonOf(err error) string {
	if refusal := (*ctl.Error)(nil); errors.As(err, &refusal) {
		return refusal.Message
	}
	return err.Error()
}

func (r *review) hasConflicts() bool { return r.diff != nil && len(r.diff.Conflicts) > 0 }

func (r *review) page(m *model, width int) page {
	p := page{title: "Review: " + vt.Printable(r.worker.Title), footer: r.footer(m, width)}
	room := max(m.rows-overlayChrome, 1)
	heading := r.heading(m.theme, width)
	p.add(nil, strings.Join(heading[:min(len(heading), (room+1)/2)], "\n"))
	if r.sheet.width != width {
		r.sheet = layOutReview(r.answer, r.diff, width)
	}
	rows := r.sheet.rows
	r.height = max(room-len(p.rows), 1)
	r.top = max(min(r.top, len(rows)-r.height), 0)
	for _, row := range rows[r.top:min(r.top+r.height, len(rows))] {
		var click func()
		if row.kind == listedFile {
			click = func() { r.top = r.sheet.starts[row.file] }
		}
		p.add(click, r.sheet.render(m.theme, row))
	}
	p.hasMore = r.top+r.height < len(rows)
	return p
}

// heading stays in sight.
func (r *review) heading(t theme, width int) []string {
	facts := t.state(r.worker, true)
	var warnings []string
	if d := r.diff; d != nil {
		branches := strings.TrimSuffix(vt.Printable(r.worker.Branch+" → "+d.Onto), " → ")
		facts = words(facts, t.bold.Render(branches), t.lineCounts(d.Added, d.Removed))
		for _, other := range d.Overlaps {
			name := *cmp.Or(other.Label, new("another worker"))
			warnings = append(warnings, fmt.Sprintf("! overlaps %s in %s", name, strings.Join(other.Files, ", ")))
		}
		if r.hasConflicts() {
			warnings = slices.Insert(warnings, 0, fmt.Sprintf("! conflicts with %s in %s", d.Onto, strings.Join(d.Conflicts, ", ")))
		}
	}
	rows := []string{spread(facts, t.meter(r.worker, width-lipgloss.Width(facts)-2), width)}
	if r.doing != "" {
		rows = append(rows, t.busy.Render(r.doing))
	}
	if r.problem != "" {
		rows = append(rows, strings.Split(indented(t.bad.Bold(true), r.problem, "", width), "\n")...)
	}
	for _, warning := range warnings {
		rows = append(rows, t.waiting.Bold(false).Render(vt.Printable(warning)))
	}
	return rows
}

func (r *review) footer(m *model, width int) []segment {
	var pairs []string
	switch {
	case m.readOnly:
	case r.hasConflicts():
		pairs = []string{"u", "have it resolve", "d", "discard", "f", "follow up"}
	case r.diff != nil:
		pairs = []string{"m", "merge", "s", "squash", "d", "discard", "f", "follow up"}
	default:
		pairs = []string{"f", "follow up"}
	}
	if len(r.sheet.starts) > 1 {
		pairs = append(pairs, "n", "next file")
	}
	return m.buttonsWithin(width, r, append(pairs, "escape", "close", "enter", "go there")...)
}

func (r *review) key(m *model, name string) {
	page := max(r.height-1, 1)
	switch name {
	case "escape", "ctrl+c", "q":
		m.overlay = nil
	case "enter":
		m.overlay = nil
		m.focusLive(r.worker.ID)
	case "space", "pagedown":
		r.top += page
	case "b", "pageup":
		r.top -= page
	case "g", "home":
		r.top = 0
	case "G", "end":
		r.top = len(r.sheet.rows)
	case "n", "tab":
		r.top = r.sheet.fileAfter(r.top)
	case "p", "shift+tab":
		r.top = r.sheet.fileBefore(r.top)
	case "m", "s", "d", "u", "f":
		r.act(m, name)
	default:
		r.top += viMovement(name)
	}
	r.top = max(r.top, 0)
}
