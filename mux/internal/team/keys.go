package team

// Keys that a person or a caller sends straight to a pane are not the team's to write, but it follows them.

import (
	"context"
	"slices"
	"time"

	"github.com/mytty-go/mytty/vt"
)

// PersonTyped follows what a person types or pastes into the pane.
func (s *Seat) PersonTyped(typed, pasted []byte) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	a := s.liveAgent()
	if a == nil {
		return
	}
	a.box.personPasted(pasted)
	for len(typed) > 0 {
		in, size := vt.DecodeInput(typed, true)
		typed = typed[size:]
		isKey := in.Kind == vt.TextInput || in.Kind == vt.KeyInput
		if !isKey || in.Key.Action == vt.Release || in.Key.IsModifier() {
			continue
		}
		a.typedAt = time.Now()
		if !a.State.Waiting() { // or else the key is for the dialog
			a.box.personPressed(in.Key.String())
		}
		s.followKeys(a, []string{in.Key.String()})
	}
	s.touchQuietly()
}

// BeforeKeys holds a caller's keys until a reported dialog takes them, and then follows them.
func (s *Seat) BeforeKeys(ctx context.Context, keys []vt.Key) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	s.awaitDialog(ctx)
	a := s.liveAgent()
	if a == nil {
		return
	}
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.String()
	}
	s.followKeys(a, names)
	s.touchQuietly()
}

func (s *Seat) followKeys(a *agent, keys []string) {
	atDialog, request := a.State.Waiting(), a.Request
	for _, key := range keys {
		a.box.keyArrived(key, atDialog)
		beginsCommand := key == "/" && a.box.isJustBegun()
		if beginsCommand || slices.Contains(a.spec.Inherit.ModeKeys, key) {
			a.modeTouchedAt = time.Now()
		}
	}
	if !a.box.holdsText() {
		s.team.wake() // a notice may be waiting for that
	}
	if atDialog && !a.box.isAnswered(request) {
		a.box.answerSent(request)
		s.after(reportLimit, func() { a.box.forgetAnswer(request) })
	}

	// Hooks say nothing of an answer or an interrupt, so for such an agent the key is the news.
	hasOnlyHooks := a.HasHooks && !a.reportsKeys()
	if !hasOnlyHooks || len(keys) == 0 {
		return
	}
	input := a.spec.Input
	approves := atDialog && (slices.Equal(keys, input.Approve) || slices.Equal(keys, []string{"enter"}))
	denies := atDialog && slices.Equal(keys, input.Deny)
	interrupts := !atDialog && slices.Equal(keys, input.Interrupt)
	if (approves || denies || interrupts) && a.keyIsTheNews(approves) {
		s.apply(a, a.Answered(approves))
	}
}
