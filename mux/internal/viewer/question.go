package viewer

import (
	"context"
	"slices"

	"github.com/mytty-go/mytty/mux/internal/view"
)

// A question waits for a person in an attached TUI, who may be yet to attach.
type question struct {
	view.Question
	answer chan bool // has room for one
}

// Ask waits for a person's yes or no. It fails only if ctx ends first.
func (g *Group) Ask(ctx context.Context, text string) (yes bool, err error) {
	q := g.pose(text)
	defer g.withdraw(q)
	select {
	case yes = <-q.answer:
		return yes, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (g *Group) pose(text string) *question {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.asked++
	q := &question{Question: view.Question{N: g.asked, Text: text}, answer: make(chan bool, 1)}
	g.questions = append(g.questions, q)
	g.refresh()
	return q
}

func (g *Group) withdraw(q *question) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.questions = slices.DeleteFunc(g.questions, func(other *question) bool { return other == q })
	g.refresh()
}

// Answer answers question n, if that is still open. Only the first answer counts.
func (g *Group) Answer(n int, yes bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	i := slices.IndexFunc(g.questions, func(q *question) bool { return q.N == n })
	if i >= 0 {
		g.questions[i].answer <- yes
		g.questions = slices.Delete(g.questions, i, i+1)
	}
}

// firstQuestion returns the one to show, or nil.
func (g *Group) firstQuestion() *view.Question {
	if len(g.questions) == 0 {
		return nil
	}
	return &g.questions[0].Question
}
