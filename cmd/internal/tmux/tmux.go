// Package tmux carries out tmux's commands on mytty's panes. It is a client like any other.
//
// A session is a project, and a window is a tab. What only tmux has, such as its
// numbers and buffers, is in a ledger beside the socket. What is not here fails by name.
package tmux

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// version is that of the tmux whose behaviour this follows.
const version = "3.6"

// A shim is one run of the program.
type shim struct {
	ctx    context.Context
	client *ctl.Client
	stdin  io.Reader
	stdout io.Writer

	folder string  // of the ledger
	named  *string // the server that -L or -S names, if either does
	// opened are the panes that it has started. They stay until its last command, which may set remain-on-exit.
	opened []string
	// focus is the pane that a later command with no target means, once an earlier one has opened it.
	focus string
}

// Run carries out a command line, and returns the status to exit with.
func Run(client *ctl.Client, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := &shim{ctx: context.Background(), client: client, stdin: stdin, stdout: stdout}
	err := s.run(args)
	if errors.Is(err, ctl.ServerNotRunning) {
		err = s.noServer()
	}
	if err != nil {
		_, _ = fmt.Fprintln(stderr, err)
		return 1
	}
	return 0
}

func (s *shim) run(args []string) error {
	global, err := parseFlags("tmux", "2uVf:L:S:", args)
	if err != nil {
		return err
	}
	if global.has('V') {
		return s.println("tmux " + version)
	}
	calls, err := parseCalls(global.args)
	if err != nil {
		return err
	}
	s.folder, err = folderOf(s.client)
	if err != nil {
		return err
	}
	s.nameServer(global)
	for _, c := range calls {
		err = c.run(s, c.flags)
		if err != nil {
			break
		}
	}
	return cmp.Or(err, s.letOpenedGo())
}

// nameServer follows -L and -S. Each name sees only the sessions that were made under it.
func (s *shim) nameServer(global flags) {
	switch path := global.value('S'); {
	case path == s.folder: // as TMUX has it
	case path != "":
		path, _ = filepath.Abs(path) // with no directory, it stays as it is
		s.named = &path
	case global.value('L') == "default":
		s.named = new("")
	case global.has('L'):
		s.named = new(global.value('L'))
	}
}

func (s *shim) noServer() error { return fmt.Errorf("no server running on %s", s.client.Socket) }

func (s *shim) println(line string) error {
	_, err := io.WriteString(s.stdout, line+"\n")
	return err
}

func (s *shim) do(request ctl.Message) error { return s.client.Call(s.ctx, request, &ctl.OK{}) }

// lacks is the failure for whatever only the real tmux has.
func lacks(what ...string) error {
	return fmt.Errorf("mytty's tmux does not have %s; `mytty-ctl tmux --help` lists what it has", strings.Join(what, " "))
}
