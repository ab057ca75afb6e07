package proc

import (
	"os/exec"
	"testing"
)

func TestAProcessHasArgumentsEvenDuringAnExec(t *testing.T) {
	const again = `exec sh -c "$0" "$0"`
	cmd := exec.Command("sh", "-c", again, again)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	missed := 0
	for range 3000 {
		if Argv(cmd.Process.Pid) == nil {
			missed++
		}
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	if missed > 0 {
		t.Errorf("it passed for gone %d times", missed)
	}
	if argv := Argv(cmd.Process.Pid); argv != nil {
		t.Errorf("once gone, it has %q", argv)
	}
}
