package tui

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/mytty-go/mytty/mux/tui/internal/outer"
	"github.com/mytty-go/mytty/vt"
)

// terminal is the real terminal, and the modes that we have put it in.
//
// It is asked for the richest input that it has (kitty keys, modifyOtherKeys,
// pastes, focus), and the server encodes each key again for the pane's program.
type terminal struct {
	in, out   *os.File
	saved     *term.State
	modes     outerModes
	kind      outer.Terminal
	hasWindow bool // as its TERM says, so that what is left is what was entered
}

// outerModes are those that follow the focused pane.
type outerModes struct {
	kitty, mouse, shape int
	keypad, blinks      bool
	cursorColor         vt.Color
	progress            vt.Progress
}

const (
	baseKitty = vt.KittyDisambiguate | vt.KittyAlternates

	// Without autowrap, a terminal that draws an emoji wider than we do cannot scroll.
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
	leaveScreen = "\x1b[?2004l\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l"
	// A console would print parts of these. Each screen has its own kitty flags.
	enterWindow = "\x1b[22;0t\x1b[?1004h\x1b[?2031h\x1b[>4;2m\x1b[>5u"
	leaveWindow = "\x1b[<u\x1b[>4m\x1b[?2031l\x1b[?1004l\x1b[23;0t"
)

func openTerminal(in, out *os.File) (*terminal, error) {
	if !term.IsTerminal(int(in.Fd())) || !term.IsTerminal(int(out.Fd())) {
		return nil, errors.New("attaching needs a terminal; scripts use `mytty server start` and mytty-ctl")
	}
	t := &terminal{in: in, out: out, modes: outerModes{kitty: baseKitty}, kind: outer.FromEnv(os.Getenv)}
	t.hasWindow = t.kind.Has(outer.Window)
	if settings, err := unix.IoctlGetTermios(int(in.Fd()), getTermios); err == nil {
		t.kind.ErasesWithBS = settings.Cc[unix.VERASE] == '\b'
	}
	return t, nil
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
		t.write([]byte(enterScreen + t.ifWindow(enterWindow) + t.queries()))
	}
	return err
}

// resume undoes what a shell does to the line settings of a job that stops.
func (t *terminal) resume() { _, _ = term.MakeRaw(int(t.in.Fd())) }

func (t *terminal) restore() {
	b := t.appendModes(nil, outerModes{kitty: baseKitty})
	b = append(b, t.ifWindow(leaveWindow)...)
	if !t.kind.Has(outer.AlternateScreen) {
		b = append(b, "\x1b[m\x1b[H\x1b[2J"...)
	}
	t.write(append(b, leaveScreen...))
	_ = term.Restore(int(t.in.Fd()), t.saved)
}

func (t *terminal) ifWindow(sequences string) string {
	if !t.hasWindow {
		return ""
	}
	return sequences
}

// queries asks for colours, the cell size and the terminal's name. Every terminal answers the last, DA1.
func (t *terminal) queries() string {
	var b strings.Builder
	b.WriteString("\x1b]10;?\x1b\\\x1b]11;?\x1b\\")
	for i := range 16 {
		fmt.Fprintf(&b, "\x1b]4;%d;?\x1b\\", i)
	}
	return t.ifWindow(b.String()+outer.Queries+"\x1b[16t") + "\x1b[c"
}

// appendModes appends what takes the terminal to the wanted modes.
func (t *terminal) appendModes(b []byte, want outerModes) []byte {
	if !t.hasWindow {
		want = outerModes{kitty: baseKitty, mouse: want.mouse, keypad: want.keypad}
	}
	if !t.kind.Has(outer.Progress) {
		want.progress = vt.Progress{}
	}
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
	b = appendCursorLook(b, now, want)
	if want.progress != now.progress {
		b = fmt.Appendf(b, "\x1b]9;4;%d;%d\a", want.progress.State, want.progress.Percent)
	}
	if want.keypad && !now.keypad {
		b = append(b, "\x1b="...)
	} else if !want.keypad && now.keypad {
		b = append(b, "\x1b>"...)
	}
	return b
}

func appendCursorLook(b []byte, now, want outerModes) []byte {
	if now.blinks && !want.blinks {
		b = append(b, "\x1b[?12l"...)
	}
	// Shape 0 also brings back the person's own choice of blinking.
	if want.shape != now.shape || now.blinks && !want.blinks {
		b = fmt.Appendf(b, "\x1b[%d q", want.shape)
	}
	if want.blinks && !now.blinks {
		b = append(b, "\x1b[?12h"...)
	}
	switch red, green, blue, isSet := want.cursorColor.RGB(); {
	case want.cursorColor == now.cursorColor:
	case isSet:
		b = fmt.Appendf(b, "\x1b]12;#%02x%02x%02x\a", red, green, blue)
	default:
		b = append(b, "\x1b]112\a"...)
	}
	return b
}
