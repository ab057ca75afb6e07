package vt

import "testing"

func TestMouseReports(t *testing.T) {
	var (
		press   = Mouse{Col: 1, Row: 2}
		release = Mouse{Button: RightButton, Action: Release, Col: 1, Row: 2}
		drag    = Mouse{Action: Repeat, Col: 1, Row: 2}
		hover   = Mouse{Button: NoButton, Action: Repeat, Col: 1, Row: 2}
		chord   = Mouse{Button: MiddleButton, Mods: Shift | Alt | Ctrl | Super}
		wheel   = Mouse{Button: WheelDown}
	)
	for _, c := range []struct {
		name, modes string
		event       Mouse
		want        string
	}{
		{"nothing unless asked", "1006", press, ""},
		{"X10 reports a press", "9", press, "\x1b[M \"#"},
		{"X10 has no modifiers", "9", chord, "\x1b[M!!!"},
		{"X10 has no release", "9", release, ""},
		{"X10 has no wheel", "9", wheel, ""},
		{"a press", "1000", press, "\x1b[M \"#"},
		{"a release names no button", "1000", release, "\x1b[M#\"#"},
		{"modifiers", "1000", chord, "\x1b[M=!!"},
		{"the wheel", "1000", wheel, "\x1b[Ma!!"},
		{"the wheel is never released", "1000;1006", Mouse{Button: WheelUp, Action: Release}, ""},
		{"clicks leave out drags", "1000", drag, ""},
		{"a drag", "1002", drag, "\x1b[M@\"#"},
		{"drags leave out hovering", "1002", hover, ""},
		{"hovering", "1003", hover, "\x1b[MC\"#"},
		{"the last column a byte can name", "1000", Mouse{Col: 222}, "\x1b[M \xff!"},
		{"a column past that", "1000", Mouse{Col: 223}, ""},
		{"a drag out of the pane stops at its edge", "1002;1006", Mouse{Action: Repeat, Col: -30, Row: -1}, "\x1b[<32;1;1M"},
		{"no such button", "1000", Mouse{Button: -20}, ""},
		{"UTF-8", "1000;1005", Mouse{Col: 223}, "\x1b[M \u0100!"},
		{"past what UTF-8 can name", "1000;1005", Mouse{Col: 2015}, ""},
		{"SGR press", "1000;1006", Mouse{Col: 499, Row: 299}, "\x1b[<0;500;300M"},
		{"SGR release names its button", "1000;1006", release, "\x1b[<2;2;3m"},
		{"SGR hovering", "1003;1006", hover, "\x1b[<35;2;3M"},
		{"SGR back button", "1000;1006", Mouse{Button: 128}, "\x1b[<128;1;1M"},
		{"urxvt", "1000;1015", release, "\x1b[35;2;3M"},
		{"pixels name the middle of the cell", "1000;1016", press, "\x1b[<0;15;50M"},
		{"the wheel is nothing on the primary screen", "1007", wheel, ""},
		{"the wheel is arrows on the alternate screen", "1049", wheel, "\x1b[B"},
		{"in the program's cursor mode", "1049;1", Mouse{Button: WheelUp}, "\x1bOA"},
		{"unless the mouse is tracked", "1049;1000;1006", wheel, "\x1b[<65;1;1M"},
	} {
		t.Run(c.name, func(t *testing.T) {
			equal(t, string(modesAfter("\x1b[?"+c.modes+"h").AppendMouse(nil, c.event, DefaultHost())), c.want)
		})
	}
}
