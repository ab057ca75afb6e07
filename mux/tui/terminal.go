package tui

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/mytty-go/mytty/vt"
)

// terminal is the real terminal, and the modes that we have put it in.
//
// It is asked for the richest input that it has (kitty keys, modifyOtherKeys,
// pastes, focus), and the server encodes each key again for the pane's program.
type terminal struct {
	in, out *os.File
	saved   *term.State
	modes   outerModes
}

// outerModes are those that follow the focused pane.
type outerModes struct {
	kitty, mouse, shape int
	keypad              bool
}

const (
	baseKitty = vt.KittyDisambiguate | vt.KittyAlternates

	// Without autowrap, a terminal that draws an emoji wider than we do cannot scroll.
	enterModes = "\x1b[22;0t\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b[?2031h\x1b[>4;2m\x1b[>5u"
	leaveModes = "\x1b[<u\x1b[>4m\x1b[?2031l\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l\x1b[23;0t"
)

func openTerminal(in, out *os.File) (*terminal, error) {
	if !term.IsTerminal(int(in.Fd())) || !term.IsTerminal(int(out.Fd())) {
		return nil, errors.New("attaching needs a terminal; scripts use `mytty server start` and mytty-ctl")
	}
	return &terminal{in: in, out: out, modes: outerModes{kitty: baseKitty}}, nil
}

func (t *terminal) size() (cols, rows int) {
	cols, rows, err := term.GetSize(int(t.out.Fd()))
	if err != nil || cols < 1 || rows < 1 {
		return 80, 24 // a serial line, or a PTY that nobody sized
	}
	return cols, rows
}

// write has no error to return: a terminal that is gone ends the reader.
func (t *terminal) write(b []byte) { _, _ = t.out.Write(b) }

func (t *terminal) enter() (err error) {
	if t.saved, err = term.MakeRaw(int(t.in.Fd())); err == nil {
		t.write([]byte(enterModes + hostQueries()))
	}
	return err
}

// resume undoes what a shell does to the line settings of a job that stops.
func (t *terminal) resume() { _, _ = term.MakeRaw(int(t.in.Fd())) }

func (t *terminal) restore() {
	t.write(append(t.appendModes(nil, outerModes{kitty: baseKitty}), leaveModes...))
	_ = term.Restore(int(t.in.Fd()), t.saved)
}

// hostQueries asks for colours and the cell size. Every terminal answers the last, DA1.
func hostQueries() string {
	var b strings.Builder
	if os.Getenv("TERM") != "linux" { // the console would print these
		b.WriteString("\x1b]10;?\x1b\\\x1b]11;?\x1b\\")
		for i := range 16 {
			fmt.Fprintf(&b, "\x1b]4;%d;?\x1b\\", i)
		}
	}
	return b.String() + "\x1b[16t\x1b[c"
}

// appendModes appends what takes the terminal to the wanted modes.
func (t *terminal) appendModes(b []byte, want outerModes) []byte {
	now := t.modes
	t.modes = want
	if want.kitty != now.kitty {
		b = fmt.Appendf(b, "\x1b[=%d;1u", want.kitty)
	}
	if want.mouse != now.mouse && now.mouse != 0 {
		b = fmt.Appendf(b, "\x1b[?%dl\x1b[?1006l", now.mouse)
	}
	if want.mouse != now.mouse && want.mouse != 0 {
		b = fmt.Appendf(b, "\x1b[?%dh\x1b[?1006h", want.mouse)
	}
	if want.shape != now.shape {
		b = fmt.Appendf(b, "\x1b[%d q", want.shape)
	}
	if want.keypad && !now.keypad {
		b = append(b, "\x1b="...)
	} else if !want.keypad && now.keypad {
		b = append(b, "\x1b>"...)
	}
	return b
}
