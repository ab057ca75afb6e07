// Package terminals has real terminals judge the emulator and the TUI.
package terminals

import (
	"flag"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// TestMain seeds the property tests. Pass -rapid.seed and -rapid.checks to explore further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(rig.Main(m))
}

// withDisplay returns a rig whose programs have an X display and a UTF-8 locale.
func withDisplay(t *testing.T) *rig.Rig {
	t.Helper()
	r := rig.New(t)
	r.Env = append(r.Env, "DISPLAY="+rig.Display(r), "LANG=C.UTF-8")
	return r
}

// keepRunning starts a program, and ends it with the test.
func keepRunning(r *rig.Rig, cmd *exec.Cmd) {
	r.T.Helper()
	rig.Must(r.T, cmd.Start())
	r.T.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended
		_ = cmd.Wait()
	})
}
