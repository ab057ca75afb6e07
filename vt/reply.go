package vt

import (
	"encoding/hex"
	"fmt"
	"strings"
)

const (
	// A VT220 with colour (22) and clipboard access (52).
	primaryAttributes = "\x1b[?62;22;52c"
	// maxReplies bounds answers that nobody collects.
	maxReplies    = 1 << 20
	maxTitleStack = 16
)

// TakeReplies returns, in order, the answers owed to the program, and forgets them.
func (t *Terminal) TakeReplies() []byte {
	replies := t.replies
	t.replies = nil
	return replies
}

func (t *Terminal) reply(format string, args ...any) {
	if len(t.replies) < maxReplies {
		t.replies = fmt.Appendf(t.replies, format, args...)
	}
}

// identify answers DA2, DA3 and XTVERSION.
func (t *Terminal) identify(s sequence) {
	switch {
	case s.final == 'q':
		t.reply("\x1bP>|mytty(%s)\x1b\\", t.host.Version)
	case s.prefix == '>':
		t.reply("\x1b[>1;277;0c") // from 277 on, vim uses SGR mouse reports
	default:
		t.reply("\x1bP!|00000000\x1b\\")
	}
}

// reportStatus is DSR.
func (t *Terminal) reportStatus(p *params) {
	x, y := t.position()
	switch private, which := p.prefix == '?', p.get(0, 0); {
	case which == 5 && !private:
		t.reply("\x1b[0n")
	case which == 6 && !private:
		t.reply("\x1b[%d;%dR", y+1, x+1)
	case which == 6:
		t.reply("\x1b[?%d;%dR", y+1, x+1)
	case which == 996 && private:
		t.reportScheme()
	}
}

func (t *Terminal) reportScheme() {
	scheme := 2
	if t.host.Dark() {
		scheme = 1
	}
	t.reply("\x1b[?997;%dn", scheme)
}

// reportSize sends the in-band resize notice, if the program asked for those.
func (t *Terminal) reportSize() {
	if t.modes.sizeReports {
		t.reply("\x1b[48;%d;%d;%d;%dt", t.rows, t.cols, t.rows*t.host.CellHeight, t.cols*t.host.CellWidth)
	}
}

// reportMode is DECRPM.
func (t *Terminal) reportMode(private bool, mode int) {
	prefix, value := "", 0
	if private {
		prefix = "?"
	}
	switch set, known := t.mode(private, mode); {
	case private && mode == 2027:
		value = 3 // grapheme clustering is always on
	case known && set:
		value = 1
	case known:
		value = 2
	}
	t.reply("\x1b[%s%d;%d$y", prefix, mode, value)
}

// windowOperation is XTWINOPS. The title is never reported: a program could
// set it and so type into the pane.
func (t *Terminal) windowOperation(op, which int) {
	if op >= 22 && which == 1 {
		return // the icon's name, which is not kept
	}
	switch op {
	case 14, 15:
		t.reply("\x1b[%d;%d;%dt", op-10, t.rows*t.host.CellHeight, t.cols*t.host.CellWidth)
	case 16:
		t.reply("\x1b[6;%d;%dt", t.host.CellHeight, t.host.CellWidth)
	case 18, 19:
		t.reply("\x1b[%d;%d;%dt", op-10, t.rows, t.cols)
	case 22:
		t.titles = append(t.titles[max(len(t.titles)+1-maxTitleStack, 0):], t.title)
	case 23:
		if n := len(t.titles); n > 0 {
			t.setTitle(t.titles[n-1])
			t.titles = t.titles[:n-1]
		}
	}
}

func (t *Terminal) dispatchDCS(text string) {
	if setting, ok := strings.CutPrefix(text, "$q"); ok {
		t.reportSetting(setting)
	} else if names, ok := strings.CutPrefix(text, "+q"); ok {
		for name := range strings.SplitSeq(names, ";") {
			t.reportCapability(name)
		}
	}
}

// reportSetting is DECRQSS.
func (t *Terminal) reportSetting(setting string) {
	var value string
	switch setting {
	case "m":
		value = string(t.cur.pen.appendSGR(nil))
	case "r":
		value = fmt.Sprintf("%d;%d", t.margins.top+1, t.margins.bottom+1)
	case "s":
		value = fmt.Sprintf("%d;%d", t.margins.left+1, t.margins.right+1)
	case " q":
		value = fmt.Sprint(t.shape)
	default:
		t.reply("\x1bP0$r\x1b\\")
		return
	}
	t.reply("\x1bP1$r%s%s\x1b\\", value, setting)
}

var capabilities = map[string]string{"TN": "xterm-256color", "name": "xterm-256color", "Co": "256", "colors": "256", "RGB": "8/8/8"}

// reportCapability is XTGETTCAP. Only valid hex is echoed back.
func (t *Terminal) reportCapability(encoded string) {
	name, err := hex.DecodeString(encoded)
	if err != nil || len(name) > 32 {
		t.reply("\x1bP0+r\x1b\\")
	} else if value, ok := capabilities[string(name)]; ok {
		t.reply("\x1bP1+r%s=%X\x1b\\", encoded, value)
	} else {
		t.reply("\x1bP0+r%s\x1b\\", encoded)
	}
}
