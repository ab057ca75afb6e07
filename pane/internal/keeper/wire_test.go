package keeper

import (
	"io"
	"os"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wires(t *testing.T) (from, to *wire) {
	open := func(socket *os.File) *wire {
		w, err := newWire(socket)
		must(t, err)
		t.Cleanup(func() { w.conn.Close() })
		must(t, w.conn.SetDeadline(time.Now().Add(30*time.Second)))
		return w
	}
	a, b, err := socketPair()
	must(t, err)
	return open(a), open(b)
}

func TestMessagesArriveWholeAndInOrder(t *testing.T) {
	messages := []message{
		{Kind: start, Spec: proc.Spec{
			Name: "p/0", Log: "p/log", Path: "/bin/\xff", Argv: []string{"\xc3\x28", "", "世界"}, Env: []string{"A=\xfe\x80"}, Dir: "/\xe9",
			User: &syscall.Credential{Uid: 1, Gid: 2, Groups: []uint32{3}}, Size: unix.Winsize{Row: 4, Col: 5}, Pipes: true, KeepsUnread: true,
		}},
		// Root is all zeros, and must not turn into "our own user".
		{Kind: start, Spec: proc.Spec{User: &syscall.Credential{}}},
		{Kind: serving, Command: []string{strings.Repeat("more than a socket holds\xff", 100_000)}},
		{Kind: child, Name: "p/0", PID: 7, Ended: true, Exit: proc.Exit{Code: 137, Signal: syscall.SIGKILL}},
		{Kind: hello},
	}
	from, to := wires(t)
	go func() {
		for _, m := range messages {
			from.send(m)
		}
		from.conn.Close()
	}()
	for i, want := range messages {
		got, err := to.receive()
		must(t, err)
		want.fd = proc.None
		if !reflect.DeepEqual(got, want) {
			t.Errorf("message %d came as %+.40v", i, got)
		}
	}
	if m, err := to.receive(); err == nil {
		t.Errorf("a closed wire gave %+v", m)
	}
}

func TestADescriptorArrivesWithItsOwnMessageAfterItsSenderIsGone(t *testing.T) {
	from, to := wires(t)
	names := []string{"", "first", "second", "", "third"}
	for _, name := range names {
		if name == "" {
			from.send(message{Kind: drop})
			continue
		}
		r, w, err := os.Pipe()
		must(t, err)
		_, err = w.WriteString(name)
		must(t, err)
		from.sendWith(message{Kind: hold, Name: name}, int(r.Fd()))
		w.Close()
		r.Close()
	}
	from.conn.Close()
	for _, name := range names {
		m, err := to.receive()
		must(t, err)
		if m.Name != name || (m.fd == proc.None) != (name == "") {
			t.Fatalf("in place of %q came %+v", name, m)
		}
		if m.fd == proc.None {
			continue
		}
		file := os.NewFile(uintptr(m.fd), name)
		defer file.Close()
		flags, err := unix.FcntlInt(uintptr(m.fd), unix.F_GETFD, 0)
		must(t, err)
		if flags&unix.FD_CLOEXEC == 0 {
			t.Error("programs would inherit it")
		}
		if text, err := io.ReadAll(file); string(text) != name {
			t.Errorf("the descriptor of %s reads %q, %v", name, text, err)
		}
	}
}

func TestAMessageThatIsCutOffOrDamagedIsAnError(t *testing.T) {
	for _, frame := range []string{"\x00\x00", "\x00\x00\x00\x09half", "\x00\x00\x00\x04junk", "\x00\x00\x00\x00"} {
		from, to := wires(t)
		_, err := from.conn.Write([]byte(frame))
		must(t, err)
		from.conn.Close()
		if m, err := to.receive(); err == nil {
			t.Errorf("%q gave %+v", frame, m)
		}
	}
}
