package server

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/internal/kept"
)

// A restart is a death on purpose. The new program is tried first, and what is under way is let finish.

const (
	rehearsalLimit = 10 * time.Second
	// finishLimit is for requests that cannot be sent again. Others are served meanwhile, since a send may need a hook.
	finishLimit = 5 * time.Second
	// drainLimit is for those that have come since.
	drainLimit = 3500 * time.Millisecond
)

const noKeeper = "this server has no keeper, so a restart would end its programs; " +
	"`mytty server restart --layout-only` does that, and brings the tabs and splits back with new shells"

// restart answers once this server has taken its last connection.
func (s *Server) restart(_ mux.Call, c *client, r request) error {
	var restart ctl.RestartServerRequest
	if err := r.decode(&restart); err != nil {
		return err
	}
	program := cmp.Or(restart.Program, s.program)
	switch {
	case s.opts.Keeper.PID() == 0:
		return ctl.InvalidRequest.Errorf(noKeeper)
	case !filepath.IsAbs(program):
		return ctl.InvalidRequest.Errorf("give the program's absolute path")
	}
	if err := rehearse(program, s.socket.path); err != nil {
		return ctl.SpawnFailed.Errorf("%s cannot take over, so the old server serves on: %v", program, err)
	}
	s.awaitUnrepeatable()
	if s.opts.Keeper.PID() == 0 {
		return ctl.InvalidRequest.Errorf(noKeeper)
	}
	if !s.chooseSuccessor(program) {
		return ctl.ServerNotRunning.Errorf("the server is already stopping or restarting")
	}
	s.socket.stopAccepting()
	return c.Send(ctl.OK{})
}

// rehearsed is what Rehearse prints, so that a program which is not mytty cannot pass by doing nothing.
const rehearsed = "ready to take over"

// Rehearse is what a new program is asked before the server gives way to it. Format is that of the server's records.
func Rehearse(format int) error {
	if err := checkFormat(format); err != nil {
		return err
	}
	_, err := fmt.Println(rehearsed)
	return err
}

func rehearse(program, socket string) error {
	ctx, cancel := context.WithTimeout(context.Background(), rehearsalLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--socket", socket, "server", "run", "--rehearse", strconv.Itoa(kept.Format))
	cmd.WaitDelay = time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	complaint, _, _ := strings.Cut(strings.TrimPrefix(stderr.String(), "mytty: "), "\n")
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("it did not start within %v", rehearsalLimit)
	case err != nil && complaint != "":
		return fmt.Errorf("%s (%w)", complaint, err)
	case err == nil && !bytes.Contains(output, []byte(rehearsed)):
		return fmt.Errorf("it did not say %q", rehearsed)
	}
	return err
}

// trackUnrepeatable notes a request that a restart should not cut off. Call done after its reply.
func (s *Server) trackUnrepeatable() (done func()) {
	finished := make(chan struct{})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unrepeatable[finished] = true
	return func() {
		close(finished)
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.unrepeatable, finished)
	}
}

func (s *Server) awaitUnrepeatable() {
	s.mu.Lock()
	underWay := slices.Collect(maps.Keys(s.unrepeatable))
	s.mu.Unlock()
	limit := time.After(finishLimit)
	for _, finished := range underWay {
		select {
		case <-finished:
		case <-limit:
			return
		}
	}
}

func (s *Server) chooseSuccessor(program string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopping || s.successor != "" {
		return false
	}
	s.successor = program
	return true
}

func (s *Server) isHandingOver() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.successor != ""
}

// drain reads what clients have already written, and answers all but waits. Their later writes fail, so they know what was not taken.
func (s *Server) drain() {
	s.mu.Lock()
	for conn := range s.conns {
		_ = conn.CloseRead() // its client may have gone
	}
	s.mu.Unlock()
	// Each would have to announce every start and end of a wait to spare this poll.
	for deadline := time.Now().Add(drainLimit); s.attended.Load() > 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
}

// handOver leaves everything to the successor. The process must then exit.
func (s *Server) handOver() {
	changes := kept.Records{}
	keptSuccessor.Put(changes, "", s.successor)
	s.opts.Keeper.Write(changes)
	s.opts.Keeper.HandOver(successorCommand(s.successor, s.socket.path))
	s.workspace.HandOver()
}

// notTheOneAskedFor is in the warning of a server that took over in another's place.
const notTheOneAskedFor = "could not take over at the restart"

// checkSuccession returns a warning if the last server asked for a program other than this one.
func (s *socket) checkSuccession(program string) (warning string) {
	asked := readOne(s.keeper, keptSuccessor)
	if asked == "" || asked == program {
		return ""
	}
	return fmt.Sprintf("%s %s, so %s has; the server's log says why", asked, notTheOneAskedFor, program)
}

// serving tells the keeper to replace this server with one like it.
func (s *socket) serving(program string) {
	changes := kept.Records{}
	keptSuccessor.Delete(changes, "")
	s.keeper.Write(changes)
	s.keeper.Serving(successorCommand(program, s.path))
}
