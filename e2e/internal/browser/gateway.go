// Package browser starts `mytty web`, and uses its page in Chromium as a person would.
package browser

import (
	"bytes"
	"encoding/json"
	"os"
	"sync"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A Gateway is a running `mytty web`.
type Gateway struct {
	Link string
	PID  int
	// Stop interrupts it, and fails the test if it has printed more than its link.
	Stop func()
}

// StartGateway returns one that ends with the test.
func StartGateway(r *rig.Rig, flags ...string) Gateway {
	r.T.Helper()
	cmd := r.Command("mytty", append([]string{"web"}, flags...)...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	stdout, err := cmd.StdoutPipe()
	rig.Must(r.T, err)
	rig.Must(r.T, cmd.Start())
	lines := json.NewDecoder(stdout)
	stop := sync.OnceFunc(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		printedMore := lines.More()
		if err := cmd.Wait(); err != nil || printedMore || complaints.Len() > 0 {
			r.T.Errorf("mytty web ended with %v, and printed more: %t\n%s", err, printedMore, &complaints)
		}
	})
	r.T.Cleanup(stop)
	var first struct{ Type, URL string }
	rig.Must(r.T, lines.Decode(&first))
	check.Equal(r.T, first.Type, "web")
	return Gateway{Link: first.URL, PID: cmd.Process.Pid, Stop: stop}
}
