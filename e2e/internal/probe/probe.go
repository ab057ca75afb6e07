// Package probe opens panes whose program keeps every byte of its input, and prints what a test tells it to.
package probe

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// Probe is a pane in raw mode.
type Probe struct {
	ID      string
	r       *rig.Rig
	input   string
	output  *os.File
	taken   int
	printed int64
}

// Open runs a command that opens a pane, such as "new-tab", and has the pane print setup.
func Open(r *rig.Rig, setup string, command ...string) *Probe {
	r.T.Helper()
	dir, err := os.MkdirTemp(r.Dir, "probe")
	rig.Must(r.T, err)
	p, fifo := &Probe{r: r, input: filepath.Join(dir, "in")}, filepath.Join(dir, "out")
	rig.Must(r.T, os.WriteFile(p.input, nil, 0o600))
	rig.Must(r.T, syscall.Mkfifo(fifo, 0o600))
	p.output, err = os.OpenFile(fifo, os.O_RDWR, 0)
	rig.Must(r.T, err)
	r.T.Cleanup(func() { p.output.Close() })
	p.ID = rig.Reply[ctl.NewPane](r, slices.Concat(command,
		[]string{"--", "sh", "-c", `stty raw -echo; cat "$0" & exec cat >> "$1"`, fifo, p.input})...).PaneID
	p.Print(setup)
	return p
}

// Print returns once the pane's terminal has read text.
func (p *Probe) Print(text string) {
	p.r.T.Helper()
	p.Write(text + "\x00") // which draws nothing, and shows that even an empty text got through
	check.Eventually(p.r.T, func() error {
		now, err := p.r.Client().Stream(p.r.T.Context(), ctl.StreamRequest{PaneID: p.ID})
		if err != nil {
			return err
		}
		now.Close()
		return check.Same(now.Offset, p.printed)
	})
}

// Write is Print without the wait.
func (p *Probe) Write(text string) {
	p.r.T.Helper()
	n, err := p.output.WriteString(text)
	rig.Must(p.r.T, err)
	p.printed += int64(n)
}

// Expect waits until the input since the last call is exactly want.
func (p *Probe) Expect(want string) {
	p.r.T.Helper()
	var got string
	check.Eventually(p.r.T, func() error {
		all, err := os.ReadFile(p.input)
		if got = string(all[min(p.taken, len(all)):]); err != nil || len(got) >= len(want) {
			return err
		}
		return check.Same(got, want)
	})
	check.Equal(p.r.T, got, want)
	p.taken += len(got)
}

// ExpectNothing shows that no input came since the last call, by sending some after it.
func (p *Probe) ExpectNothing() {
	p.r.T.Helper()
	p.r.Ctl("send", p.ID, ".")
	p.Expect(".")
}
