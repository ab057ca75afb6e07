package mux

// Shell text that a person has bound to a key.

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
)

// callerVariable names the pane that a script's key was pressed in.
const callerVariable = "MYTTY_CALLER_ID"

func (v *Viewer) runScript(from *slot, script *view.Script) error {
	if script == nil || strings.TrimSpace(script.Run) == "" {
		return ctl.InvalidRequest.Errorf("the command has nothing to run")
	}
	w, call := v.w, v.call
	call.Directory = from.directory()
	start := ctl.Start{Command: script.Run, Env: []string{callerVariable + "=" + from.id}}
	id := names.NewID()
	if script.Open == view.InBackground {
		id = from.id
	}
	o, err := w.prepare(call, id, start)
	if err != nil {
		return err
	}
	o.label = script.Title
	o.project = w.callerProject(call)
	o.showFor = v
	label := cmp.Or(script.Title, names.Shorten(script.Run))
	switch script.Open {
	case view.InBackground:
		return v.runInBackground(o.plan.Only(script.Run).Program, label)
	case view.InPopup:
		o.plan = o.plan.Only(script.Run)
		o.label = label
		o.anchor = from
		o.isPopup = true
	case view.InSplit:
		o.anchor = from
	case view.InTab:
	}
	_, err = w.openAndReply(o, ctl.SpawnFailed)
	return err
}

// runInBackground starts a program that has no pane, and tells the person only if it fails.
// Its errors go to a file, since a pipe would end it along with this server.
func (v *Viewer) runInBackground(program pane.Program, label string) error {
	errorsFile, err := os.CreateTemp("", "mytty-command")
	if err != nil {
		return ctl.SpawnFailed.Errorf("%s: %v", label, err)
	}
	os.Remove(errorsFile.Name())
	cmd := exec.Command(program.Argv[0], program.Argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = program.Dir, program.Env, errorsFile
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		errorsFile.Close()
		return ctl.SpawnFailed.Errorf("%s: %v", label, err)
	}
	v.w.guard.Go("a key's command", func() {
		defer errorsFile.Close()
		err := cmd.Wait()
		if err != nil {
			v.client.Complain(describeFailure(label, cmd.ProcessState.String(), tailOf(errorsFile)))
		}
	})
	return nil
}

// reportPopup keeps a failure from vanishing with its popup. Giving up with Escape or Ctrl-C is none. The lock is held.
func (w *Workspace) reportPopup(s *slot, exit pane.Exit, screen string) {
	const interrupted = 128 + int(syscall.SIGINT)
	if exit.Code != interrupted {
		w.viewers.NotifyDriver(view.Notice{Kind: view.Problem, Text: describeFailure(s.title(), exit.String(), screen)})
	}
}

func tailOf(file *os.File) string {
	tail := make([]byte, 1024)
	size, _ := file.Seek(0, io.SeekEnd)
	n, _ := file.ReadAt(tail, max(size-int64(len(tail)), 0))
	return string(tail[:n])
}

// describeFailure adds the last line of a command's output, which is where it says why.
func describeFailure(label, how, output string) string {
	output = strings.TrimSpace(output)
	lastLine := names.Shorten(output[strings.LastIndexByte(output, '\n')+1:])
	return strings.TrimSuffix(label+": "+how+": "+lastLine, ": ")
}

// hasInFront reports whether one of these programs is in the job that has the pane's terminal, as vim is under `git commit`.
func (s *slot) hasInFront(programs []string) bool {
	return slices.ContainsFunc(s.pane.Foreground(), func(p pane.Process) bool {
		name, _, _ := strings.Cut(commandName(p.Argv), ".") // Debian has vim.basic
		return slices.Contains(programs, name) || slices.Contains(programs, commandName(p.Argv))
	})
}
