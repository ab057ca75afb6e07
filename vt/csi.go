package vt

// sequence identifies a CSI by its prefix, intermediate and final bytes.
type sequence struct{ prefix, intermediate, final byte }

func (t *Terminal) dispatchCSI(p *params, final byte) {
	switch {
	case p.prefix == 0 && (p.intermediate == '$' || p.intermediate == '\'') && final != 'p':
		t.dispatchAreaCSI(p, sequence{0, p.intermediate, final})
	case p.prefix != 0 || p.intermediate != 0:
		t.dispatchExtendedCSI(p, sequence{p.prefix, p.intermediate, final})
	case final == 'm':
		t.selectGraphicRendition(p)
	case p.colons == 0:
		t.dispatchPlainCSI(p, final)
	}
}

func (t *Terminal) dispatchPlainCSI(p *params, final byte) {
	n := p.atLeast1(0)
	if t.prompt.isRewrapped && t.takeOverRedraw(final) {
		return
	}
	switch final {
	case 'H', 'f': // CUP, HVP
		t.setPosition(p.atLeast1(1)-1, n-1)
	case 'A': // CUU
		t.moveVertically(-n)
	case 'B': // CUD
		t.moveVertically(n)
	case 'C': // CUF
		t.skipForward(n)
	case 'D': // CUB
		t.moveLeft(n)
	case 'E': // CNL
		t.moveVertically(n)
		t.carriageReturn()
	case 'F': // CPL
		t.moveVertically(-n)
		t.carriageReturn()
	case 'G', '`': // CHA, HPA
		_, y := t.position()
		t.setPosition(n-1, y)
	case 'd': // VPA
		x, _ := t.position()
		t.setPosition(x, n-1)
	case 'a': // HPR; unlike CUF and CUD, these two pass the margins
		x, y := t.position()
		t.setPosition(x+n, y)
	case 'e': // VPR
		x, y := t.position()
		t.setPosition(x, y+n)
	case 'I': // CHT
		t.tabForward(n)
	case 'Z': // CBT
		t.tabBackward(n)
	case 'g': // TBC
		t.clearTabStops(p.get(0, 0))
	case 'J': // ED
		t.eraseInDisplay(p.get(0, 0), false)
	case 'K': // EL
		t.eraseInLine(p.get(0, 0), false)
	case 'X': // ECH
		t.eraseCharacters(n)
	case '@': // ICH
		t.insertCharacters(n)
	case 'P': // DCH
		t.deleteCharacters(n)
	case 'L': // IL
		t.shiftLines(-n)
	case 'M': // DL
		t.shiftLines(n)
	case 'S': // SU
		t.scrollUp(n)
	case 'T': // SD; with five parameters it starts highlight tracking instead
		if p.count <= 1 {
			t.scroll(t.margins.top, -n)
		}
	case 'b': // REP
		t.repeat(n)
	case 'h', 'l': // SM, RM
		t.setModes(p, final == 'h')
	case 'r': // DECSTBM
		t.setVerticalMargins(n, p.get(1, 0))
	case 's': // DECSLRM or SCOSC
		if t.modes.sideMargins {
			t.setSideMargins(n, p.get(1, 0))
		} else {
			t.screen.saved = t.cur
		}
	case 'u': // SCORC
		t.restoreCursor()
	case 'c': // DA1
		if p.get(0, 0) == 0 {
			t.reply(primaryAttributes)
		}
	case 'i': // MC
		if p.get(0, 0) == 5 {
			t.parser.state = inPrinter
		}
	case 'n': // DSR
		t.reportStatus(p)
	case 't': // XTWINOPS
		t.windowOperation(p.get(0, 0), p.get(1, 0))
	}
}

func (t *Terminal) dispatchAreaCSI(p *params, s sequence) {
	t.glimpse()
	switch s {
	case sequence{0, '$', 'v'}: // DECCRA
		t.copyRectangle(p)
	case sequence{0, '$', 'x'}: // DECFRA
		t.fillRectangle(p)
	case sequence{0, '$', 'z'}, sequence{0, '$', '{'}: // DECERA, DECSERA
		t.eraseRectangle(p, s.final == '{')
	case sequence{0, '$', 'r'}, sequence{0, '$', 't'}: // DECCARA, DECRARA
		t.restyleRectangle(p, s.final == 't')
	case sequence{0, '\'', '}'}: // DECIC
		t.shiftColumns(t.cur.x, -p.atLeast1(0))
	case sequence{0, '\'', '~'}: // DECDC
		t.shiftColumns(t.cur.x, p.atLeast1(0))
	}
}

func (t *Terminal) dispatchExtendedCSI(p *params, s sequence) {
	first := p.get(0, 0)
	switch s {
	case sequence{'?', 0, 'h'}, sequence{'?', 0, 'l'}: // DECSET, DECRST
		t.setModes(p, s.final == 'h')
	case sequence{'?', 0, 's'}, sequence{'?', 0, 'r'}: // XTSAVE, XTRESTORE
		t.saveOrRestoreModes(p, s.final == 's')
	case sequence{'?', '$', 'p'}, sequence{0, '$', 'p'}: // DECRQM
		t.reportMode(s.prefix == '?', first)
	case sequence{'?', 0, 'J'}: // DECSED
		t.eraseInDisplay(first, true)
	case sequence{'?', 0, 'K'}: // DECSEL
		t.eraseInLine(first, true)
	case sequence{0, '"', 'q'}: // DECSCA
		t.penID = 0
		if t.cur.pen.Attrs &^= protected; first == 1 {
			t.cur.pen.Attrs |= protected
		}
	case sequence{0, ' ', 'q'}: // DECSCUSR
		if first <= 6 {
			t.shape = first
		}
	case sequence{0, ' ', '@'}: // SL
		t.shiftColumns(t.margins.left, p.atLeast1(0))
	case sequence{0, ' ', 'A'}: // SR
		t.shiftColumns(t.margins.left, -p.atLeast1(0))
	case sequence{0, '*', 'x'}: // DECSACE
		t.modes.exactExtent = first == 2
	case sequence{0, '!', 'p'}: // DECSTR
		t.softReset()
	case sequence{'?', 0, 'n'}:
		t.reportStatus(p)
	case sequence{'>', 0, 'c'}, sequence{'=', 0, 'c'}, sequence{'>', 0, 'q'}:
		if first == 0 {
			t.identify(s)
		}
	case sequence{'>', 0, 'm'}, sequence{'>', 0, 'n'}: // XTMODKEYS
		if first == 4 || p.count == 0 {
			t.modes.ModifyOtherKeys = min(p.get(1, 0), 2)
			t.modeRequests++
		}
	case sequence{'?', 0, 'm'}: // XTQMODKEYS
		if first == 4 {
			t.reply("\x1b[>4;%dm", t.modes.ModifyOtherKeys)
		}
	case sequence{'>', 0, 'u'}, sequence{'<', 0, 'u'}, sequence{'=', 0, 'u'}, sequence{'?', 0, 'u'}:
		t.kittyKeyboard(p)
	}
}
