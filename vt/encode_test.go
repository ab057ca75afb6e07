package vt

import (
	"strings"
	"testing"
)

func mustParseKey(t *testing.T, name string) Key {
	t.Helper()
	k, err := ParseKey(name)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// modesAfter returns the input modes of a program that printed out.
func modesAfter(out string) InputModes {
	term := sized("5x2")
	write(term, out)
	return term.InputModes()
}

func TestNamedKeys(t *testing.T) {
	for mode, c := range map[string]struct {
		request string
		keys    map[string]string
	}{
		"legacy": {"", map[string]string{
			"a": "a", "A": "A", "世": "世", "space": " ", "shift+1": "!", "shift+é": "É",
			"enter": "\r", "tab": "\t", "escape": "\x1b", "backspace": "\x7f",
			"shift+enter": "\r", "ctrl+enter": "\r", "alt+enter": "\x1b\r", "alt+escape": "\x1b\x1b",
			"shift+tab": "\x1b[Z", "ctrl+tab": "\t", "ctrl+backspace": "\b", "alt+backspace": "\x1b\x7f",
			"ctrl+a": "\x01", "ctrl+z": "\x1a", "ctrl+shift+a": "\x01", "ctrl+alt+a": "\x1b\x01", "alt+a": "\x1ba", "alt+A": "\x1bA",
			"ctrl+space": "\x00", "ctrl+@": "\x00", "ctrl+2": "\x00", "ctrl+[": "\x1b", "ctrl+3": "\x1b", `ctrl+\`: "\x1c",
			"ctrl+]": "\x1d", "ctrl+6": "\x1e", "ctrl+~": "\x1e", "ctrl+/": "\x1f", "ctrl+_": "\x1f", "ctrl+8": "\x7f", "ctrl+1": "1",
			"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "home": "\x1b[H", "end": "\x1b[F",
			"insert": "\x1b[2~", "forward-delete": "\x1b[3~", "pageup": "\x1b[5~", "pagedown": "\x1b[6~",
			"f1": "\x1bOP", "f2": "\x1bOQ", "f3": "\x1bOR", "f4": "\x1bOS", "f5": "\x1b[15~", "f6": "\x1b[17~",
			"f7": "\x1b[18~", "f8": "\x1b[19~", "f9": "\x1b[20~", "f10": "\x1b[21~", "f11": "\x1b[23~", "f12": "\x1b[24~",
			"shift+up": "\x1b[1;2A", "alt+left": "\x1b[1;3D", "ctrl+f1": "\x1b[1;5P", "ctrl+shift+pageup": "\x1b[5;6~",
		}},
		"application cursor": {"\x1b[?1h", map[string]string{
			"up": "\x1bOA", "left": "\x1bOD", "home": "\x1bOH", "end": "\x1bOF", "ctrl+up": "\x1b[1;5A", "pageup": "\x1b[5~",
		}},
		"application keypad": {"\x1b=", map[string]string{"1": "1", "enter": "\r"}},
		"newline":            {"\x1b[20h", map[string]string{"enter": "\r\n"}},
		"backspace is BS":    {"\x1b[?67h", map[string]string{"backspace": "\b", "ctrl+backspace": "\x7f"}},
		"modifyOtherKeys 1": {"\x1b[>4;1m", map[string]string{
			"ctrl+a": "\x01", "alt+a": "\x1ba", "shift+tab": "\x1b[Z", "A": "A",
			"ctrl+1": "\x1b[27;5;49~", "ctrl+tab": "\x1b[27;5;9~", "shift+enter": "\x1b[27;2;13~",
		}},
		"modifyOtherKeys 2": {"\x1b[>4;2m", map[string]string{
			"a": "a", "A": "A", "enter": "\r", "escape": "\x1b", "shift+tab": "\x1b[Z", "ctrl+up": "\x1b[1;5A",
			"ctrl+a": "\x1b[27;5;97~", "alt+a": "\x1b[27;3;97~", "ctrl+shift+a": "\x1b[27;6;65~",
			"shift+enter": "\x1b[27;2;13~", "shift+space": "\x1b[27;2;32~",
		}},
		"kitty, disambiguated": {"\x1b[?1h\x1b[>4;2m\x1b[>1u", map[string]string{
			"a": "a", "A": "A", "space": " ", "世": "世", "enter": "\r", "tab": "\t", "backspace": "\x7f",
			"escape": "\x1b[27u", "shift+enter": "\x1b[13;2u", "shift+tab": "\x1b[9;2u", "alt+backspace": "\x1b[127;3u",
			"ctrl+c": "\x1b[99;5u", "alt+[": "\x1b[91;3u", "ctrl+shift+a": "\x1b[97;6u", "super+a": "\x1b[97;9u", "ctrl+space": "\x1b[32;5u",
			"up": "\x1b[A", "ctrl+home": "\x1b[1;5H", "insert": "\x1b[2~", "f1": "\x1b[P", "f3": "\x1b[13~", "shift+f5": "\x1b[15;2~",
		}},
		"kitty, events alone": {"\x1b[>2u", map[string]string{
			"a": "a", "escape": "\x1b", "ctrl+c": "\x03", "alt+a": "\x1ba", "shift+enter": "\x1b[13;2u", "up": "\x1b[A",
		}},
		"kitty, alternates": {"\x1b[>5u", map[string]string{
			"A": "A", "ctrl+a": "\x1b[97;5u", "ctrl+shift+a": "\x1b[97:65;6u", "ctrl+shift+=": "\x1b[61:43;6u", "shift+enter": "\x1b[13;2u",
		}},
		"kitty, all keys": {"\x1b[>8u", map[string]string{
			"a": "\x1b[97u", "A": "\x1b[97;2u", "enter": "\x1b[13u", "tab": "\x1b[9u", "backspace": "\x1b[127u", "up": "\x1b[A",
		}},
		"kitty, text": {"\x1b[>24u", map[string]string{
			"a": "\x1b[97;;97u", "A": "\x1b[97;2;65u", "ctrl+a": "\x1b[97;5u", "enter": "\x1b[13u",
		}},
	} {
		for name, want := range c.keys {
			t.Run(mode+"/"+name, func(t *testing.T) {
				equal(t, string(modesAfter(c.request).AppendKey([]byte("<"), mustParseKey(t, name))), "<"+want)
			})
		}
	}
}

func TestTypedKeysAreEncodedAgainForTheProgram(t *testing.T) {
	const legacy, keypad, kitty, events, all = "", "\x1b=", "\x1b[>1u", "\x1b[>3u", "\x1b[>31u"
	for _, c := range []struct{ name, request, typed, want string }{
		{"Shift+Enter for a legacy program", legacy, "\x1b[13;2u", "\r"},
		{"Shift+Enter for a kitty program", kitty, "\x1b[13;2u", "\x1b[13;2u"},
		{"Shift+Enter from xterm for a kitty program", kitty, "\x1b[27;2;13~", "\x1b[13;2u"},
		{"Shift+Enter from kitty for modifyOtherKeys", "\x1b[>4;2m", "\x1b[13;2u", "\x1b[27;2;13~"},
		{"Escape and Ctrl+C from kitty", legacy, "\x1b[27u\x1b[99;5u", "\x1b\x03"},
		{"Escape and Ctrl+C for kitty", kitty, "\x03\x1b", "\x1b[99;5u\x1b[27u"},
		{"Ctrl+C in Cyrillic", legacy, "\x1b[1089::99;5u", "\x03"},
		{"a base layout key is passed on", "\x1b[>5u", "\x1b[1089::99;5u", "\x1b[1089::99;5u"},
		{"unless it was not asked for", kitty, "\x1b[1089::99;5u", "\x1b[1089;5u"},
		{"Shift follows the typist's layout", legacy, "\x1b[50:34;4u", "\x1b\""},
		{"xterm names the shifted character", legacy, "\x1b[27;4;34~", "\x1b\""},
		{"arrows for application mode", "\x1b[?1h", "\x1b[A", "\x1bOA"},
		{"arrows from application mode", legacy, "\x1bOA", "\x1b[A"},
		{"another terminal's Home and F1", legacy, "\x1b[1~\x1b[11~", "\x1b[H\x1bOP"},
		{"F3 from kitty", legacy, "\x1b[13~", "\x1bOR"},
		{"the keypad in application mode", keypad, "\x1b[57399u\x1b[57414u\x1bOk", "\x1bOp\x1bOM\x1bOk"},
		{"the keypad in numeric mode", legacy, "\x1bOp\x1bOM\x1b[57419u", "0\r\x1b[A"},
		{"Num Lock outranks application mode", keypad, "\x1b[57400;129u", "1"},
		{"the keypad for kitty", kitty, "\x1b[57400u\x1b[57414u\x1b[57427~", "1\x1b[57414u\x1b[E"},
		{"locks are no modifiers to a legacy program", legacy, "\x1b[1;129A\x1b[99;69u\x1b[97;65u", "\x1b[A\x03A"},
		{"Enter stays CR under Num Lock", kitty, "\x1b[13;129u", "\r"},
		{"a repeat is a press unless asked for", kitty, "\x1b[1;1:2A\x1b[97;1:2u", "\x1b[Aa"},
		{"a release is dropped unless asked for", kitty, "\x1b[1;1:3A\x1b[97;5:3u", ""},
		{"repeats and releases when asked for", events, "\x1b[1;1:2A\x1b[97;1:3u", "\x1b[1;1:2A\x1b[97;1:3u"},
		{"Enter has no release", events, "\x1b[13;1:3u", ""},
		{"except with all keys", all, "\x1b[13;1:3u", "\x1b[13;1:3u"},
		{"a release carries no text", all, "\x1b[97;1:3u", "\x1b[97;1:3u"},
		{"Shift alone is dropped", events, "\x1b[57441;2u", ""},
		{"Shift alone with all keys", all, "\x1b[57441;2u", "\x1b[57441;2u"},
		{"a media key has no legacy form", legacy, "\x1b[57428u", ""},
		{"F13", kitty, "\x1b[25~", "\x1b[57376u"},
		{"plain text with all keys", all, "A世", "\x1b[97:65;2;65u世"},
		{"an input method's text", legacy, "\x1b[0;;19990:30028u", "世界"},
		{"unknown sequences pass", kitty, "\x1b[99z\xff", "\x1b[99z\xff"},
	} {
		t.Run(c.name, func(t *testing.T) {
			equal(t, string(modesAfter(c.request).AppendTyped(nil, []byte(c.typed))), c.want)
		})
	}
}

func TestLegacyBytesReachALegacyProgramUnchanged(t *testing.T) {
	typed := []string{
		"hello, 世界 👩\u200d💻 İẞ\ue004\r", "\x1bÉ\x1b世", "\x1b\x1bx", "\x1b[1;", "\x1b[[Z", "\x1bOz", "\x1b]x", "\xe4\xb8",
		"\x1b[A\x1b[1;5C\x1b[H\x1b[E\x1b[Z\x1b[3~\x1b[6;3~\x1bOP\x1b[1;2R\x1b[24~\x1b[34~", strings.Repeat("日本語", 100_000),
	}
	for b := range 256 {
		typed = append(typed, string([]byte{byte(b)}), string([]byte{esc, byte(b)}))
	}
	for _, s := range typed {
		equal(t, string(InputModes{}.AppendTyped(nil, []byte(s))), s)
	}
}

func TestPaste(t *testing.T) {
	large := strings.Repeat("世界~\x00\x1b[A\r\n\xff", 80_000)
	for _, c := range []struct{ name, text, want string }{
		{"lines are kept as they are", "a\nb\r\n", "a\nb\r\n"},
		{"nothing", "", ""},
		{"a megabyte", large, large},
		{"the closing bracket is removed", "a" + PasteEnd + "rm\r", "arm\r"},
		{"so is one that removal would form", "\x1b[20" + PasteEnd + "1~x", "x"},
	} {
		t.Run(c.name, func(t *testing.T) {
			equal(t, string(modesAfter("\x1b[?2004h").AppendPaste(nil, []byte(c.text))), "\x1b[200~"+c.want+"\x1b[201~")
			equal(t, string(modesAfter("").AppendPaste(nil, []byte(c.text))), c.text)
		})
	}
}

func TestFocusIsReportedOnlyOnRequest(t *testing.T) {
	for request, want := range map[string]string{"": "", "\x1b[?1004h": "\x1b[I\x1b[O"} {
		m := modesAfter(request)
		equal(t, string(m.AppendFocus(m.AppendFocus(nil, true), false)), want)
	}
}
