package vt

import "testing"

func keyInput(code rune, mods Mods) Input {
	return Input{Kind: KeyInput, Key: Key{Code: code, Mods: mods}}
}

func TestDecodeInputWaitsForAWholeItemAndTakesNoMore(t *testing.T) {
	mouse := func(e Mouse) Input { return Input{Kind: MouseInput, Mouse: e} }
	reply := Input{Kind: ReplyInput}
	for name, c := range map[string]struct {
		sent string
		want Input
	}{
		"a letter":            {"a", Input{Kind: TextInput, Key: Key{Code: 'a'}}},
		"an emoji":            {"😀", Input{Kind: TextInput, Key: Key{Code: '😀'}}},
		"a stray byte":        {"\xff", Input{}},
		"Ctrl+A":              {"\x01", keyInput('a', Ctrl)},
		"Backspace":           {"\x7f", keyInput(KeyBackspace, 0)},
		"Alt and a character": {"\x1b世", keyInput('世', Alt)},
		"Alt+Enter":           {"\x1b\r", keyInput(KeyEnter, Alt)},
		"an arrow":            {"\x1b[A", keyInput(KeyUp, 0)},
		"an SS3 arrow":        {"\x1bOD", keyInput(KeyLeft, 0)},
		"Ctrl+Delete":         {"\x1b[3;5~", keyInput(KeyDelete, Ctrl)},
		"Ctrl+Shift+Tab":      {"\x1b[1;5Z", keyInput(KeyTab, Ctrl|Shift)},
		"modifyOtherKeys":     {"\x1b[27;5;13~", keyInput(KeyEnter, Ctrl)},
		"a large code point":  {"\x1b[128512;3u", keyInput('😀', Alt)},
		"no code point":       {"\x1b[99999999u", Input{}},
		"every kitty field": {"\x1b[1092:1060:97;2:2;1060u", Input{
			Kind: KeyInput, Key: Key{Code: 'ф', Shifted: 'Ф', Base: 'a', Mods: Shift, Action: Repeat, Text: "Ф"},
		}},
		"an arrow released":   {"\x1b[1;1:3B", Input{Kind: KeyInput, Key: Key{Code: KeyDown, Action: Release}}},
		"an SGR press":        {"\x1b[<18;300;4M", mouse(Mouse{Button: RightButton, Mods: Ctrl, Col: 299, Row: 3})},
		"an SGR release":      {"\x1b[<0;1;1m", mouse(Mouse{Action: Release})},
		"SGR hovering":        {"\x1b[<35;1;1M", mouse(Mouse{Button: NoButton, Action: Repeat})},
		"the wheel":           {"\x1b[<65;1;1M", mouse(Mouse{Button: WheelDown})},
		"a byte-form release": {"\x1b[M#\xff!", mouse(Mouse{Button: NoButton, Action: Release, Col: 222})},
		"a paste":             {PasteStart, Input{Kind: PasteInput}},
		"focus":               {"\x1b[I", Input{Kind: FocusInput}},
		"blur":                {"\x1b[O", Input{Kind: BlurInput}},
		"an unknown CSI":      {"\x1b[99z", Input{}},
		"DA1":                 {"\x1b[?62;22c", reply},
		"kitty flags":         {"\x1b[?1u", reply},
		"DECRPM":              {"\x1b[?2026;2$y", reply},
		"a cursor position":   {"\x1b[12;40R", reply},
		"a cell size":         {"\x1b[6;20;10t", reply},
		"a colour, with BEL":  {"\x1b]11;rgb:1818/1818/1818\a", reply},
		"a colour, with ST":   {"\x1b]10;rgb:d8d8/d8d8/d8d8\x1b\\", reply},
		"XTVERSION":           {"\x1bP>|tmux 3.6a\x1b\\", reply},
		"kitty graphics":      {"\x1b_Gi=1;OK\x1b\\", reply},
	} {
		t.Run(name, func(t *testing.T) {
			for end := range len(c.sent) {
				if in, n := DecodeInput([]byte(c.sent[:end]), false); n != 0 {
					t.Fatalf("%q is already %+v", c.sent[:end], in)
				}
			}
			for _, next := range []string{"", "x", "\x1b[A"} {
				in, n := DecodeInput([]byte(c.sent+next), false)
				equal(t, in, c.want)
				equal(t, n, len(c.sent))
			}
		})
	}
}

func TestDecodeInputOfWhatOnlyLooksLikeASequence(t *testing.T) {
	for _, c := range []struct {
		name, sent string
		final      bool
		want       Input
		n          int
	}{
		{"a lone ESC", "\x1b", true, keyInput(KeyEscape, 0), 1},
		{"Escape before a reply", "\x1b\x1b[?62c", false, keyInput(KeyEscape, 0), 1},
		{"Escape twice", "\x1b\x1b", true, keyInput(KeyEscape, 0), 1},
		{"Escape before Alt and a letter", "\x1b\x1bx", false, keyInput(KeyEscape, 0), 1},
		{"Alt+[", "\x1b[", true, keyInput('[', Alt), 2},
		{"Alt+[ and Enter", "\x1b[\r", false, keyInput('[', Alt), 2},
		{"Alt+]", "\x1b]", true, keyInput(']', Alt), 2},
		{"Alt+] and a letter", "\x1b]a", false, keyInput(']', Alt), 2},
		{"Alt+Shift+O", "\x1bO", true, Input{Kind: KeyInput, Key: Key{Code: 'o', Shifted: 'O', Mods: Alt | Shift}}, 2},
		{"half a character", "\xe4\xb8", true, Input{}, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			in, n := DecodeInput([]byte(c.sent), c.final)
			equal(t, in, c.want)
			equal(t, n, c.n)
		})
	}
}
