// Package tui shows a workspace in a terminal. It is a client like any other.
//
// Bubble Tea runs the model and Lip Gloss draws the chrome, but input and
// output are our own: a reader (input.go) passes typing straight to the
// server, and a painter (paint.go) writes only the cells that changed.
package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// leave ends the TUI, with a word for the person or with an error.
type leave struct {
	goodbye string
	err     error
}

// resized asks for everything to be drawn again, as does going on after a stop.
type resized struct{ continued bool }

// Options says how to attach.
type Options struct {
	// ReadOnly sends no input and sets no size.
	ReadOnly bool
	// Mirror follows the client that was used last.
	Mirror bool
	// Pane is where to start, if not where that client is.
	Pane string
}

// Run is Attach with no other option than readOnly.
func Run(ctx context.Context, client *ctl.Client, in, out *os.File, readOnly bool) (goodbye string, err error) {
	return Attach(ctx, client, in, out, Options{ReadOnly: readOnly})
}

// Attach shows the workspace until the person detaches or nothing is left to
// show, and returns which it was. The terminal is restored on every way out.
func Attach(ctx context.Context, client *ctl.Client, in, out *os.File, opts Options) (goodbye string, err error) {
	term, err := openTerminal(in, out)
	if err != nil {
		return "", err
	}
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGCONT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT)
	defer signal.Stop(signals)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := &link{client: client}
	if client.Host != "" {
		var cleanUp func()
		server.client, client, cleanUp = shareLogin(client)
		defer cleanUp()
	}
	m := newModel(ctx, withSSHArgs(client, unattended...), server, term, opts.ReadOnly)
	server.attach = view.Attach{Format: view.Format, Size: m.area, Env: client.Caller.Env, ReadOnly: opts.ReadOnly, Mirror: opts.Mirror, Pane: opts.Pane}
	if client.Host == "" {
		if _, err := client.ServerStatus(ctx); errors.Is(err, ctl.ServerNotResponding) {
			return "", err
		}
	}
	// The terminal has not been touched yet, so ssh can ask for a password.
	conn, first, err := server.open(ctx, false)
	server.swap(conn)
	defer server.swap(nil)
	if err != nil || first.Goodbye != "" {
		return first.Goodbye, err
	}
	server.client = withSSHArgs(server.client, unattended...)
	if err := term.enter(); err != nil {
		return "", err
	}
	defer term.restore()

	program := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithoutRenderer(),
		tea.WithoutSignalHandler(), tea.WithoutCatchPanics(), tea.WithColorProfile(colorprofile.TrueColor))
	feed := func(source func() leave) {
		defer func() {
			if p := recover(); p != nil {
				program.Send(leave{err: fmt.Errorf("panic: %v\n%s", p, debug.Stack())})
			}
		}()
		program.Send(source())
	}
	go feed(func() leave { return server.receive(ctx, first, program.Send) })
	go feed(func() leave { return watchSignals(signals, program.Send) })
	go feed((&reader{in: in, server: server, deliver: program.Send, shared: &m.shared, kind: term.kind}).run)
	if _, err := program.Run(); err != nil {
		return "", err
	}
	return m.left.goodbye, m.left.err
}

func watchSignals(signals <-chan os.Signal, deliver func(tea.Msg)) leave {
	for {
		s := <-signals
		if s != syscall.SIGWINCH && s != syscall.SIGCONT {
			return leave{goodbye: "detached: " + s.String()}
		}
		deliver(resized{s == syscall.SIGCONT})
	}
}
