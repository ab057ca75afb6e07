package vt

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Kitty keyboard flags.
const (
	KittyDisambiguate = 1 << iota
	KittyEvents
	KittyAlternates
	KittyAllKeys
	KittyText
)

// The brackets around a paste.
const (
	PasteStart = "\x1b[200~"
	PasteEnd   = "\x1b[201~"
)

// AppendKey appends the bytes that the program expects for k. Modifiers and
// events that its keyboard mode cannot carry are dropped, as a terminal would.
func (m InputModes) AppendKey(b []byte, k Key) []byte {
	switch {
	case k.Action == Release && m.Kitty&KittyEvents == 0:
		return b
	case k.IsModifier() && m.Kitty&KittyAllKeys == 0:
		return b
	case m.LineMode && isKernelsKey(k):
		return InputModes{}.AppendKey(b, k)
	case m.Kitty&(KittyDisambiguate|KittyEvents|KittyAllKeys) != 0:
		return m.appendKittyKey(b, k)
	}
	return m.appendLegacyKey(b, k)
}

// isKernelsKey reports whether k interrupts, quits, suspends or ends the input. No mode may make those fail.
func isKernelsKey(k Key) bool {
	return k.Mods&^locks == Ctrl && strings.ContainsRune(`c\zd`, k.latin())
}

func functionKeyFor(code rune) (functionKey, bool) {
	i := slices.IndexFunc(functionKeys, func(f functionKey) bool { return f.code == code })
	return functionKeys[max(i, 0)], i >= 0
}

func (m InputModes) appendLegacyKey(b []byte, k Key) []byte {
	mods := k.Mods &^ locks
	if m.AppKeypad && k.Mods == 0 && k.Code >= keypad0 && k.Code < keypadLeft {
		return append(b, esc, 'O', keypadFinals[k.Code-keypad0])
	}
	k = k.offKeypad()
	if f, ok := functionKeyFor(k.Code); ok {
		switch {
		case mods != 0:
			return fmt.Appendf(b, "\x1b[%d;%d%c", f.number, mods+1, f.final)
		case f.final == '~':
			return fmt.Appendf(b, "\x1b[%d~", f.number)
		case m.AppCursor || f.final >= 'P':
			return append(b, esc, 'O', f.final)
		}
		return append(b, esc, '[', f.final)
	}
	if k.Code == keyMenu {
		return m.appendLegacyKey(b, Key{Code: keyF13 + 3, Mods: mods}) // as xterm has it
	}
	if isSpecial(k.Code) {
		return b
	}
	text, exact := m.legacyText(k, mods&^Alt)
	printable := k.Code > ' ' && k.Code != KeyBackspace
	shiftOnly := mods == Shift && (printable || k.Code == KeyTab)
	if mods != 0 && !shiftOnly && (m.ModifyOtherKeys == 2 || m.ModifyOtherKeys == 1 && !exact) {
		return fmt.Appendf(b, "\x1b[27;%d;%d~", mods+1, k.character())
	}
	if mods&Alt != 0 {
		b = append(b, esc)
	}
	return append(b, text...)
}

// legacyText returns a key's traditional bytes, and whether they convey all of mods.
func (m InputModes) legacyText(k Key, mods Mods) (text string, exact bool) {
	switch k.Code {
	case KeyEnter:
		if m.Newline {
			return "\r\n", mods == 0
		}
		return "\r", mods == 0
	case KeyTab:
		if mods&Shift != 0 {
			return "\x1b[Z", mods == Shift
		}
		return "\t", mods == 0
	case KeyEscape:
		return "\x1b", mods == 0
	case KeyBackspace:
		if m.BackspaceIsBS != (mods&Ctrl != 0) {
			return "\b", mods&^Ctrl == 0
		}
		return "\x7f", mods&^Ctrl == 0
	}
	if mods&Ctrl != 0 {
		k.Code = k.latin()
		if c, ok := controlByte(k.character()); ok {
			return string(c), mods == Ctrl
		}
	} else if k.Text != "" {
		return k.Text, mods&^Shift == 0
	}
	return string(k.character()), mods&^Shift == 0
}

// controlByte returns what Ctrl makes of a character.
func controlByte(r rune) (rune, bool) {
	switch {
	case r >= '@' && r <= '~':
		return r & 0x1f, true
	case r == ' ', r == '2':
		return 0, true
	case r >= '3' && r <= '7':
		return esc + r - '3', true
	case r == '/', r == '-':
		return 0x1f, true
	case r == '8', r == '?':
		return del, true
	}
	return 0, false
}

func (m InputModes) appendKittyKey(b []byte, k Key) []byte {
	if m.Kitty&KittyEvents == 0 {
		k.Action = Press
	}
	mods, plain := k.Mods&^locks, k.offKeypad()
	types := plain.Code >= ' ' && plain.Code != KeyBackspace && !isSpecial(plain.Code) && mods&^Shift == 0
	if types && k.Text == "" {
		k.Text = string(plain.character())
	}
	if m.Kitty&KittyAllKeys == 0 {
		// These three stay as they were, so that "reset" can be typed after a crash.
		if mods == 0 && (k.Code == KeyEnter || k.Code == KeyTab || k.Code == KeyBackspace) {
			if k.Action == Release {
				return b
			}
			return m.appendLegacyKey(b, k)
		}
		if types && k.Action != Release {
			return append(b, k.Text...)
		}
		// Asking for event types alone leaves a press as it was, if that says it all.
		if m.Kitty&KittyDisambiguate == 0 && k.Action == Press && !isSpecial(plain.Code) {
			if _, exact := m.legacyText(plain, mods&^Alt); exact {
				return m.appendLegacyKey(b, plain)
			}
		}
	}
	f, ok := functionKeyFor(k.Code)
	if k.Code == keyF1+2 {
		f = functionKey{number: 13, final: '~'} // "CSI R" is a cursor report
	} else if !ok || k.Code >= keyF13 && k.Code != keypadBegin {
		f = functionKey{number: int(k.Code), final: 'u'}
	}
	fields := []string{strconv.Itoa(f.number) + m.kittyAlternates(k), "", ""}
	if k.Action != Press {
		fields[1] = fmt.Sprintf("%d:%d", int(k.Mods)+1, k.Action+1)
	} else if k.Mods != 0 {
		fields[1] = strconv.Itoa(int(k.Mods) + 1)
	}
	if m.Kitty&KittyText != 0 && k.Action != Release {
		for _, r := range k.Text {
			fields[2] += ":" + strconv.Itoa(int(r))
		}
		fields[2] = strings.TrimPrefix(fields[2], ":")
	}
	body := strings.TrimRight(strings.Join(fields, ";"), ";")
	if body == "1" && f.final != 'u' {
		body = ""
	}
	return append(append(append(b, esc, '['), body...), f.final)
}

func (m InputModes) kittyAlternates(k Key) string {
	if m.Kitty&KittyAlternates == 0 || isSpecial(k.Code) {
		return ""
	}
	shifted, base := "", ""
	if c := k.character(); k.Mods&Shift != 0 && c != k.Code {
		shifted = strconv.Itoa(int(c))
	}
	if k.Base != 0 {
		base = strconv.Itoa(int(k.Base))
	}
	return strings.TrimRight(":"+shifted+":"+base, ":")
}

// AppendPaste appends text, in brackets if the program asked for them.
// Nothing in text can then close the bracket.
func (m InputModes) AppendPaste(b, text []byte) []byte {
	if !m.BracketedPaste {
		return append(b, text...)
	}
	b = append(b, PasteStart...)
	start := len(b)
	for _, c := range text {
		// Checking the output also catches a marker that forms when another is removed.
		if b = append(b, c); c == '~' && bytes.HasSuffix(b[start:], []byte(PasteEnd)) {
			b = b[:len(b)-len(PasteEnd)]
		}
	}
	return append(b, PasteEnd...)
}

// AppendFocus appends a focus report, if the program asked for those.
func (m InputModes) AppendFocus(b []byte, focused bool) []byte {
	switch {
	case !m.FocusEvents:
		return b
	case focused:
		return append(b, "\x1b[I"...)
	}
	return append(b, "\x1b[O"...)
}

// AppendTyped appends what a real terminal sent for some keys, encoded again
// for this program's modes. Text and unknown sequences pass as they came.
func (m InputModes) AppendTyped(b, typed []byte) []byte {
	for len(typed) > 0 {
		in, n := DecodeInput(typed, true)
		switch {
		case in.Kind == KeyInput:
			b = m.AppendKey(b, in.Key)
		case in.Kind == TextInput && m.Kitty&KittyAllKeys != 0 && n == 1 && typed[0] < utf8.RuneSelf:
			b = m.AppendKey(b, in.Key)
		default:
			b = append(b, typed[:n]...)
		}
		typed = typed[n:]
	}
	return b
}
