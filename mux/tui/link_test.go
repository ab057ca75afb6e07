package tui

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
)

type recorder struct {
	io.ReadCloser
	io.Writer
}

func TestTypingIsHeldForANewServerOrReportedLost(t *testing.T) {
	for away, isSent := range map[time.Duration]bool{0: true, holdLimit: false} {
		l := &link{}
		l.send(view.Input{Keys: []byte("ls")})
		l.heldAt = time.Now().Add(-away)
		var sent bytes.Buffer
		problem := l.resume(ctl.NewConn(recorder{Writer: &sent}), true)
		if (sent.Len() > 0) != isSent || (problem == "") != isSent {
			t.Errorf("after %v it sent %q and said %q", away, sent.String(), problem)
		}
	}
}
