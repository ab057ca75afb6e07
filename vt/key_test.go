package vt

import (
	"strconv"
	"strings"
	"testing"
)

func TestParseKey(t *testing.T) {
	for name, want := range map[string]Key{
		"a":                {Code: 'a'},
		"A":                {Code: 'a', Shifted: 'A', Mods: Shift},
		"世":                {Code: '世'},
		"+":                {Code: '+'},
		"ctrl++":           {Code: '+', Mods: Ctrl},
		"Ctrl+C":           {Code: 'c', Mods: Ctrl},
		"\x03":             {Code: 'c', Mods: Ctrl},
		"RETURN":           {Code: KeyEnter},
		"delete":           {Code: KeyBackspace},
		"forward-delete":   {Code: KeyDelete},
		"option+shift+Esc": {Code: KeyEscape, Mods: Alt | Shift},
		"cmd+control+f12":  {Code: keyF1 + 11, Mods: Super | Ctrl},
	} {
		t.Run(name, func(t *testing.T) { equal(t, mustParseKey(t, name), want) })
	}
}

func TestABadKeyIsNamedInItsError(t *testing.T) {
	for _, name := range []string{"", "ab", "ctrl+", "ctrl", "hyper+a", "f13", "a+b", "\xff"} {
		if _, err := ParseKey(name); err == nil || !strings.Contains(err.Error(), strconv.Quote(name)) {
			t.Errorf("ParseKey(%q): %v", name, err)
		}
	}
}

func TestParseModifier(t *testing.T) {
	for name, want := range map[string]Mods{" Control ": Ctrl, "option": Alt, "SHIFT": Shift, "command": Super, "hyper": 0} {
		got, err := ParseModifier(name)
		equal(t, got, want)
		equal(t, err != nil, want == 0)
	}
}

func TestAKeyHasOneNameHoweverItWasSent(t *testing.T) {
	for name, encodings := range map[string][]string{
		"ctrl+b":      {"\x02", "\x1b[98;5u", "\x1b[27;5;98~", "\x1b[98;133u", "\x1b[1080::98;5u"},
		"A":           {"A", "\x1b[97;2u", "\x1b[97:65;2;65u", "\x1b[27;2;65~"},
		"%":           {"%", "\x1b[53:37;2u", "\x1b[53;2u"},
		"alt+X":       {"\x1bX", "\x1b[120;4u"},
		"enter":       {"\r", "\x1b[13u", "\x1bOM", "\x1b[57414u"},
		"shift+tab":   {"\x1b[Z", "\x1b[9;2u"},
		"ctrl+space":  {"\x00", "\x1b[32;5u"},
		"home":        {"\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\x1b[57423u"},
		"ctrl+alt+f3": {"\x1b[1;7R", "\x1b[13;7~"},
	} {
		equal(t, mustParseKey(t, name).String(), name)
		for _, sent := range encodings {
			in, _ := DecodeInput([]byte(sent), true)
			equal(t, in.Key.String(), name)
		}
	}
}
