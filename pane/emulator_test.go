package pane

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mytty-go/mytty/vt"
)

func TestPanicInTheEmulatorCostsOnlyTheScreen(t *testing.T) {
	var panics atomic.Int64
	p, err := Start(Options{
		Program: Program{Argv: []string{"cat"}, Dir: "/"}, Cols: 80, Rows: 5,
		OnEvent: func(vt.Event) {}, OnExit: func(Exit, bool) {}, OnActivity: func() {}, OnPanic: func(any, []byte) { panics.Add(1) },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer Close(p)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	for i, trip := range []func(){
		func() { p.Snapshot() },
		func() { p.Resize(70, 6) },
		func() { p.feed(p.current(), []byte("output\r\n")) },
	} {
		p.mu.Lock()
		p.term.Terminal = &vt.Terminal{} // which has no grid
		p.mu.Unlock()
		trip()
		if err := p.Send(Text("alive\r")); err != nil {
			t.Fatal(err)
		}
		screen, err := p.WaitScreen(ctx, func(s vt.Snapshot) bool {
			lineEnded := s.Cursor.Col == 0 && s.Cursor.Row == 3 // or its end would land on the next step's screen
			return lineEnded && strings.HasSuffix(s.Text(false), "details\nalive\nalive")
		})
		if err != nil || panics.Load() != int64(i+1) {
			t.Fatalf("step %d: %v, with %d panics and this screen:\n%s", i, err, panics.Load(), screen.Text(false))
		}
	}
}
