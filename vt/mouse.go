package vt

import (
	"fmt"
	"unicode/utf8"
)

// Button is a mouse button, numbered as on the wire.
type Button int

// The buttons.
const (
	LeftButton Button = iota
	MiddleButton
	RightButton
	NoButton

	WheelUp   Button = 64
	WheelDown Button = 65

	lastButton Button = 131 // button 11

	mouseModBits   = 28
	mouseMotionBit = 32
)

// Mouse is one mouse event. Col and Row count from 0; Repeat means motion.
type Mouse struct {
	Button Button `json:"button"`
	Action Action `json:"action"`
	Mods   Mods   `json:"mods,omitempty"`
	Col    int    `json:"col"`
	Row    int    `json:"row"`
}

// IsWheel reports whether the event scrolls, in any direction.
func (e Mouse) IsWheel() bool { return e.Button&0xc0 == WheelUp }

func (m InputModes) wants(e Mouse) bool {
	switch {
	case m.Mouse == 0, e.IsWheel() && e.Action != Press, e.Button < 0, e.Button > lastButton:
		return false
	case m.Mouse == MouseX10:
		return e.Action == Press && e.Button < NoButton
	case e.Action == Repeat:
		return m.Mouse == MouseMotion || m.Mouse == MouseDrags && e.Button != NoButton
	}
	return true
}

// AppendMouse appends the report for e, if the program asked for such events
// and its encoding can name the position. The host gives the size of a cell.
func (m InputModes) AppendMouse(b []byte, e Mouse, host Host) []byte {
	if m.Mouse == 0 && m.AlternateScroll && e.Action == Press && (e.Button == WheelUp || e.Button == WheelDown) {
		return m.AppendKey(b, Key{Code: KeyUp + rune(e.Button-WheelUp)})
	}
	if !m.wants(e) {
		return b
	}
	e.Col, e.Row = max(e.Col, 0), max(e.Row, 0) // a drag may leave the pane
	code, x, y := int(e.Button), e.Col+1, e.Row+1
	if m.Mouse != MouseX10 {
		code |= int(e.Mods) << 2 & mouseModBits
	}
	if e.Action == Repeat {
		code |= mouseMotionBit
	}
	if m.MouseFormat == mousePixels {
		x, y = e.Col*host.CellWidth+host.CellWidth/2, e.Row*host.CellHeight+host.CellHeight/2
	}
	if m.MouseFormat == mouseSGR || m.MouseFormat == mousePixels {
		final := 'M'
		if e.Action == Release {
			final = 'm'
		}
		return fmt.Appendf(b, "\x1b[<%d;%d;%d%c", code, x, y, final)
	}
	if e.Action == Release {
		code = code&mouseModBits | int(NoButton)
	}
	switch {
	case m.MouseFormat == mouseURXVT:
		return fmt.Appendf(b, "\x1b[%d;%d;%dM", code+32, x, y)
	case m.MouseFormat == mouseUTF8 && max(x, y)+32 <= 0x7ff:
		b = append(b, "\x1b[M"...)
		for _, n := range [...]int{code, x, y} {
			b = utf8.AppendRune(b, rune(n+32))
		}
	case max(x, y)+32 <= 0xff:
		b = append(b, esc, '[', 'M', byte(code+32), byte(x+32), byte(y+32))
	}
	return b
}

// decodeMouse reads a report's button code and position, which counts from 1.
func decodeMouse(code, x, y int, released bool) Mouse {
	e := Mouse{
		Button: Button(code &^ (mouseModBits | mouseMotionBit)),
		Mods:   Mods(code & mouseModBits >> 2),
		Col:    x - 1, Row: y - 1,
	}
	if code&mouseMotionBit != 0 {
		e.Action = Repeat
	} else if released || e.Button == NoButton {
		e.Action = Release
	}
	return e
}
