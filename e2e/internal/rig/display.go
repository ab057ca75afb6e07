package rig

import (
	"bufio"
	"strings"
	"syscall"
)

// Display returns the name of an X display of the test's own.
func Display(r *Rig) string {
	xvfb := r.Command(Need(r.T, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset")
	stdout, err := xvfb.StdoutPipe()
	Must(r.T, err)
	Must(r.T, xvfb.Start())
	r.T.Cleanup(func() {
		_ = xvfb.Process.Signal(syscall.SIGTERM)
		_ = xvfb.Wait()
	})
	number, err := bufio.NewReader(stdout).ReadString('\n')
	Must(r.T, err)
	return ":" + strings.TrimSpace(number)
}
