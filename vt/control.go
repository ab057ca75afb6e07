package vt

const (
	shiftOut   = 0x0e
	shiftIn    = 0x0f
	cancel     = 0x18
	substitute = 0x1a
)

// control acts on a C0 control, which may also arrive inside a sequence.
func (t *Terminal) control(b byte) {
	switch b {
	case '\r':
		t.carriageReturn()
	case '\n', '\v', '\f':
		t.index()
		if t.modes.Newline {
			t.carriageReturn()
		}
	case esc:
		t.parser.state = inEscape
		t.parser.reset()
	case '\t':
		t.tab()
	case '\b':
		t.moveLeft(1)
	case '\a':
		t.emit(Event{Kind: Bell})
	case shiftOut:
		t.cur.charset = 1
	case shiftIn:
		t.cur.charset = 0
	case cancel, substitute:
		t.parser.state = inGround
	}
}

func (t *Terminal) dispatchEscape(intermediate, final byte) {
	switch intermediate {
	case 0:
		t.dispatchPlainEscape(final)
	case '(', ')', '*', '+':
		t.cur.charsets[intermediate-'('] = charsetNamed(final)
	case '#':
		if final == '8' {
			t.alignmentPattern()
		}
	}
}

func (t *Terminal) dispatchPlainEscape(final byte) {
	switch final {
	case '6': // DECBI
		t.backIndex()
	case '9': // DECFI
		t.forwardIndex()
	case 'l': // memory lock
		if t.cur.y < t.margins.bottom {
			t.margins.top = t.cur.y
		}
	case 'm': // memory unlock
		t.margins.top = 0
	case '7': // DECSC
		t.screen.saved = t.cur
	case '8': // DECRC
		t.restoreCursor()
	case '=', '>': // DECKPAM, DECKPNM
		t.modes.AppKeypad = final == '='
	case 'D': // IND
		t.index()
	case 'E': // NEL
		t.index()
		t.carriageReturn()
	case 'H': // HTS
		t.tabStops[t.cur.x] = true
	case 'M': // RI
		t.reverseIndex()
	case 'N', 'O': // SS2, SS3
		t.cur.singleShift = 2 + final - 'N'
	case 'n', 'o': // LS2, LS3
		t.cur.charset = 2 + final - 'n'
	case 'Z': // DECID
		t.reply(primaryAttributes)
	case 'c': // RIS
		if t.transcript != nil {
			t.saveScreenToHistory(t.primary)
		}
		t.hardReset()
	}
}
