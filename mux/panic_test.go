package mux

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
)

func TestPanicInAPanesCallbackCostsNothingElse(t *testing.T) {
	w, call, log := newWorkspace(t)
	broken := open(t, w, ctl.Start{Argv: []string{"sh", "-c", `read a; printf '\033]2;title\007'; read b; echo survived`}})
	other := open(t, w, ctl.Start{Argv: []string{"cat"}})
	// An agent with no provider is a bug that the title's handler trips over, with the lock held.
	w.locked(func() { w.slots[broken].agent, w.slots[broken].job = &agent{}, &job{} })
	s, _ := w.lookUp(broken)
	if err := s.pane.Send(enterKey, enterKey); err != nil {
		t.Fatal(err)
	} else if _, err := s.pane.WaitExit(call); err != nil {
		t.Fatal(err)
	}
	if text := s.pane.Snapshot().Text(false); !strings.Contains(text, "survived") {
		t.Errorf("the pane shows %q", text)
	}
	log.await(t, "onTitle") // which may come after the exit
	w.locked(func() { s.agent, s.job = nil, nil })
	if _, err := w.Send(call, ctl.SendRequest{PaneID: other, Text: "hello"}); err != nil {
		t.Fatal(err)
	} else if _, err := w.Expect(call, ctl.ExpectRequest{PaneID: other, Text: "hello", TimeoutSeconds: new(30.0)}); err != nil {
		t.Fatal(err)
	}
}
