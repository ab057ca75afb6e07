package server

import (
	"bytes"
	"context"
	"net"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
)

// hookPatience is as long as a hook's own process waits to be heard.
const hookPatience = 2 * time.Second

// applyWaitingHooks takes the connections that queued while no server ran, and applies their hooks
// one by one, in the order that they came. A hook's process may have given up by now, but what it wrote is still there.
func (s *Server) applyWaitingHooks(workspace *mux.Workspace) {
	s.workspace = workspace
	listener := s.socket.current()
	for len(s.waiting) < maxConnections && hasWaiting(listener) {
		conn, err := listener.AcceptUnix()
		if err != nil {
			return
		}
		c := newClient(conn)
		s.waiting = append(s.waiting, c)
		if admit(conn, len(s.waiting)) != nil || !c.hasSent(ctl.HookRequest{}) {
			continue
		}
		_ = conn.SetReadDeadline(time.Now().Add(hookPatience))
		if c.lines.Scan() {
			c.fail(s.handle(context.Background(), c, c.lines.Bytes()))
		}
		_ = conn.SetReadDeadline(time.Time{})
	}
}

func hasWaiting(listener *net.UnixListener) (is bool) {
	raw, _ := listener.SyscallConn() // fails only for a nil listener
	_ = raw.Control(func(fd uintptr) {
		n, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
		for err == unix.EINTR {
			n, err = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
		}
		is = n > 0
	})
	return is
}

// hasSent looks at the start of a request without taking it. Our own client always writes the type first.
func (c *client) hasSent(request ctl.Message) bool {
	want := []byte(`{"type":"` + request.MessageType() + `"`)
	got := make([]byte, len(want))
	_ = c.raw.Control(func(fd uintptr) { _, _, _ = unix.Recvfrom(int(fd), got, unix.MSG_PEEK|unix.MSG_DONTWAIT) })
	return bytes.Equal(got, want)
}
