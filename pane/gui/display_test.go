package gui

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

const secret = "0123456789abcdef"

func awaitNoGoroutines(t *testing.T) {
	t.Helper()
	stacks := make([]byte, 1<<20)
	eventually(t, "the connection's goroutines to end", func() bool {
		all := stacks[:runtime.Stack(stacks, true)]
		return !bytes.Contains(all, []byte("jezek/xgb")) && !bytes.Contains(all, []byte("gui/display.go"))
	})
}

func TestNoDisplay(t *testing.T) {
	d := Open(nil)
	defer d.Close()
	if d != nil || d.Windows() != nil || d.Changed() != nil || !errors.Is(d.CloseWindow(1), errNoDisplay) {
		t.Error("no display should be nil, with no windows")
	}
}

func TestOnlyTheGivenEnvironmentAuthorizes(t *testing.T) {
	good := writeAuthority(t, authorityEntry(familyAny, "", "", cookieScheme, secret))
	bad := writeAuthority(t, authorityEntry(familyAny, "", "", cookieScheme, "fedcba9876543210"))
	s := newServer(t, "-auth", good)
	t.Setenv("DISPLAY", lookup(s.env, "DISPLAY"))
	t.Setenv("XAUTHORITY", good)
	for _, env := range [][]string{nil, s.env, append(s.env, "XAUTHORITY="+bad)} {
		if d := Open(env); d != nil {
			d.Close()
			t.Errorf("opened with %q", env)
		}
	}
	t.Setenv("XAUTHORITY", bad)
	s.open("HOME=" + filepath.Dir(good))
	s.env = append(s.env, "XAUTHORITY="+good)
	d := s.open()
	if eyes, w := s.run("xeyes"), await(t, d, "xeyes"); w.PID != eyes.Process.Pid {
		t.Errorf("got %+v for process %d", w, eyes.Process.Pid)
	}
	if xgb.Logger.Writer() != io.Discard {
		t.Error("xgb may log")
	}
}

func TestSocketThatIsNoWorkingServer(t *testing.T) {
	for name, reply := range map[string][]byte{
		"silent":        nil,
		"other":         []byte("HTTP/1.1 400 Bad Request\r\n\r\n"),
		"long refusal":  append([]byte{0, 255, 11, 0, 0, 0, 64, 0}, make([]byte, 256)...),
		"short welcome": {1, 0, 11, 0, 0, 0, 0, 0},
		"only welcome":  append([]byte{1, 0, 11, 0, 0, 0, 8, 0}, make([]byte, 32)...),
	} {
		t.Run(name, func(t *testing.T) {
			dir, err := os.MkdirTemp("", "x") // a socket's path must be short
			must(t, err)
			defer os.RemoveAll(dir)
			listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: dir + "/x:0"})
			must(t, err)
			defer listener.Close()
			hungUp := make(chan struct{})
			go func() {
				if conn, err := listener.Accept(); err == nil {
					_, _ = conn.Write(reply)
					_, _ = io.Copy(io.Discard, conn)
					conn.Close()
					close(hungUp)
				}
			}()
			if Open([]string{"DISPLAY=" + dir + "/x:0"}) != nil {
				t.Fatal("opened")
			}
			receive(t, hungUp, "Open to hang up")
			awaitNoGoroutines(t)
		})
	}
}

func TestServerDies(t *testing.T) {
	s := newServer(t)
	d := s.open()
	s.run("xeyes")
	w := await(t, d, "xeyes")
	go s.stop()
	eventually(t, "the windows to go", func() bool { return d.Windows() == nil })
	awaitNoGoroutines(t)
	if err := d.CloseWindow(w.Handle); !errors.Is(err, errNoDisplay) {
		t.Errorf("closing a window gave %v", err)
	}
	select {
	case <-d.Changed():
	default:
	}
	select {
	case <-d.Changed():
		t.Error("Changed keeps firing")
	default:
	}
}

func TestServerHeldUpByAnotherClient(t *testing.T) {
	s := newServer(t)
	d, c := s.open(), client{s.open(), t}
	c.show(c.create("held", 0))
	await(t, d, "held")
	hold := func() {
		must(t, xproto.GrabServerChecked(c.conn).Check())
		if got := d.Windows(); got != nil {
			t.Fatalf("got %+v from a server that is held", got)
		}
	}
	hold()
	if err := d.CloseWindow(1); !errors.Is(err, errNoAnswer) {
		t.Errorf("closing a window gave %v", err)
	}
	must(t, xproto.UngrabServerChecked(c.conn).Check())
	await(t, d, "held")
	hold()
	d.Close()
	c.Close()
	awaitNoGoroutines(t)
}

func TestParseDisplay(t *testing.T) {
	local := endpoint{"unix", "/tmp/.X11-unix/X7"}
	for display, want := range map[string]endpoint{
		":7": local, ":7.1": local, "unix:7": local, "unix/box:7": local,
		"localhost:7.0":      {"tcp", "localhost:6007"},
		"tcp/box:7":          {"tcp", "box:6007"},
		"[::1]:7":            {"tcp", "[::1]:6007"},
		"/tmp/org.xquartz:7": {"unix", "/tmp/org.xquartz:7"},
	} {
		if got, number := parseDisplay(display); !slices.Contains(got, want) || number != "7" {
			t.Errorf("%q gave %v and %q, want %v", display, got, number, want)
		}
	}
	for _, display := range []string{"", "7", ":", ":x", ":-1", "box"} {
		if got, _ := parseDisplay(display); got != nil {
			t.Errorf("%q gave %v", display, got)
		}
	}
}

func TestCookieIsChosenByHostNumberAndScheme(t *testing.T) {
	name, err := os.Hostname()
	must(t, err)
	content := slices.Concat(
		authorityEntry(familyLocal, name+"x", "7", cookieScheme, "other host"),
		authorityEntry(familyLocal, name, "7", "XDM-AUTHORIZATION-1", "other scheme"),
		authorityEntry(familyIPv4, "\xc0\x00\x02\x01", "7", cookieScheme, "remote"),
		authorityEntry(familyLocal, name, "7", cookieScheme, "local"),
		authorityEntry(familyLocal, name, "8", cookieScheme, "cut short"),
	)
	env := []string{"XAUTHORITY=" + writeAuthority(t, content[:len(content)-1])}
	for _, c := range []struct {
		server       net.Addr
		number, want string
	}{
		{&net.UnixAddr{}, "7", "local"},
		{&net.TCPAddr{IP: net.IPv6loopback}, "7", "local"},
		{&net.TCPAddr{IP: net.IPv4(192, 0, 2, 1)}, "7", "remote"},
		{&net.TCPAddr{IP: net.IPv4(192, 0, 2, 2)}, "7", ""},
		{&net.UnixAddr{}, "8", ""},
	} {
		if got := string(findCookie(env, c.server, c.number)); got != c.want {
			t.Errorf("display %s at %v: got %q, want %q", c.number, c.server, got, c.want)
		}
	}
}
