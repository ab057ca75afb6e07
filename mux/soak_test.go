package mux

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// churn opens and closes panes in each of the ways that one can end.
func churn(t *testing.T, w *Workspace, call Call, panes int) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range 8 {
		workers.Go(func() {
			for n := next.Add(1); n <= int64(panes) && !t.Failed(); n = next.Add(1) {
				var id string
				var err error
				switch n % 4 {
				case 0: // while it runs
					id = open(t, w, ctl.Start{Argv: []string{"cat"}, KillAfterSeconds: 600})
				case 1: // after it has ended
					id = open(t, w, ctl.Start{Argv: []string{"echo", "漢字"}})
					_, err = w.Wait(call, ctl.WaitRequest{PaneID: id, Until: "exit"})
				case 2: // as it hands over to a shell
					id = open(t, w, ctl.Start{Command: "true"})
				case 3: // on pipes
					id = fmt.Sprint("session ", n)
					_, err = w.SessionExec(call, ctl.SessionExecRequest{Name: id, Command: "echo up; cat", SessionWait: ctl.SessionWait{Trigger: "up"}})
				}
				if _, closeErr := w.ClosePane(call, ctl.ClosePaneRequest{PaneID: id}); err != nil || closeErr != nil {
					t.Error(errors.Join(err, closeErr))
				}
			}
		})
	}
	workers.Wait()
}

type usage struct{ goroutines, descriptors, heapKB int }

func measure() usage {
	runtime.GC()
	runtime.GC() // which empties the pools
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	open, _ := os.ReadDir("/dev/fd")
	return usage{runtime.NumGoroutine(), len(open), int(memory.HeapAlloc >> 10)}
}

func TestSoakLeavesNothingBehind(t *testing.T) {
	panes := 5000
	if testing.Short() {
		panes = 300
	}
	w, call, log := newWorkspace(t)
	churn(t, w, call, 4) // starts what is started once
	before := measure()
	churn(t, w, call, panes)

	// The event log fills, up to its bound. A leak of one screen a pane would be a hundred times this.
	const eventLogKB = 3 << 10
	for deadline := time.Now().Add(30 * time.Second); ; runtime.Gosched() {
		after := measure()
		// With no child left, alive or a zombie, there is none to wait for.
		zombie, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if zombie > 0 {
			t.Fatalf("process %d was left a zombie", zombie)
		}
		if after.goroutines <= before.goroutines && after.descriptors <= before.descriptors && after.heapKB <= before.heapKB+eventLogKB && errors.Is(err, syscall.ECHILD) {
			t.Logf("%+v before %d panes, %+v after", before, panes, after)
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("%+v before %d panes, %+v after; waiting for children gave %v", before, panes, after, err)
		}
	}
	if log.String() != "" {
		t.Error(log)
	}
}
