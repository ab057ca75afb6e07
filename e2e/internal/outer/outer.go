// Package outer plays the terminal that mytty is attached to, byte by byte.
// It answers no query by itself, so a test decides what comes back and when.
package outer

import (
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"

	"github.com/creack/pty"
	"golang.org/x/term"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/vt"
)

// Terminal is an 80x24 PTY with mytty on it.
type Terminal struct {
	Cmd         *exec.Cmd
	Master, TTY *os.File
	Before      *term.State // the settings that mytty found

	r      *rig.Rig
	mu     sync.Mutex
	screen *vt.Terminal
	output []byte
	events []vt.Event
}

// Attach starts mytty with any more variables, and returns once it has drawn.
func Attach(r *rig.Rig, env ...string) *Terminal {
	r.T.Helper()
	o := &Terminal{r: r, screen: vt.New(80, 24, 0), Cmd: r.Command("mytty")}
	var err error
	o.Master, o.TTY, err = pty.Open()
	rig.Must(r.T, err)
	rig.Must(r.T, pty.Setsize(o.Master, &pty.Winsize{Cols: 80, Rows: 24}))
	o.Before = o.Settings()
	o.Cmd.Env = slices.Concat(o.Cmd.Env, []string{"TERM=xterm-256color", "COLORTERM=truecolor"}, env)
	// With no controlling terminal, the PTY stays usable on macOS after mytty ends.
	o.Cmd.Stdin, o.Cmd.Stdout, o.Cmd.Stderr, o.Cmd.SysProcAttr = o.TTY, o.TTY, o.TTY, &syscall.SysProcAttr{Setsid: true}
	rig.Must(r.T, o.Cmd.Start())
	r.T.Cleanup(func() {
		_ = o.Cmd.Process.Kill() // it may have ended
		_ = o.Cmd.Wait()
		o.TTY.Close()
		o.Master.Close()
	})
	go o.read()
	o.Expect("help")
	return o
}

func (o *Terminal) read() {
	buf := make([]byte, 64<<10)
	for {
		n, err := o.Master.Read(buf)
		if err != nil {
			return
		}
		o.mu.Lock()
		_, _ = o.screen.Write(buf[:n])
		o.output, o.events = append(o.output, buf[:n]...), append(o.events, o.screen.TakeEvents()...)
		o.mu.Unlock()
	}
}

// Settings returns the PTY's line settings.
func (o *Terminal) Settings() *term.State {
	o.r.T.Helper()
	state, err := term.GetState(int(o.TTY.Fd()))
	rig.Must(o.r.T, err)
	return state
}

// Type writes bytes to mytty.
func (o *Terminal) Type(text string) {
	o.r.T.Helper()
	_, err := o.Master.WriteString(text)
	rig.Must(o.r.T, err)
}

// State is what mytty has done to the terminal so far.
type State struct {
	vt.Snapshot
	Modes  vt.InputModes
	Title  string
	Output string
	Events []vt.Event // but for title changes
}

// State returns the current state.
func (o *Terminal) State() State {
	o.mu.Lock()
	defer o.mu.Unlock()
	events := slices.DeleteFunc(slices.Clone(o.events), func(e vt.Event) bool { return e.Kind == vt.TitleChanged })
	return State{o.screen.Snapshot(), o.screen.InputModes(), o.screen.Title(), string(o.output), events}
}

// Expect waits until the screen matches pattern.
func (o *Terminal) Expect(pattern string) {
	o.r.T.Helper()
	check.Eventually(o.r.T, func() error { return check.Matches(o.State().Text(false), pattern) })
}
