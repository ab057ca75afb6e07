package vt

// What a program leaves behind when it is killed or stopped, and how the next is spared it.

import (
	"slices"
	"strconv"
	"strings"
)

// shellModes is how a terminal stood when its shell started a command.
type shellModes struct {
	input                      InputModes
	schemeReports, sizeReports bool
	keyboard                   []int
	shape                      int
	alternate                  bool
}

// followShell takes the fields of a mark. Only our own scripts' count, since some full-screen programs send marks too.
func (t *Terminal) followShell(fields []string) {
	if !slices.ContainsFunc(fields, func(field string) bool { return strings.HasPrefix(field, "mytty=") }) {
		return
	}
	// A command that succeeded, such as tput or printf, meant what it did.
	status, _ := strconv.Atoi(fields[min(1, len(fields)-1)])
	switch fields[0] {
	case "C":
		t.noteCommandStart()
	case "E":
		t.progress = Progress{}
		if status != 0 {
			t.mendInput()
		}
	case "D":
		if status != 0 {
			t.mendScreen(status)
		}
	}
}

func (t *Terminal) noteCommandStart() {
	t.shellModes = &shellModes{
		input: t.modes.InputModes, schemeReports: t.modes.schemeReports, sizeReports: t.modes.sizeReports,
		keyboard: slices.Clone(t.screen.keyboard), shape: t.shape, alternate: t.OnAlternate(),
	}
}

// mendInput gives the shell back the input modes that it had. It comes before the shell's hooks, which may set others.
func (t *Terminal) mendInput() {
	had := t.shellModes
	if had == nil {
		return
	}
	t.modes.InputModes = had.input
	t.modes.schemeReports, t.modes.sizeReports = had.schemeReports, had.sizeReports
	t.primary.keyboard = nil
	t.screen.keyboard = slices.Clone(had.keyboard)
}

// mendScreen puts the prompt below whatever a command that failed was drawing.
func (t *Terminal) mendScreen(status int) {
	had := t.shellModes
	if had == nil {
		return
	}
	t.EndFrame()
	t.modes.cursorVisible = true
	// These are the stop signals of Linux and macOS. Such a job may come back, to the screen as it left it.
	if within(status, 128+17, 128+22) {
		return
	}
	wasDrawing := t.OnAlternate() && !had.alternate || t.margins != (margins{0, t.rows - 1, 0, t.cols - 1})
	if !had.alternate {
		t.keepAlternate()
	}
	t.resetDrawing()
	t.shape = had.shape
	if wasDrawing {
		t.goBelowText()
	}
}

// keepAlternate makes the alternate screen, if it is shown, the primary one. That goes to history.
func (t *Terminal) keepAlternate() {
	if t.OnAlternate() {
		t.saveScreenToHistory(t.primary)
		t.primary = t.screen
	}
}

// goBelowText puts the cursor at the start of the first row after all text.
func (t *Terminal) goBelowText() {
	t.cur.y = max(t.cur.y, t.screen.usedRows()-1)
	if t.cur.x > 0 || t.screen.rows[t.cur.y].length() > 0 {
		t.cur.x, t.cur.pendingWrap = 0, false
		t.index()
	}
}

// Release undoes the modes of a program that has ended, so that another can
// follow it. Whatever was showing stays, even on the alternate screen.
func (t *Terminal) Release() {
	t.parser = parser{}
	t.EndFrame()
	t.keepAlternate()
	t.screen.keyboard, t.directory = nil, ""
	t.forgetProgram()
	t.goBelowText()
}

// Intrusive reports whether the modes would garble the input of a program that had not asked for them.
func (m InputModes) Intrusive() bool {
	return m.Kitty != 0 || m.ModifyOtherKeys != 0 || m.Mouse != 0 || m.FocusEvents
}

// ModeRequests grows whenever a program sets or resets a mode that Intrusive looks at.
func (t *Terminal) ModeRequests() int { return t.modeRequests }

// SetInputModes is for an owner that sees the terminal pass to another program. Reports of size and colours end.
func (t *Terminal) SetInputModes(m InputModes) {
	t.primary.keyboard, t.screen.keyboard = nil, nil
	if m.Kitty != 0 {
		t.screen.keyboard = []int{m.Kitty}
	}
	m.Kitty, m.LineMode, m.AlternateScroll = 0, false, t.modes.AlternateScroll
	t.modes.InputModes = m
	t.modes.schemeReports, t.modes.sizeReports = false, false
}
