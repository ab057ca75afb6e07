package vt

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// InputKind says what a real terminal sent.
type InputKind int

// The kinds of Input.
const (
	UnknownInput InputKind = iota // a sequence or a stray byte that means nothing to us
	TextInput                     // one character; Key is the key that types it
	KeyInput
	MouseInput
	PasteInput // the opening bracket
	FocusInput
	BlurInput
	ReplyInput // an answer to a query
)

// Input is one item of a real terminal's input.
type Input struct {
	Kind  InputKind
	Key   Key
	Mouse Mouse
}

// DecodeInput reads the item at the start of data and returns its length, or 0
// if more bytes are needed. With final, no more are coming, so a lone ESC is
// the Escape key and "ESC [" is Alt and a bracket.
func DecodeInput(data []byte, final bool) (Input, int) {
	if len(data) == 0 {
		return Input{}, 0
	}
	if data[0] != esc {
		return decodeCharacter(data, final)
	}
	switch {
	case len(data) == 1 && !final:
		return Input{}, 0
	case len(data) == 1:
		return escapeKey, 1
	case data[1] == esc:
		return decodeAfterTwoEscapes(data, final)
	}
	if in, n, isSequence := decodeSequence(data); isSequence && (n > 0 || !final) {
		return in, n
	}
	in, n := decodeCharacter(data[1:], final)
	if n == 0 {
		return in, 0
	}
	if in.Kind != UnknownInput {
		in.Kind, in.Key.Mods = KeyInput, in.Key.Mods|Alt
	}
	return in, n + 1
}

var escapeKey = Input{Kind: KeyInput, Key: Key{Code: KeyEscape}}

// decodeAfterTwoEscapes allows for rxvt and PuTTY, which send Alt as an ESC before an arrow's or a function key's own.
// Before anything else, such as a reply, the first is the Escape key.
func decodeAfterTwoEscapes(data []byte, final bool) (Input, int) {
	in, n, isSequence := Input{}, 0, true
	if len(data) > 2 {
		in, n, isSequence = decodeSequence(data[1:])
	}
	_, isFunctionKey := functionKeyFor(in.Key.Code)
	switch {
	case isSequence && n == 0 && !final:
		return Input{}, 0
	case isSequence && in.Kind == KeyInput && isFunctionKey:
		in.Key.Mods |= Alt
		return in, n + 1
	}
	return escapeKey, 1
}

func decodeCharacter(data []byte, final bool) (Input, int) {
	if data[0] < ' ' || data[0] == del {
		return Input{Kind: KeyInput, Key: controlKey(data[0])}, 1
	}
	if !final && !utf8.FullRune(data) {
		return Input{}, 0
	}
	r, size := utf8.DecodeRune(data)
	if r == utf8.RuneError && size == 1 {
		return Input{}, 1
	}
	return Input{Kind: TextInput, Key: CharacterKey(r)}, size
}

func controlKey(b byte) Key {
	switch code := rune(b); {
	case code == KeyTab, code == KeyEnter, code == KeyEscape, code == KeyBackspace:
		return Key{Code: code}
	case code == 0:
		return Key{Code: ' ', Mods: Ctrl}
	case code < esc:
		return Key{Code: code | 0x60, Mods: Ctrl}
	default:
		return Key{Code: code | 0x40, Mods: Ctrl}
	}
}

// decodeSequence reads what follows an ESC, if that is or may become a sequence.
func decodeSequence(data []byte) (in Input, n int, isSequence bool) {
	switch data[1] {
	case '[':
		return decodeCSI(data)
	case 'O':
		return decodeSS3(data)
	case ']', 'P', '_':
		// Replies go on with a digit or a marker; anything else was Alt and a key.
		if len(data) > 2 && !strings.ContainsRune("0123456789>!G", rune(data[2])) {
			return in, 0, false
		}
		end := bytes.IndexFunc(data[2:], func(r rune) bool { return r < ' ' }) + 2
		switch {
		case end < 2, data[end] == esc && end+1 == len(data):
			return in, 0, true
		case data[end] == '\a':
			return Input{Kind: ReplyInput}, end + 1, true
		case data[end] == esc && data[end+1] == '\\':
			return Input{Kind: ReplyInput}, end + 2, true
		case data[end] == esc && data[end+1] == esc && data[1] == ']': // rxvt 9.30 leaves the backslash out
			return Input{Kind: ReplyInput}, end + 1, true
		}
	}
	return in, 0, false
}

// decodeSS3 reads "ESC O", any modifiers, and a letter.
func decodeSS3(data []byte) (in Input, n int, isSequence bool) {
	var p params
	n = 2 + p.collectNumbers(data[2:])
	if n == len(data) {
		return in, 0, true
	}
	final := data[n]
	switch keypad := strings.IndexByte(keypadFinals, final); {
	case keypad >= 0:
		in = Input{Kind: KeyInput, Key: Key{Code: keypad0 + rune(keypad)}}
	case isRxvtArrow(final):
		in = rxvtArrow(final, Ctrl)
	default:
		in = decodeFunctionKey(1, final, &params{})
	}
	if p.count > 0 {
		in.Key.Mods |= Mods(p.atLeast1(p.count-1) - 1)
	}
	return in, n + 1, in.Kind == KeyInput
}

// rxvt has small letters for the arrows with Shift or Ctrl, and these in place of a tilde.
var rxvtFinals = map[byte]Mods{'$': Shift, '^': Ctrl, '@': Ctrl | Shift}

func isRxvtArrow(final byte) bool { return final >= 'a' && final <= 'd' }

func rxvtArrow(final byte, mods Mods) Input {
	return withMods(decodeFunctionKey(1, final-'a'+'A', &params{}), mods)
}

func withMods(in Input, mods Mods) Input {
	if in.Kind == KeyInput {
		in.Key.Mods |= mods
	}
	return in
}

// endsCSI reports whether b is a sequence's last byte. Of the bytes that may come before a final one, only
// the dollar of a mode's report does so in input. Waiting for a final after any other would eat the next key.
func endsCSI(b byte, before *params) bool {
	isInReport := b == '$' && before.count == 2
	return (b < '0' || b >= '@') && !isInReport
}

// decodeConsoleKey reads the Linux console's F1 to F5, which are "ESC [ [" and a letter.
func decodeConsoleKey(data []byte) (in Input, n int, isSequence bool) {
	switch {
	case len(data) == 3:
		return in, 0, true
	case data[3] >= 'A' && data[3] <= 'E':
		return Input{Kind: KeyInput, Key: Key{Code: keyF1 + rune(data[3]-'A')}}, 4, true
	}
	return in, 3, true
}

func decodeCSI(data []byte) (in Input, n int, isSequence bool) {
	var p params
	for n = 2; n < len(data) && !endsCSI(data[n], &p); n++ {
		p.collect(data[n])
	}
	if n == len(data) {
		return in, 0, true
	}
	final := data[n]
	if final < ' ' || final >= del {
		return in, 0, false
	}
	if p.intermediate != 0 && final != 'y' {
		return in, n, true // it had ended, and this is a key
	}
	n++
	first := p.get(0, 1)
	switch {
	case p.invalid:
	case final == '[' && n == 3:
		return decodeConsoleKey(data)
	case p.prefix == '<' && (final == 'M' || final == 'm'):
		in = Input{Kind: MouseInput, Mouse: decodeMouse(p.get(0, 0), p.get(1, 1), p.get(2, 1), final == 'm')}
	case p.prefix != 0, p.intermediate != 0, final == 't', final == 'n', final == 'R' && first != 1:
		in.Kind = ReplyInput
	case final == 'M' && p.count == 0:
		if len(data) < n+3 {
			return in, 0, true
		}
		in = Input{Kind: MouseInput, Mouse: decodeMouse(int(data[n])-32, int(data[n+1])-32, int(data[n+2])-32, false)}
		n += 3
	case final == 'M' && p.count == 3:
		in = Input{Kind: MouseInput, Mouse: decodeMouse(first-32, p.get(1, 1), p.get(2, 1), false)}
	case isRxvtArrow(final) && p.count == 0:
		in = rxvtArrow(final, Shift)
	case rxvtFinals[final] != 0 && p.count == 1:
		in = withMods(decodeFunctionKey(first, '~', &p), rxvtFinals[final])
	case final == 'I':
		in.Kind = FocusInput
	case final == 'O':
		in.Kind = BlurInput
	case final == '~' && first == 200:
		in.Kind = PasteInput
	case final == 'Z':
		in = Input{Kind: KeyInput, Key: Key{Code: KeyTab, Mods: Shift | Mods(p.atLeast1(1)-1)}}
	case final == 'u', final == '~' && first == 27:
		in = decodeCodePointKey(string(data[2:n-1]), final == '~')
	default:
		in = decodeFunctionKey(first, final, &p)
	}
	return in, n, true
}

func decodeFunctionKey(number int, final byte, p *params) Input {
	i := slices.IndexFunc(functionKeys, func(f functionKey) bool { return f.number == number && f.final == final })
	if i < 0 {
		return Input{}
	}
	k := Key{Code: functionKeys[i].code, Mods: Mods(p.atLeast1(1) - 1)}
	if p.subCount(1) > 0 {
		k.Action = Action(min(p.atLeast1(2), 3) - 1)
	}
	return Input{Kind: KeyInput, Key: k}
}

// decodeCodePointKey reads kitty's "code:shifted:base;mods:action;text", or
// modifyOtherKeys' "27;mods;code". Code points outgrow params, hence the strings.
func decodeCodePointKey(body string, xterm bool) Input {
	var fields [3][]rune
	for i, field := range strings.SplitN(body, ";", 3) {
		for value := range strings.SplitSeq(field, ":") {
			n, _ := strconv.ParseUint(value, 10, 21) // an omitted value is 0
			fields[i] = append(fields[i], rune(n))
		}
	}
	codes, mods := append(fields[0], 0, 0), append(fields[1], 0, 0)
	k := Key{Code: codes[0], Shifted: codes[1], Base: codes[2], Text: Printable(string(fields[2]))}
	if xterm {
		k = CharacterKey(append(fields[2], 0)[0])
	}
	k.Mods, k.Action = Mods(max(mods[0], 1)-1), Action(min(max(mods[1], 1), 3)-1)
	if xterm && k.Mods&Shift != 0 && k.Shifted == 0 {
		k.Shifted = k.Code // xterm names the character that Shift made
	}
	if !utf8.ValidRune(k.Code) || k.Code == 0 && k.Text == "" {
		return Input{}
	}
	if k.Code == 0 { // text from an input method
		k.Code, _ = utf8.DecodeRuneInString(k.Text)
	}
	return Input{Kind: KeyInput, Key: k}
}
