package tui

// What an agent has used, and what a worker has changed, in a few cells.

import (
	"fmt"
	"math"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// crowded is the share of its context past which an agent is about to compact it.
const crowded = 80

// meter returns the fullest form of an agent's usage that fits a width, or "".
func (t theme) meter(p view.Pane, width int) string {
	u := p.Usage
	if u == nil {
		return ""
	}
	var percent, context, cost string
	if u.ContextPercent != nil {
		style := t.quiet
		if *u.ContextPercent >= crowded {
			style = t.waiting
		}
		text := fmt.Sprintf("%.0f%%", math.Round(*u.ContextPercent))
		percent, context = style.Render(text), style.Render(text+" context")
	}
	if u.CostUSD != nil {
		cost = t.quiet.Render(fmt.Sprintf("$%.2f", *u.CostUSD))
	}
	model := t.quiet.Render(vt.Printable(strings.TrimPrefix(u.Model, p.Provider+"-")))
	both := t.quiet.Render(fmt.Sprintf("%s in %s out", tokens(u.InputTokens), tokens(u.OutputTokens)))
	total := t.quiet.Render(tokens(u.InputTokens + u.OutputTokens))
	return fitting(width,
		joinShown([]string{model, context, both, cost}, t.quiet.Render(" · ")),
		words(model, percent, total, cost), words(percent, total, cost), words(percent, cost))
}

// fitting returns the first form that fits a width, or "".
func fitting(width int, forms ...string) string {
	return firstThat(forms, func(form string) bool { return lipgloss.Width(form) <= width })
}

func tokens(n int64) string {
	value, unit := float64(n), ""
	for _, next := range []string{"k", "M", "G"} {
		if value < 999.5 {
			break
		}
		value /= 1000
		unit = next
	}
	if unit != "" && value < 9.95 {
		return fmt.Sprintf("%.1f%s", value, unit)
	}
	return fmt.Sprintf("%.0f%s", value, unit)
}

func (t theme) lineCounts(added, removed int) string {
	return t.good.Render(fmt.Sprint("+", added)) + " " + t.bad.Render(fmt.Sprint("−", removed))
}

// workBriefly returns what a finished worker has changed, with a mark if it overlaps another; or "" if it has no worktree.
func (t theme) workBriefly(p view.Pane) string {
	if !p.Work.Measured {
		return ""
	}
	counts := t.lineCounts(p.Work.Added, p.Work.Removed)
	if p.Work.Overlaps == "" {
		return counts
	}
	return counts + " " + t.waiting.Render("!")
}

// work adds the branch, and the workers that it overlaps, as far as they fit.
func (t theme) work(p view.Pane, width int) string {
	brief := t.workBriefly(p)
	if brief == "" {
		return ""
	}
	var others string
	if p.Work.Overlaps != "" {
		others = t.waiting.Bold(false).Render("overlaps " + vt.Printable(p.Work.Overlaps))
	}
	branch := ansi.Truncate(vt.Printable(p.Branch), max(width-lipgloss.Width(brief)-1, 0), "…")
	return fitting(width, words(branch, brief, others), words(branch, brief), brief)
}
