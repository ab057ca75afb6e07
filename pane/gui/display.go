// Package gui finds and closes the X11 windows that programs open.
//
// A nil *Display stands for no display: it has no windows, so that callers
// need no second path for a headless machine.
package gui

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"runtime/debug"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// patience is how long the X server gets to answer.
const patience = time.Second

var (
	errNoDisplay = errors.New("no display")
	errNoAnswer  = errors.New("the display does not answer")
	errNoWindow  = errors.New("no such window")
)

// Display is one connection to an X server. It is safe for concurrent use.
type Display struct {
	socket    net.Conn
	conn      *xgb.Conn
	roots     []xproto.Window // one per screen
	atoms     map[string]xproto.Atom
	knowsPIDs bool // the server's process ids are ours

	turn    chan struct{} // held while a question is with the server
	changed chan struct{}
	gone    chan struct{} // closed when the connection has ended
}

// Open connects to the display that env names with DISPLAY, XAUTHORITY and
// HOME. It returns nil if there is none, or if it refuses or does not answer
// within about a second.
func Open(env []string) *Display {
	xgb.Logger.SetOutput(io.Discard)
	socket, conn, err := connect(env, time.Now().Add(patience))
	if err != nil {
		return nil
	}
	d := &Display{
		socket:  socket,
		conn:    conn,
		turn:    make(chan struct{}, 1),
		changed: make(chan struct{}, 1),
		gone:    make(chan struct{}),
	}
	go d.watch()
	if d.prepare() != nil || socket.SetDeadline(time.Time{}) != nil {
		d.Close()
		return nil
	}
	return d
}

// prepare subscribes to every screen and learns what later questions need.
func (d *Display) prepare() error {
	setup := xproto.Setup(d.conn)
	for _, screen := range setup.Roots {
		d.roots = append(d.roots, screen.Root)
		xproto.ChangeWindowAttributes(d.conn, screen.Root, xproto.CwEventMask, []uint32{xproto.EventMaskSubstructureNotify})
	}
	d.knowsPIDs = d.sharesPIDs(setup.ResourceIdBase)
	return d.internAtoms()
}

// watch passes on the server's events until the connection ends.
func (d *Display) watch() {
	defer contain()
	defer close(d.gone)
	for {
		event, err := d.conn.WaitForEvent()
		switch event.(type) {
		case xproto.MapNotifyEvent, xproto.ReparentNotifyEvent: // a manager may map a frame before filling it
			d.signal()
		case nil:
			if err == nil {
				return
			}
		}
	}
}

// contain, deferred, makes a panic over an odd reply cost only that answer.
func contain() {
	if value := recover(); value != nil {
		slog.Error("survived a bug", "in", "talking to the display", "panic", value, "stack", string(debug.Stack()))
	}
}

func (d *Display) signal() {
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// Changed is signalled when a window is mapped, and may be at other times.
// Signals merge until one is taken. The channel is never closed.
func (d *Display) Changed() <-chan struct{} {
	if d == nil {
		return nil
	}
	return d.changed
}

// Close ends the connection, and with it any call in progress.
func (d *Display) Close() {
	if d != nil {
		d.socket.Close() // xgb's own Close waits for the server
		<-d.gone
	}
}

// ask runs question, but waits only so long for it. The connection is kept
// when time runs out, since a window manager holds up every other client while
// a person places a window. Questions take turns so that at most one is stuck.
func ask[T any](d *Display, question func() T) (answer T, ok bool) {
	timeout := time.After(patience)
	select {
	case d.turn <- struct{}{}:
	case <-timeout:
		return answer, false
	}
	answers, abandoned := make(chan T), make(chan struct{})
	go func() {
		defer contain()
		defer func() { <-d.turn }()
		select {
		case answers <- question():
		case <-abandoned:
			d.signal() // the caller was told of no windows, and should look again
		}
	}()
	select {
	case answer = <-answers:
		return answer, true
	case <-timeout:
		close(abandoned)
		return answer, false
	}
}
