package mux

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/input"
	"github.com/mytty-go/mytty/mux/internal/tabs"
)

func TestPanicInAPanesCallbackCostsNothingElse(t *testing.T) {
	w, call, log := newWorkspace(t)
	broken := open(t, w, ctl.Start{Argv: []string{"sh", "-c", `read a; read b; echo survived`}})
	other := open(t, w, ctl.Start{Argv: []string{"cat"}})
	s, _ := w.lookUp(broken)
	// A pane that is in no tab is a bug that its closing trips over, with the lock held.
	w.locked(func() {
		w.tabs.Remove(s.id)
		s.closeOnExit = true
	})
	if err := s.pane.Send(input.Enter, input.Enter); err != nil {
		t.Fatal(err)
	} else if _, err := s.pane.WaitExit(call); err != nil {
		t.Fatal(err)
	}
	if text := s.pane.Snapshot().Text(false); !strings.Contains(text, "survived") {
		t.Errorf("the pane shows %q", text)
	}
	log.await(t, "onExit") // which may come after the exit
	w.locked(func() { w.tabs.Place(s.id, tabs.OwnTab(w.tabs.Default(), tabs.UnviewedArea)) })
	if _, err := w.Send(call, ctl.SendRequest{PaneID: other, Text: "hello"}); err != nil {
		t.Fatal(err)
	} else if _, err := w.Expect(call, ctl.ExpectRequest{PaneID: other, Text: "hello", TimeoutSeconds: new(30.0)}); err != nil {
		t.Fatal(err)
	}
}
