package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// hangOn makes a file a FIFO, which stands in for a hung disk, and starts a command that reads it.
// It returns once the server is stuck there. Release lets the read end, and gives the command's result.
func hangOn(r *rig.Rig, path string, args ...string) (release func() rig.Result) {
	r.T.Helper()
	rig.Must(r.T, os.MkdirAll(filepath.Dir(path), 0o700))
	rig.Must(r.T, syscall.Mkfifo(path, 0o600))
	result := make(chan rig.Result, 1)
	go func() { result <- r.Run("mytty-ctl", args...) }()
	var writer *os.File
	check.Eventually(r.T, func() (err error) {
		writer, err = os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0) // which fails until there is a reader
		return err
	})
	return func() rig.Result {
		rig.Must(r.T, os.Remove(path))
		rig.Must(r.T, writer.Close())
		return <-result
	}
}

func TestAHungFileHoldsUpOnlyTheCallThatReadsIt(t *testing.T) {
	t.Parallel()
	for file, command := range map[string]string{
		".config/mytty/config.toml":      "new-tab",
		".config/mytty/agents/mine.toml": "integration list",
		// An agent that a person starts has its global hooks looked up.
		".gemini/settings.json": "send a MYTTY_AGENT=gemini cat --enter",
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			r.Open("--name", "a")
			splitPane(r, "a", "right", "--name", "b", "--", "cat")
			release := hangOn(r, filepath.Join(r.Home, file), strings.Fields(command)...)

			runMytty(r, "server", "status")
			r.Ctl("send", "b", "still here", "--enter")
			r.Wait("b", "--text", `here\nstill here`)
			r.Ctl("swap", "a", "b")
			check.Equal(t, arrangement(r), "b99x50 a99x50*")
			r.Ctl("close-pane", "b")
			r.AwaitSaved(`"layout":{"pane"`)
			check.Equal(t, release().Code, 0)
		})
	}
}

func TestServerStopsWhileACallHangs(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Open()
	release := hangOn(r, filepath.Join(r.Home, ".config/mytty/config.toml"), "new-tab")
	runMytty(r, "server", "stop")
	check.Match(t, release().Stderr, "server-not-running")
}

func TestSendsToAStalledProgramFailTogether(t *testing.T) {
	t.Parallel()
	for name, setup := range map[string]string{
		"a program": "",
		"an agent":  `printf '\033[?2004h\033]7501;state=idle:app=mine\007'; `,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			pane := r.Open("--", "sh", "-c", "stty raw -echo; "+setup+"echo ready; exec sleep 600")
			r.Wait(pane, "--text", "ready")
			began := time.Now()
			var senders sync.WaitGroup
			for range 12 {
				senders.Go(func() {
					err := r.Client().Send(t.Context(), ctl.SendRequest{PaneID: pane, Text: strings.Repeat("x", 200_000), PressEnter: true})
					if !errors.Is(err, ctl.InputNotDelivered) {
						t.Errorf("got %v", err)
					}
				})
			}
			senders.Wait()
			// One after another they would take 36 s.
			if took := time.Since(began); took > 18*time.Second {
				t.Errorf("they took %v", took)
			}
		})
	}
}
