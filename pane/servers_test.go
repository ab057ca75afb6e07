package pane

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/vt"
)

var (
	isKeeper     = flag.Bool("keeper", false, "be the keeper")
	serverNumber = flag.Int("server", 0, "be this one of a test's servers, from 1")
)

func TestMain(m *testing.M) {
	flag.Parse()
	if *isKeeper {
		if err := RunKeeper(slog.Default()); err != nil {
			panic(err)
		}
		return
	}
	if *serverNumber > 0 {
		os.Stdout = os.Stderr // which is all that a keeper passes on
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const (
	patience   = 20 * time.Second
	lastPassed = "the last server passed"
)

// A server is one process in the life of a pane, whose program prints whatever is typed.
type server struct {
	*Pane
	t      *testing.T
	ctx    context.Context
	keeper *Keeper

	telling sync.Mutex
	told    []missedEvent
}

// inServers runs each step in a process of its own, under a real keeper. All but the last are then killed.
// Each runs the test from its start, so steps share only what they pass with leave.
func inServers(t *testing.T, steps ...func(*server)) {
	self, err := os.Executable()
	must(t, err)
	command := func(n int) []string {
		return []string{self, "-test.run=^" + strings.ReplaceAll(t.Name(), "/", "$/^") + "$", "-test.timeout=1m", fmt.Sprint("-server=", n)}
	}
	n := *serverNumber
	if n == 0 {
		awaitServers(t, command(1))
		return
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	s := &server{t: t, ctx: ctx}
	if n == 1 {
		s.keeper, err = StartKeeper([]string{self, "-keeper"}, os.Stderr)
	} else {
		s.keeper, err = InheritKeeper()
	}
	must(t, err)
	// With no server to follow, a failure ends the keeper, and that hangs the program up.
	s.keeper.Leave()
	steps[n-1](s)
	switch {
	case t.Failed():
	case n < len(steps):
		s.keeper.Serving(command(n + 1))
		must(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
		<-ctx.Done()
	default:
		Close(s.Pane)
		s.keeper.Stop()
		fmt.Println(lastPassed)
	}
}

// awaitServers returns once the keeper and every server have closed their output.
func awaitServers(t *testing.T, first []string) {
	cmd := exec.Command(first[0], first[1:]...)
	home := t.TempDir()
	cmd.Env = []string{"HOME=" + home, "GOCOVERDIR=" + home, "GORACE=atexit_sleep_ms=0"}
	cmd.WaitDelay = 3 * patience
	output, err := cmd.CombinedOutput()
	if !bytes.Contains(output, []byte(lastPassed)) || bytes.Contains(output, []byte("DATA RACE")) {
		t.Fatalf("the first server ended with %v, and they said:\n%s", err, output)
	}
}

func (s *server) leave(name string, value any) {
	data, err := json.Marshal(value)
	must(s.t, err)
	s.keeper.Write(map[string][]byte{name: data})
}

func left[T any](s *server, name string) (value T) {
	must(s.t, json.Unmarshal(s.keeper.Read(name)[name], &value))
	return value
}

func (s *server) options() Options {
	return Options{
		Keeper: s.keeper, OnExit: func(Exit, bool) {}, OnActivity: func() {}, BeforeCheckpoint: func() {},
		OnPanic: func(value any, stack []byte) { s.t.Errorf("%v\n%s", value, stack) },
		OnEventAt: func(e vt.Event, at Position) {
			s.telling.Lock()
			defer s.telling.Unlock()
			s.told = append(s.told, missedEvent{event{Event: e}, at})
		},
	}
}

const greeting = "ready"

func (s *server) start() {
	opts := s.options()
	opts.Program = Program{Argv: []string{"sh", "-c", "stty raw -echo; printf " + greeting + "; exec cat"}, Dir: "/", Env: []string{"PATH=/usr/bin:/bin"}}
	opts.Cols, opts.Rows, opts.History = 100, 4, 100
	var err error
	s.Pane, err = Start(opts)
	must(s.t, err)
	s.awaitOutput(0, greeting)
	s.leave("token", s.Token())
	s.leave("pid", s.Info().PID)
}

func (s *server) recover(heard Position) {
	var err error
	s.Pane, err = Recover(left[string](s, "token"), heard, s.options())
	must(s.t, err)
	s.TellMissed(time.Now())
	s.Resume()
	if info := s.Info(); info.PID != left[int](s, "pid") || info.Ended {
		s.t.Fatalf("its program did not come back: %+v", info)
	}
}

// awaitOutput returns once text has been printed after an offset, and its events have been told of.
func (s *server) awaitOutput(after int64, text string) {
	s.t.Helper()
	var output []byte
	err := s.until(s.ctx, func() (bool, time.Time, error) {
		output, _ = s.log.excerpt(after, s.log.end, logLimit).read()
		return bytes.Contains(output, []byte(text)), time.Time{}, nil
	})
	if err != nil {
		s.t.Fatalf("%v: it printed %q, and not %q", err, output, text)
	}
	s.reading.Lock()
	defer s.reading.Unlock()
}

func (s *server) print(text string) {
	s.t.Helper()
	before := s.Info().Printed
	must(s.t, s.Type(Text(text)))
	s.awaitOutput(before, text)
}

// printAsItDies leaves the pane as a server does that is killed as a read returns.
func (s *server) printAsItDies(text string) {
	s.reading.Lock()
	must(s.t, s.Type(Text(text)))
	room := s.log.Room()[:len(text)]
	s.current().control(func(fd int) {
		for len(room) > 0 && s.ctx.Err() == nil {
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, int(patience.Milliseconds()))
			n, _ := unix.Read(fd, room)
			room = room[max(n, 0):]
		}
	})
	must(s.t, s.ctx.Err())
}

// shows checks the history and the screen, each with spaces for its line ends.
func (s *server) shows(wantHistory, wantScreen string) {
	s.t.Helper()
	rows, snapshot := s.Scrollback()
	history := strings.ReplaceAll(vt.Snapshot{Lines: rows}.Text(false), "\n", " ")
	screen := strings.ReplaceAll(snapshot.Text(false), "\n", " ")
	if history != wantHistory || screen != wantScreen {
		s.t.Fatalf("it shows %q above %q, want %q above %q", history, screen, wantHistory, wantScreen)
	}
}

// wasTold checks the texts of this server's events, and returns their positions.
func (s *server) wasTold(want string) map[string]Position {
	s.t.Helper()
	s.telling.Lock()
	defer s.telling.Unlock()
	var texts []string
	positions := map[string]Position{}
	for _, e := range s.told {
		texts = append(texts, e.Text)
		positions[e.Text] = e.at
	}
	if got := strings.Join(texts, " "); got != want {
		s.t.Fatalf("it was told %q, want %q", got, want)
	}
	return positions
}
