package vt

import (
	"fmt"
	"slices"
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
	case which == 15 && private:
		t.reply("\x1b[?13n") // no printer
	case which == 996 && private:
		t.reportScheme()
	}
}

func (t *Terminal) reportScheme() {
	scheme := 2
	if (Host{BG: t.host.Resolve(t.ownColors().BG, t.host.BG)}).Dark() {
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

// What DECRPM can say of a mode.
const (
	modeUnknown = iota
	modeSet
	modeReset
	modeAlwaysSet
	modeAlwaysReset
)

// fixedMode answers for the modes that cannot be changed here.
func fixedMode(private bool, mode int) int {
	// Keys are not echoed; and ANSI mode, auto-repeat, an ESC for Meta and for Alt, and grapheme clusters.
	alwaysSet := []int{12}
	// A locked keyboard, shown controls, and ECMA-48's modes for forms.
	alwaysReset := []int{1, 2, 3, 5, 7, 10, 11, 13, 14, 15, 16, 17, 18, 19}
	if private {
		alwaysSet = []int{2, 8, 1036, 1039, 2027}
		// 132 columns, smooth scrolling, the printer's, Tektronix, national sets, highlight tracking, and an eighth bit for Meta.
		alwaysReset = []int{3, 4, 18, 19, 38, 42, 1001, 1034}
	}
	switch {
	case slices.Contains(alwaysSet, mode):
		return modeAlwaysSet
	case slices.Contains(alwaysReset, mode):
		return modeAlwaysReset
	}
	return modeUnknown
}

// reportMode is DECRPM.
func (t *Terminal) reportMode(private bool, mode int) {
	prefix, value := "", fixedMode(private, mode)
	if private {
		prefix = "?"
	}
	switch set, known := t.mode(private, mode); {
	case known && set:
		value = modeSet
	case known, private && mode == 1048: // which is an action, and never stays set
		value = modeReset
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
	case `"q`:
		value = fmt.Sprint(min(int(t.cur.pen.Attrs&protected), 1))
	case `"p`:
		value = "62;1" // as DA1 has it, with 7-bit controls
	case "t", "*|":
		value = fmt.Sprint(t.rows)
	case "$|":
		value = fmt.Sprint(t.cols)
	case "*x":
		value = "1"
		if t.modes.exactExtent {
			value = "2"
		}
	case ">4m":
		value, setting = fmt.Sprint(">4;", t.modes.ModifyOtherKeys), "m"
	default:
		t.reply("\x1bP0$r\x1b\\")
		return
	}
	t.reply("\x1bP1$r%s%s\x1b\\", value, setting)
}
