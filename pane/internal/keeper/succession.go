package keeper

import (
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

const (
	// A server that has served for settleTime was not part of a run of crashes.
	settleTime = 2 * time.Second
	// The first few of a run are replaced at once. Then the delay doubles.
	promptTries  = 3
	firstDelay   = 50 * time.Millisecond
	longestDelay = 5 * time.Second
	// A server that was killed while it served is not at fault, so people wait less for the next.
	longestDelayAfterKill = 400 * time.Millisecond
	// triesPerCommand is enough for a server to get past a pane that crashes it.
	triesPerCommand = 8
	helloLimit      = 30 * time.Second
	maxCommands     = 3
)

// A succession decides which server to start, and when.
type succession struct {
	commands [][]string // the latest first; none if no server is to follow

	// About the last server.
	ended     <-chan proc.Exit // nil for the first, which is not our child
	servingAt time.Time        // zero if it never got that far
	planned   bool             // it left on purpose

	crashes  int // in a row
	failures int // how many of the last of those never served
	choice   int // of the commands, in turn
}

func (s *succession) isWanted() bool { return len(s.commands) > 0 }

// note follows what a server says of itself.
func (s *succession) note(m message) {
	if m.Kind == leaving {
		s.commands = nil
		return
	}
	others := slices.DeleteFunc(s.commands, func(command []string) bool { return slices.Equal(command, m.Command) })
	s.commands = slices.Insert(others[:min(len(others), maxCommands-1)], 0, m.Command)
	s.choice = 0
	s.failures = 0
	s.servingAt = time.Now()
	s.planned = m.Kind == handOver
}

// startServer returns a server that has said hello, however long that takes.
func (s *succession) startServer(log *slog.Logger) *wire {
	for {
		exit, isKnown := s.lastExit()
		wasPlanned := s.planned
		delay := s.countDeath(exit.Signal == syscall.SIGKILL)
		switch {
		case isKnown && !wasPlanned:
			log.Warn("the server died; starting another", "code", exit.Code, "after", delay)
		case !wasPlanned:
			log.Warn("the server died; starting another", "after", delay)
		}
		time.Sleep(delay)
		server, err := s.try(s.command())
		if err == nil {
			return server
		}
		log.Error("cannot start a server", "error", err)
		s.choice++
	}
}

// lastExit waits for it, since a process closes its descriptors a moment before it can be reaped.
func (s *succession) lastExit() (exit proc.Exit, isKnown bool) {
	if s.ended == nil {
		return exit, false
	}
	select {
	case exit = <-s.ended:
		return exit, true
	case <-time.After(time.Second):
		return exit, false
	}
}

// countDeath returns how long to wait before the next try.
func (s *succession) countDeath(wasKilled bool) time.Duration {
	served := !s.servingAt.IsZero()
	if s.planned || served && time.Since(s.servingAt) >= settleTime {
		s.crashes = 0
	}
	s.crashes++
	if !served {
		s.failures++
	}
	if !served && s.failures%triesPerCommand == 0 {
		s.choice++
	}
	s.servingAt = time.Time{}
	s.planned = false
	if s.crashes <= promptTries {
		return 0
	}
	delay := firstDelay << min(s.crashes-promptTries-1, 16)
	if served && wasKilled {
		return min(delay, longestDelayAfterKill)
	}
	return min(delay, longestDelay)
}

// command takes the known ones in turn, and then our own program, which on Linux runs even after it was deleted.
func (s *succession) command() []string {
	if i := s.choice % (len(s.commands) + 1); i < len(s.commands) {
		return s.commands[i]
	}
	self := "/proc/self/exe"
	if runtime.GOOS != "linux" {
		self, _ = os.Executable() // without it this try fails, as the others have
	}
	return slices.Concat([]string{self}, s.commands[0][1:])
}

func (s *succession) try(command []string) (*wire, error) {
	pid, server, ended, err := spawn(command, os.Stderr)
	s.ended = ended
	if err != nil {
		return nil, err
	}
	_ = server.conn.SetReadDeadline(time.Now().Add(helloLimit))
	_, err = server.receive()
	if os.IsTimeout(err) {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	if err != nil {
		server.conn.Close()
		return nil, fmt.Errorf("%s never asked for the panes: %w", command[0], err)
	}
	_ = server.conn.SetReadDeadline(time.Time{})
	return server, nil
}
