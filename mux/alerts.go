package mux

// The command that tells a person who is away. Package alert says when it runs.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/mytty-go/mytty/mux/internal/alert"
	"github.com/mytty-go/mytty/mux/internal/kept"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/view"
)

const (
	alertLimit = 10 * time.Second
	// rejoinTime is what attached people are given to find a new server, before they count as away.
	rejoinTime = 2 * time.Second
	killTime   = time.Second
)

func (w *Workspace) newAlerter(records kept.Records) *alert.Alerter {
	return alert.New(alert.Options{
		Events: w.events, Describe: w.describeWithProject, LastTyped: w.viewers.LastTyped, Run: w.runAlert, Keep: w.keep,
		Settings: func() ([]string, time.Duration) {
			settings := w.launcher.Settings().Notifications
			return settings.Command.Argv, time.Duration(settings.Away.N) * time.Second
		},
	}, records)
}

// startAlerts returns a function that stops them, and ends a command that is running.
func (w *Workspace) startAlerts(isTakeOver bool) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	w.guard.Go("collecting alerts", func() { w.alerts.Collect(ctx) })
	w.guard.Go("delivering alerts", func() {
		defer close(ended)
		if isTakeOver {
			select {
			case <-time.After(rejoinTime):
			case <-ctx.Done():
			}
		}
		w.alerts.Deliver(ctx)
	})
	return func() {
		cancel()
		select {
		case <-ended:
		case <-time.After(killTime): // it is stuck reading the config, and will start nothing now
		}
	}
}

func (w *Workspace) describeWithProject(id string) (p view.Pane, project string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.slots[id] == nil {
		return p, ""
	}
	return w.describe(id), w.tabs.TabOf(id).Project().Name()
}

func (w *Workspace) runAlert(ctx context.Context, command []string, a alert.Alert) error {
	input, err := json.Marshal(a)
	if err != nil {
		return err
	}
	errorsFile, err := os.CreateTemp("", "mytty-command")
	if err != nil {
		return err
	}
	defer errorsFile.Close()
	os.Remove(errorsFile.Name())

	limited, cancel := context.WithTimeout(ctx, alertLimit)
	defer cancel()
	cmd := exec.CommandContext(limited, command[0], command[1:]...)
	cmd.Dir, _ = os.UserHomeDir()
	cmd.Env = launch.With(w.opts.Env, "MYTTY_CONTROL_SOCKET="+w.opts.Socket)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(append(input, '\n')), errorsFile
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = killTime
	err = cmd.Run()
	if err == nil || ctx.Err() != nil {
		return nil
	}
	how := err.Error()
	if limited.Err() != nil {
		how = "killed after " + alertLimit.String()
	}
	w.opts.Log.Warn("the notification command failed", "program", command[0], "how", how)
	return errors.New(describeFailure(command[0], how, tailOf(errorsFile)))
}
