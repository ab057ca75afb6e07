package gui

import (
	"bufio"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

const testTimeout = 30 * time.Second

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func receive[T any](t *testing.T, c <-chan T, what string) (value T) {
	t.Helper()
	select {
	case value = <-c:
	case <-time.After(testTimeout):
		t.Fatal("timed out waiting for", what)
	}
	return value
}

// eventually waits for what nothing signals.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline, tick := time.Now().Add(testTimeout), time.Tick(5*time.Millisecond); !done(); <-tick {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting for", what)
		}
	}
}

type process struct {
	*exec.Cmd
	ended chan struct{}
}

func start(t *testing.T, cmd *exec.Cmd) process {
	t.Helper()
	if cmd.Err != nil && os.Getenv("MYTTY_TEST_ALL") == "" {
		t.Skip(cmd.Err)
	}
	must(t, cmd.Start())
	p := process{cmd, make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		close(p.ended)
	}()
	t.Cleanup(p.stop)
	return p
}

// stop asks first, so that Xvfb removes its socket.
func (p process) stop() {
	_ = p.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.ended:
	case <-time.After(testTimeout):
		_ = p.Process.Kill()
		<-p.ended
	}
}

// server is an Xvfb of the test's own.
type server struct {
	process
	t   *testing.T
	env []string
}

func newServer(t *testing.T, args ...string) *server {
	t.Helper()
	r, w, err := os.Pipe()
	must(t, err)
	defer r.Close()
	defer w.Close()
	cmd := exec.Command("Xvfb", append([]string{"-displayfd", "3", "-nolisten", "tcp", "-noreset", "-screen", "0", "320x240x24"}, args...)...)
	cmd.ExtraFiles = []*os.File{w}
	p := start(t, cmd)
	w.Close()
	must(t, r.SetDeadline(time.Now().Add(testTimeout)))
	number, err := bufio.NewReader(r).ReadString('\n')
	must(t, err)
	return &server{p, t, []string{"DISPLAY=:" + strings.TrimSpace(number), "HOME=" + t.TempDir()}}
}

// open tries again because a busy machine may keep a new server from answering in time.
func (s *server) open(env ...string) (d *Display) {
	s.t.Helper()
	eventually(s.t, "the display to open", func() bool {
		d = Open(append(s.env, env...))
		return d != nil
	})
	s.t.Cleanup(d.Close)
	return d
}

func (s *server) run(program string, args ...string) process {
	s.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = s.env
	return start(s.t, cmd)
}

// await returns the window with a title, looking only when Changed says to.
func await(t *testing.T, d *Display, title string) Window {
	t.Helper()
	for {
		receive(t, d.Changed(), "the window "+title)
		for _, w := range d.Windows() {
			if w.Title == title {
				return w
			}
		}
	}
}

// client makes the windows that no stock program does.
type client struct {
	*Display
	t *testing.T
}

func (c client) create(title string, bypassManager uint32) xproto.Window {
	c.t.Helper()
	w, err := xproto.NewWindowId(c.conn)
	must(c.t, err)
	must(c.t, xproto.CreateWindowChecked(c.conn, 0, w, c.roots[0], 0, 0, 50, 50, 0,
		xproto.WindowClassInputOutput, 0, xproto.CwOverrideRedirect, []uint32{bypassManager}).Check())
	c.set(w, "WM_NAME", title)
	return w
}

func (c client) set(w xproto.Window, name, text string) {
	c.t.Helper()
	must(c.t, xproto.ChangePropertyChecked(c.conn, xproto.PropModeReplace, w, c.atoms[name], xproto.AtomString, 8, uint32(len(text)), []byte(text)).Check())
}

func (c client) setNumber(w xproto.Window, name string, kind xproto.Atom, n uint32) {
	c.t.Helper()
	value := make([]byte, 4)
	xgb.Put32(value, n)
	must(c.t, xproto.ChangePropertyChecked(c.conn, xproto.PropModeReplace, w, c.atoms[name], kind, 32, 1, value).Check())
}

func (c client) show(w xproto.Window) {
	c.t.Helper()
	must(c.t, xproto.MapWindowChecked(c.conn, w).Check())
}

func authorityEntry(family uint16, fields ...string) []byte {
	entry := binary.BigEndian.AppendUint16(nil, family)
	for _, field := range fields {
		entry = append(binary.BigEndian.AppendUint16(entry, uint16(len(field))), field...)
	}
	return entry
}

func writeAuthority(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), ".Xauthority")
	must(t, os.WriteFile(path, content, 0o600))
	return path
}
