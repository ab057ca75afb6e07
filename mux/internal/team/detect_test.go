package team

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// A watchedTerminal has real processes, and lets the test act as each list of them is handed over.
type watchedTerminal struct {
	*fakeTerminal
	pane      *pane.Pane
	afterLook func()
}

func (w *watchedTerminal) Foreground() []pane.Process {
	defer w.afterLook()
	return w.pane.Foreground()
}

func TestAgentThatExitsDuringALookIsNotTakenForANewOne(t *testing.T) {
	program := filepath.Join(t.TempDir(), "fake")
	must(t, os.Symlink("/bin/sh", program))
	p, err := pane.Start(pane.Options{
		Program: pane.Program{Argv: []string{program, "-c", "echo up; read line"}},
		Cols:    80, Rows: 5,
		OnEvent: func(vt.Event) {}, OnExit: func(pane.Exit, bool) {}, OnActivity: func() {},
	})
	must(t, err)
	t.Cleanup(func() { pane.Close(p) })
	changed := make(chan struct{}, 1)
	defer p.Watch(changed)()
	for p.Info().Printed == 0 {
		<-changed
	}

	s := &stage{t: t, team: newTeam(t), provider: "full"}
	term := &watchedTerminal{&fakeTerminal{team: s.team}, p, func() {}}
	s.seat = s.team.NewSeat("p-1", term)
	s.seat.Open(nil)
	s.seat.Observe()
	s.status("working", "", "")
	s.status("done", "", "")

	term.afterLook = func() { pane.Close(p) }
	s.seat.Observe()
	s.seat.Observe()
	s.logged("pane-opened started succeeded")
	if tracked, _ := s.seat.occupant(); tracked != nil {
		t.Error("the agent is still tracked")
	}
}
