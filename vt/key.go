package vt

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mods is a set of modifier keys, numbered as on the wire.
type Mods uint8

// The modifiers.
const (
	Shift Mods = 1 << iota
	Alt
	Ctrl
	Super

	locks Mods = 0xc0 // Caps Lock and Num Lock
)

// Codes of keys that type no text, as the kitty keyboard protocol numbers them.
const (
	KeyTab       rune = 9
	KeyEnter     rune = 13
	KeyEscape    rune = 27
	KeyBackspace rune = 127
)

// More key codes, in the private-use area.
const (
	KeyInsert rune = 57348 + iota
	KeyDelete
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd

	keyMenu        rune = 57363
	keyF1          rune = 57364
	keyF13         rune = 57376
	keypad0        rune = 57399
	keypadEnter    rune = 57414
	keypadLeft     rune = 57417
	keypadBegin    rune = 57427
	keyLastSpecial rune = 57454
)

// Action is what happened to a key or a mouse button.
type Action uint8

// The actions. A mouse that moves repeats.
const (
	Press Action = iota
	Repeat
	Release
)

// Key is one keyboard event.
type Key struct {
	Code    rune // the unshifted character, or a Key constant
	Mods    Mods
	Action  Action
	Shifted rune   // the character with Shift, if known
	Base    rune   // the key's character on a US layout, if that differs
	Text    string // what it types, if the terminal said
}

func isSpecial(code rune) bool { return code >= KeyInsert && code <= keyLastSpecial }

// IsModifier reports whether k is Shift, a lock or the like, pressed by itself.
func (k Key) IsModifier() bool {
	return k.Code >= 57441 && k.Code <= keyLastSpecial || k.Code >= 57358 && k.Code <= 57360
}

// CharacterKey returns the key that types r.
func CharacterKey(r rune) Key {
	if lower := unicode.ToLower(r); lower != r {
		return Key{Code: lower, Shifted: r, Mods: Shift}
	}
	return Key{Code: r}
}

// character returns what the key types, ignoring Ctrl and Alt.
func (k Key) character() rune {
	capsLock := k.Mods&0x40 != 0
	switch shift := k.Mods&Shift != 0; {
	case shift && k.Shifted != 0:
		return k.Shifted
	case shift && k.Code < utf8.RuneSelf && strings.ContainsRune(usUnshifted, k.Code):
		return rune(usShifted[strings.IndexRune(usUnshifted, k.Code)])
	case shift != capsLock:
		return unicode.ToUpper(k.Code)
	}
	return k.Code
}

const (
	usUnshifted = "`1234567890-=[]\\;',./"
	usShifted   = "~!@#$%^&*()_+{}|:\"<>?"
)

// keyNames lists each key's own name before its aliases.
var keyNames = []struct {
	name string
	code rune
}{
	{"escape", KeyEscape}, {"tab", KeyTab}, {"enter", KeyEnter}, {"space", ' '}, {"backspace", KeyBackspace},
	{"up", KeyUp}, {"down", KeyDown}, {"left", KeyLeft}, {"right", KeyRight}, {"home", KeyHome}, {"end", KeyEnd},
	{"pageup", KeyPageUp}, {"pagedown", KeyPageDown}, {"insert", KeyInsert}, {"forward-delete", KeyDelete},
	{"f1", keyF1}, {"f2", keyF1 + 1}, {"f3", keyF1 + 2}, {"f4", keyF1 + 3}, {"f5", keyF1 + 4}, {"f6", keyF1 + 5},
	{"f7", keyF1 + 6}, {"f8", keyF1 + 7}, {"f9", keyF1 + 8}, {"f10", keyF1 + 9}, {"f11", keyF1 + 10}, {"f12", keyF1 + 11},
	{"return", KeyEnter}, {"esc", KeyEscape}, {"delete", KeyBackspace},
}

var modifierNames = map[string]Mods{
	"shift": Shift, "ctrl": Ctrl, "control": Ctrl, "alt": Alt, "option": Alt, "meta": Alt,
	"command": Super, "cmd": Super, "super": Super,
}

// ParseModifier reads a name such as "control", in any letter case.
func ParseModifier(name string) (Mods, error) {
	mods, ok := modifierNames[strings.ToLower(strings.TrimSpace(name))]
	if !ok {
		return 0, fmt.Errorf("unknown modifier %q; use shift, control, option or command", name)
	}
	return mods, nil
}

// ParseKey reads a key name, one character, or a chord such as "ctrl+c".
// With Ctrl a capital is just the letter: "Ctrl+C" holds no Shift, but "Alt+C" does.
func ParseKey(name string) (Key, error) {
	var mods Mods
	rest := name
	for {
		head, tail, found := strings.Cut(rest, "+")
		mod, known := modifierNames[strings.ToLower(head)]
		if !found || !known {
			break
		}
		mods, rest = mods|mod, tail
	}
	if r, size := utf8.DecodeRuneInString(rest); size > 0 && size == len(rest) && utf8.ValidString(rest) {
		k := CharacterKey(r)
		if r < ' ' {
			k = controlKey(byte(r))
		} else if mods&Ctrl != 0 {
			k = Key{Code: k.Code}
		}
		k.Mods |= mods
		return k, nil
	}
	for _, k := range keyNames {
		if strings.EqualFold(k.name, rest) {
			return Key{Code: k.code, Mods: mods}, nil
		}
	}
	return Key{}, fmt.Errorf("unknown key %q; use one character, a name such as enter, escape, tab, up, pageup or f1, or a chord such as ctrl+c", name)
}

// String names the key as ParseKey reads it, the same however a terminal encoded it.
func (k Key) String() string {
	k = k.offKeypad()
	mods := k.Mods &^ locks
	name := ""
	for _, named := range keyNames {
		if named.code == k.Code {
			name = named.name
			break
		}
	}
	switch {
	case name != "":
	case mods&Ctrl != 0:
		name = string(k.latin())
	default:
		name, mods = string(k.character()), mods&^Shift
	}
	for bit, prefix := range []string{"shift+", "alt+", "ctrl+", "super+"} {
		if mods>>bit&1 != 0 {
			name = prefix + name
		}
	}
	return name
}

// latin returns the key's code on a US layout, so that Ctrl chords work in Cyrillic too.
func (k Key) latin() rune {
	if k.Code >= utf8.RuneSelf && k.Base != 0 {
		return k.Base
	}
	return k.Code
}

// keypadKeys is what each keypad key means elsewhere, from keypad0 on.
var keypadKeys = [...]rune{
	'0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+', KeyEnter, '=', ',',
	KeyLeft, KeyRight, KeyUp, KeyDown, KeyPageUp, KeyPageDown, KeyHome, KeyEnd, KeyInsert, KeyDelete,
}

// keypadFinals is the SS3 final byte of each in application mode.
const keypadFinals = "pqrstuvwxynojmkMXl"

func (k Key) offKeypad() Key {
	if k.Code >= keypad0 && k.Code < keypadBegin {
		k.Code = keypadKeys[k.Code-keypad0]
	}
	return k
}

// functionKey is a key sent as "CSI number ~", or as "CSI 1 letter".
type functionKey struct {
	code   rune
	number int
	final  byte
}

// functionKeys lists the form that we send before others that we only read.
var functionKeys = []functionKey{
	{KeyUp, 1, 'A'}, {KeyDown, 1, 'B'}, {KeyRight, 1, 'C'}, {KeyLeft, 1, 'D'}, {keypadBegin, 1, 'E'},
	{KeyEnd, 1, 'F'}, {KeyHome, 1, 'H'}, {KeyInsert, 2, '~'}, {KeyDelete, 3, '~'}, {KeyPageUp, 5, '~'}, {KeyPageDown, 6, '~'},
	{keyF1, 1, 'P'}, {keyF1 + 1, 1, 'Q'}, {keyF1 + 2, 1, 'R'}, {keyF1 + 3, 1, 'S'},
	{keyF1 + 4, 15, '~'}, {keyF1 + 5, 17, '~'}, {keyF1 + 6, 18, '~'}, {keyF1 + 7, 19, '~'},
	{keyF1 + 8, 20, '~'}, {keyF1 + 9, 21, '~'}, {keyF1 + 10, 23, '~'}, {keyF1 + 11, 24, '~'},
	{keyF13, 25, '~'}, {keyF13 + 1, 26, '~'}, {keyF13 + 2, 28, '~'}, {keyF13 + 3, 29, '~'},
	{keyF13 + 4, 31, '~'}, {keyF13 + 5, 32, '~'}, {keyF13 + 6, 33, '~'}, {keyF13 + 7, 34, '~'},
	{keyF13 + 8, 42, '~'}, {keyF13 + 9, 43, '~'}, {keyF13 + 10, 44, '~'}, {keyF13 + 11, 45, '~'},
	{KeyHome, 1, '~'}, {KeyEnd, 4, '~'}, {KeyHome, 7, '~'}, {KeyEnd, 8, '~'},
	{keyF1, 11, '~'}, {keyF1 + 1, 12, '~'}, {keyF1 + 2, 13, '~'}, {keyF1 + 3, 14, '~'}, {keypadBegin, int(keypadBegin), '~'},
	{keypadBegin, 1, 'G'},
}
