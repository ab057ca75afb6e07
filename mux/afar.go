package mux

// What a person does through the web gateway.

import (
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/input"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/internal/viewer"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// Watch sends frames until the call ends, send fails or the pane closes. Each value from painted acknowledges one.
func (w *Workspace) Watch(call Call, r view.Watch, painted <-chan struct{}, send func(view.Frame) error) {
	onlooker := w.viewers.LookOn()
	defer onlooker.Leave()
	w.guard.Go("an onlooker's acknowledgements", func() {
		for range painted {
			onlooker.Painted()
		}
	})
	onlooker.Stream(call, func() viewer.Scene { return w.sceneFor(r) }, func(frame view.Frame) error {
		w.keep()
		return send(frame)
	})
}

func (w *Workspace) sceneFor(r view.Watch) viewer.Scene {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.stopping:
		return viewer.Scene{Goodbye: "the server stopped"}
	case r.Pane == "":
		titleOf := func(t *tabs.Tab) string { return w.titleAt(w.cursor, t) }
		return viewer.Scene{Layout: viewer.Describe(tabs.Client{Cursor: w.cursor}, w.describe, titleOf)}
	case w.slots[r.Pane] == nil:
		return viewer.Scene{Goodbye: "the pane has closed"}
	}
	return viewer.Scene{Shown: map[string]*pane.Pane{r.Pane: w.slots[r.Pane].pane}}
}

func (w *Workspace) answerShown(call Call, r view.AnswerRequest) (ok ctl.OK, _ error) {
	s, err := w.lookUp(r.Pane)
	if err != nil {
		return ok, err
	}
	shown := team.Shown{Request: r.Request, Since: r.Since}
	switch r.Op {
	case view.Approve:
		return ok, s.seat.AnswerShown(call, ctl.Approve, shown, w.seatOf(s.lead))
	case view.Deny:
		return ok, s.seat.AnswerShown(call, ctl.Deny, shown, w.seatOf(s.lead))
	case view.Reply:
		return ok, s.seat.ReplyToShown(call, shown, r.Picks, r.Text)
	case view.Dismiss:
		if s.seat.Describe().Agent.Since.Equal(r.Since) { // a later outcome is still unseen
			s.seat.Dismiss()
		}
		return ok, nil
	}
	return ok, ctl.InvalidRequest.Errorf("%q is no answer", r.Op)
}

func (w *Workspace) followUp(call Call, r view.FollowUpRequest) (ctl.OK, error) {
	s, err := w.lookUp(r.Pane)
	if err != nil {
		return ctl.OK{}, err
	}
	w.observe(s)
	return ctl.OK{}, s.seat.FollowUp(call, r.Text)
}

func (w *Workspace) typeFromAfar(call Call, r view.TypeRequest) (ctl.OK, error) {
	keys, err := input.ParseKeys(r.Keys, nil)
	if err != nil {
		return ctl.OK{}, err
	}
	s, err := w.lookUp(r.Pane)
	if err != nil {
		return ctl.OK{}, err
	}
	// An agent takes a burst of typing for a paste, and a Return right behind that for part of it.
	state := s.seat.Describe().State
	isPrompt := state != "" && !state.Waiting() && len(keys) > 0
	var parts []pane.Encoder
	switch text := []byte(r.Text); {
	case r.Text == "":
	case r.Paste || isPrompt || strings.Contains(r.Text, "\n"):
		s.seat.PersonTyped(nil, text)
		parts = append(parts, input.PastedByPerson(r.Text))
	default:
		s.seat.PersonTyped(text, nil)
		parts = append(parts, func(m vt.InputModes) []byte { return m.AppendTyped(nil, text) })
	}
	for _, key := range keys {
		s.seat.PersonTyped(vt.InputModes{}.AppendKey(nil, key), nil)
		parts = append(parts, pane.Key(key))
	}
	return ctl.OK{}, s.inputError(s.pane.Type(input.Together(parts...)))
}
