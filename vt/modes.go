package vt

// InputModes is what a program has asked for that decides how input is encoded.
type InputModes struct {
	AppCursor       bool `json:"appCursor,omitempty"`
	AppKeypad       bool `json:"appKeypad,omitempty"`
	Newline         bool `json:"newline,omitempty"`       // LNM: Return sends CR LF
	BackspaceIsBS   bool `json:"backspaceIsBS,omitempty"` // DECBKM
	BracketedPaste  bool `json:"bracketedPaste,omitempty"`
	FocusEvents     bool `json:"focusEvents,omitempty"`
	AlternateScroll bool `json:"alternateScroll,omitempty"` // the wheel sends arrow keys
	Mouse           int  `json:"mouse,omitempty"`           // the tracking mode's number
	MouseFormat     int  `json:"mouseFormat,omitempty"`     // the encoding mode's number
	Kitty           int  `json:"kitty,omitempty"`           // keyboard protocol flags
	ModifyOtherKeys int  `json:"modifyOtherKeys,omitempty"`
	// LineMode is the owner's to set: the kernel edits lines, and knows its keys only in their oldest form.
	LineMode bool `json:"-"`
}

// Private mode numbers that other files name.
const (
	MouseX10    = 9
	MouseClicks = 1000
	MouseDrags  = 1002
	MouseMotion = 1003

	mouseUTF8   = 1005
	mouseSGR    = 1006
	mouseURXVT  = 1015
	mousePixels = 1016

	maxKeyboardStack = 32
)

type modes struct {
	InputModes
	insert, autowrap, reverseWrap, sideMargins bool
	cursorVisible, cursorBlinks                bool
	synchronized, schemeReports, sizeReports   bool
	allowColumns, freeReverseWrap, exactExtent bool
	saved                                      map[int]bool // XTSAVE
}

func defaultModes() modes {
	return modes{InputModes: InputModes{AlternateScroll: true}, autowrap: true, cursorVisible: true}
}

// InputModes returns the modes in force.
func (t *Terminal) InputModes() InputModes {
	m := t.modes.InputModes
	m.AlternateScroll = m.AlternateScroll && t.OnAlternate()
	if stack := t.screen.keyboard; len(stack) > 0 {
		m.Kitty = stack[len(stack)-1]
	}
	return m
}

// flag returns the variable behind a mode that is simply on or off.
func (t *Terminal) flag(private bool, mode int) *bool {
	m := &t.modes
	if !private {
		mode = -mode
	}
	switch mode {
	case -4:
		return &m.insert
	case -20:
		return &m.Newline
	case 1:
		return &m.AppCursor
	case 6:
		return &t.cur.origin
	case 7:
		return &m.autowrap
	case 12:
		return &m.cursorBlinks
	case 25:
		return &m.cursorVisible
	case 40:
		return &m.allowColumns
	case 45:
		return &m.reverseWrap
	case 66:
		return &m.AppKeypad
	case 67:
		return &m.BackspaceIsBS
	case 69:
		return &m.sideMargins
	case 1004:
		return &m.FocusEvents
	case 1007:
		return &m.AlternateScroll
	case 1045:
		return &m.freeReverseWrap
	case 2004:
		return &m.BracketedPaste
	case 2026:
		return &m.synchronized
	case 2031:
		return &m.schemeReports
	case 2048:
		return &m.sizeReports
	}
	return nil
}

// mode returns whether a mode is set, and whether it is one that can be.
func (t *Terminal) mode(private bool, mode int) (set, known bool) {
	if flag := t.flag(private, mode); flag != nil {
		return *flag, true
	}
	switch mode {
	case 5:
		return t.ownColors().Reversed, private
	case MouseX10, MouseClicks, MouseDrags, MouseMotion:
		return t.modes.Mouse == mode, private
	case mouseUTF8, mouseSGR, mouseURXVT, mousePixels:
		return t.modes.MouseFormat == mode, private
	case 47, 1047, 1049:
		return t.OnAlternate(), private
	}
	return false, false
}

func (t *Terminal) setModes(p *params, on bool) {
	for i := range p.count {
		if p.prefix == '?' {
			t.setPrivateMode(p.get(i, 0), on)
		} else if flag := t.flag(false, p.get(i, 0)); flag != nil {
			*flag = on
		}
	}
}

func (t *Terminal) setPrivateMode(mode int, on bool) {
	if mode == 2026 {
		t.synchronize(on)
	}
	if flag := t.flag(true, mode); flag != nil {
		*flag = on
	}
	switch mode {
	case 3: // DECCOLM cannot resize a pane, but programs count on its clearing
		if t.modes.allowColumns {
			t.resetMargins()
			t.setPosition(0, 0)
			t.eraseInDisplay(0, false)
		}
	case 5:
		t.editColors(func(c *Colors) { c.Reversed = on })
	case 6:
		t.setPosition(0, 0)
	case 1004:
		t.modeRequests++
	case 69:
		if !on {
			t.margins.left, t.margins.right = 0, t.cols-1
			t.cur.clamp(t.cols, t.rows)
		}
	case MouseX10, MouseClicks, MouseDrags, MouseMotion:
		t.modeRequests++
		t.modes.Mouse = 0
		if on {
			t.modes.Mouse = mode
		}
	case mouseUTF8, mouseSGR, mouseURXVT, mousePixels:
		if on {
			t.modes.MouseFormat = mode
		} else if t.modes.MouseFormat == mode {
			t.modes.MouseFormat = 0
		}
	case 47, 1047:
		t.useAlternate(on)
	case 1048, 1049:
		if on {
			t.screen.saved = t.cur
		}
		if mode == 1049 {
			t.useAlternate(on)
		}
		if !on {
			t.restoreCursor()
		} else if mode == 1049 {
			t.eraseInDisplay(2, false)
		}
	case 2048:
		t.reportSize()
	}
}

// useAlternate switches screens. The alternate one exists only while shown.
func (t *Terminal) useAlternate(on bool) {
	t.glimpse()
	switch {
	case on == t.OnAlternate():
	case on:
		t.screen = newScreen(&t.tables, t.cols, t.rows)
		t.screen.saved = t.alternateSaved
	default:
		t.screen, t.alternateSaved = t.primary, t.screen.saved
	}
}

func (t *Terminal) saveOrRestoreModes(p *params, save bool) {
	if t.modes.saved == nil {
		t.modes.saved = map[int]bool{}
	}
	for i := range p.count {
		mode := p.get(i, 0)
		now, known := t.mode(true, mode)
		if was, saved := t.modes.saved[mode]; save && known {
			t.modes.saved[mode] = now
		} else if saved && was != now {
			t.setPrivateMode(mode, was)
		}
	}
}

// kittyKeyboard pushes, pops, sets or reports the flags. Each screen has its own stack.
func (t *Terminal) kittyKeyboard(p *params) {
	s, now, flags := t.screen, t.InputModes().Kitty, p.get(0, 0)&31
	if p.prefix == '?' {
		t.reply("\x1b[?%du", now)
		return
	}
	t.modeRequests++
	switch p.prefix {
	case '>':
		s.keyboard = append(s.keyboard[max(len(s.keyboard)+1-maxKeyboardStack, 0):], flags)
	case '<':
		s.keyboard = s.keyboard[:max(len(s.keyboard)-p.atLeast1(0), 0)]
	case '=':
		switch p.get(1, 1) {
		case 2:
			flags |= now
		case 3:
			flags = now &^ flags
		}
		s.keyboard = append(s.keyboard[:max(len(s.keyboard)-1, 0)], flags)
	}
}
