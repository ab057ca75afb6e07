package pane

import (
	"errors"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/vt"
)

// brokenWhenFull is a terminal with a bug in the wait for room.
type brokenWhenFull struct{ syscall.RawConn }

func (brokenWhenFull) Write(func(uintptr) bool) error { panic("a planted bug") }

func TestPanicInTheQueueCostsOnlyTheWaitingInput(t *testing.T) {
	var panics atomic.Int64
	p, err := Start(Options{
		Program: Program{Argv: []string{"sh", "-c", "stty raw -echo; echo up; kill -STOP $$; exec cat >/dev/null"}, Dir: "/"}, Cols: 80, Rows: 5,
		OnEvent: func(vt.Event) {}, OnExit: func(Exit, bool) {}, OnActivity: func() {}, OnPanic: func(any, []byte) { panics.Add(1) },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer Close(p)
	if _, err := p.WaitScreen(t.Context(), func(s vt.Snapshot) bool { return s.Text(false) == "up" }); err != nil {
		t.Fatal(err)
	}
	queue := &p.current().input
	working := queue.raw
	queue.raw = brokenWhenFull{working}
	if err := p.Send(Text(strings.Repeat("x", 1<<20))); !errors.Is(err, ErrInternal) || panics.Load() != 1 {
		t.Fatalf("got %v, with %d panics", err, panics.Load())
	}
	queue.raw = working
	if err := p.Signal(syscall.SIGCONT); err != nil {
		t.Fatal(err)
	}
	if err := p.Send(Text("more")); err != nil {
		t.Fatalf("the next send gave %v", err)
	}
}
