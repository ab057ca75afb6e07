package proc

import (
	"os/exec"
	"testing"
	"time"

	"github.com/creack/pty"
)

// These are what is left where a process's system call is hidden, which it is not from a test's own child.
func TestWaitsAreToldWithNoRightToTrace(t *testing.T) {
	for script, want := range map[string]struct{ reads, polls bool }{
		"exec cat": {true, false}, "read -t 600 x": {false, true}, "exec sleep 600": {false, false},
	} {
		cmd := exec.Command("bash", "-c", script)
		master, err := pty.Start(cmd)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			master.Close()
		})
		for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(time.Millisecond) {
			process, _ := LookUp(cmd.Process.Pid)
			isAsleep := len(readProc(process.PID, "wchan")) > 1
			reads, polls := hasBlockedReader(process.terminal), thread{pid: process.PID, dir: "."}.hiddenWaits()&hiddenInPoll != 0
			if isAsleep && reads == want.reads && polls == want.polls {
				break
			}
			if time.Now().After(deadline) {
				t.Fatalf("%s: reads %t, polls %t", script, reads, polls)
			}
		}
	}
}
