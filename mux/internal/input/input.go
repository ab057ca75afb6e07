// Package input turns what a request asks to be typed, pressed or clicked into a pane's input. It is pure.
package input

import (
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// Enter is the Return key.
var Enter = pane.Key(vt.Key{Code: vt.KeyEnter})

// Pasted is text as a paste, if the program tells pastes from typing.
func Pasted(text string) pane.Encoder {
	return func(m vt.InputModes) []byte { return m.AppendPaste(nil, []byte(text)) }
}

// PastedByPerson is Pasted, but that without brackets each line ends as if Return was pressed, as terminals have it.
func PastedByPerson(text string) pane.Encoder {
	return func(m vt.InputModes) []byte {
		if m.BracketedPaste {
			return m.AppendPaste(nil, []byte(text))
		}
		return []byte(strings.NewReplacer("\r\n", "\r", "\n", "\r").Replace(text))
	}
}

// Together makes one write of several encoders.
func Together(parts ...pane.Encoder) pane.Encoder {
	return func(m vt.InputModes) (data []byte) {
		for _, encode := range parts {
			data = append(data, encode(m)...)
		}
		return data
	}
}

// ParseKeys reads keys by their names, each with these modifiers held.
func ParseKeys(names, modifiers []string) ([]vt.Key, error) {
	var mods vt.Mods
	for _, name := range modifiers {
		mod, err := vt.ParseModifier(name)
		if err != nil {
			return nil, ctl.InvalidKey.Errorf("%v", err)
		}
		mods |= mod
	}
	keys := make([]vt.Key, len(names))
	for i, name := range names {
		key, err := vt.ParseKey(name)
		if err != nil {
			return nil, ctl.InvalidKey.Errorf("%v", err)
		}
		if mods&vt.Ctrl != 0 && key.Shifted != 0 { // as in a chord, C is just the letter
			key = vt.Key{Code: key.Code, Mods: key.Mods &^ vt.Shift}
		}
		key.Mods |= mods
		keys[i] = key
	}
	return keys, nil
}
