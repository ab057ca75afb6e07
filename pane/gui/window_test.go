package gui

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jezek/xgb/xproto"
)

// findAndClose checks that two real programs' windows are told apart, and that each closes alone.
func findAndClose(t *testing.T, s *server, d *Display) {
	message := s.run("xmessage", "-title", "question", "-geometry", "+0+0", "sure?")
	first := await(t, d, "question")
	eyes := s.run("xeyes", "-geometry", "+100+0")
	second := await(t, d, "xeyes")
	if first.PID != message.Process.Pid || first.Class != "Xmessage" || second.PID != eyes.Process.Pid || second.Class != "XEyes" {
		t.Errorf("got %+v and %+v for processes %d and %d", first, second, message.Process.Pid, eyes.Process.Pid)
	}
	if got := d.Windows(); len(got) != 2 {
		t.Errorf("windows are %+v, want two", got)
	}
	must(t, d.CloseWindow(second.Handle))
	receive(t, eyes.ended, "xeyes to end")
	if !eyes.ProcessState.Success() {
		t.Errorf("xeyes was cut off, not asked: %v", eyes.ProcessState)
	}
	eventually(t, "one window to be left", func() bool { return slices.Equal(d.Windows(), []Window{first}) })
}

func TestRealProgramsWithoutAWindowManager(t *testing.T) {
	s := newServer(t)
	findAndClose(t, s, s.open())
}

func TestRealProgramsUnderAReparentingWindowManager(t *testing.T) {
	config := filepath.Join(t.TempDir(), "twmrc")
	must(t, os.WriteFile(config, []byte("RandomPlacement\n"+
		`TitleFont "fixed" MenuFont "fixed" IconFont "fixed" ResizeFont "fixed" IconManagerFont "fixed"`), 0o600))
	for _, argv := range [][]string{{"twm", "-f", config}, {"openbox", "--sm-disable"}} {
		t.Run(argv[0], func(t *testing.T) {
			if _, err := exec.LookPath(argv[0]); err != nil {
				t.Skip(err)
			}
			s := newServer(t)
			d := s.open()
			c := client{s.open(), t}
			probe := c.create("probe", 0)
			s.run(argv[0], argv[1:]...)
			eventually(t, "the manager to frame a window", func() bool {
				c.show(probe)
				return !slices.Contains(c.children(c.roots[0]), probe)
			})
			c.Close()
			findAndClose(t, s, d)
		})
	}
}

func TestOnlyMappedApplicationWindowsCount(t *testing.T) {
	s := newServer(t)
	d, c := s.open(), client{s.open(), t}
	c.create("unmapped", 0)
	menu := c.create("menu", 1)
	c.set(menu, "WM_CLASS", "app\x00App\x00")
	c.show(menu)
	tip := c.create("tooltip", 0)
	c.setNumber(tip, "_NET_WM_WINDOW_TYPE", xproto.AtomAtom, uint32(c.atoms["_NET_WM_WINDOW_TYPE_TOOLTIP"]))
	c.show(tip)
	plain := c.create("plain", 0)
	c.show(plain)
	await(t, d, "plain")
	if got, want := d.Windows(), []Window{{uint32(plain), os.Getpid(), "plain", ""}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTitles(t *testing.T) {
	s := newServer(t)
	d, c := s.open(), client{s.open(), t}
	for _, title := range []struct{ old, modern, want string }{
		{"caf\xe9", "", "café"},
		{"窗口", "", "窗口"},
		{"?", "你好", "你好"},
		{"?", strings.Repeat("界", 5000), strings.Repeat("界", 1365)},
	} {
		w := c.create(title.old, 0)
		c.set(w, "_NET_WM_NAME", title.modern)
		c.show(w)
		if got := await(t, d, title.want); got.Handle != uint32(w) {
			t.Errorf("%q is the title of %#x, want %#x", title.want, got.Handle, w)
		}
	}
}

func TestWhoseWindow(t *testing.T) {
	for name, c := range map[string]struct {
		args    []string
		machine string
		want    int
	}{
		"the server's word beats the window's": {nil, "", os.Getpid()},
		"the window's word without X-Resource": {[]string{"-extension", "X-Resource"}, "", 4242},
		"nobody's if from another machine":     {[]string{"-extension", "X-Resource"}, "elsewhere.invalid", 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, c.args...)
			d, app := s.open(), client{s.open(), t}
			w := app.create("claim", 0)
			app.setNumber(w, "_NET_WM_PID", xproto.AtomCardinal, 4242)
			app.set(w, "WM_CLIENT_MACHINE", c.machine)
			app.show(w)
			if got := await(t, d, "claim").PID; got != c.want {
				t.Errorf("PID is %d, want %d", got, c.want)
			}
		})
	}
}

func TestWindowThatTakesNoRequestLosesItsConnection(t *testing.T) {
	s := newServer(t)
	d, c := s.open(), client{s.open(), t}
	c.show(c.create("stubborn", 0))
	w := await(t, d, "stubborn")
	must(t, d.CloseWindow(w.Handle))
	receive(t, c.gone, "the client to be cut off")
	for _, handle := range []uint32{w.Handle, 0} {
		if err := d.CloseWindow(handle); !errors.Is(err, errNoWindow) {
			t.Errorf("closing %#x gave %v", handle, err)
		}
	}
}
