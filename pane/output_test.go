package pane

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mytty-go/mytty/vt"
)

func TestCatchUpReadsWhatTheReaderHasYetTo(t *testing.T) {
	for range cap(floodTurns) { // so the pane's own reader stalls in the flood
		floodTurns <- struct{}{}
		defer func() { <-floodTurns }()
	}
	var rang atomic.Bool
	dir := t.TempDir()
	p, err := Start(Options{
		Program: Program{Argv: []string{"sh", "-c", `head -c 300000 /dev/zero; printf '\a'; touch printed; exec cat`}, Dir: dir, Env: os.Environ()},
		Cols:    80, Rows: 5,
		OnEvent: func(e vt.Event) { rang.Store(e.Kind == vt.Bell) }, OnExit: func(Exit, bool) {}, OnActivity: func() {},
	})
	must(t, err)
	t.Cleanup(func() { Close(p) })
	for began, printed := time.Now(), false; !printed; p.CatchUp() {
		_, err := os.Stat(filepath.Join(dir, "printed"))
		printed = err == nil
		if time.Since(began) > 30*time.Second {
			t.Fatal("the program is still held up")
		}
	}
	if !rang.Load() {
		t.Error("the bell that was printed before has not been told")
	}
}
