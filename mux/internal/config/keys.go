package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// Command is shell text that a key runs. With no key, it is only in the palette.
type Command struct {
	Key       Keys    `toml:"key"`
	DirectKey Keys    `toml:"direct_key"`
	Run       string  `toml:"run"`
	Open      Opening `toml:"open"`
	Title     string  `toml:"title"`
}

// Opening is where a command runs. The zero value means a popup.
type Opening struct{ Where view.Opening }

// UnmarshalText implements encoding.TextUnmarshaler.
func (o *Opening) UnmarshalText(text []byte) error {
	o.Where = view.Opening(strings.ToLower(string(text)))
	if !slices.Contains([]view.Opening{view.InPopup, view.InSplit, view.InTab, view.InBackground}, o.Where) {
		return invalid(text, `open is "popup", "split", "tab" or "background"`)
	}
	return nil
}

// PassThrough is the direct keys that some programs get for themselves.
type PassThrough struct {
	Keys     Keys     `toml:"keys"`
	Programs []string `toml:"programs"`
}

// Keys is key names, as vt.Key.String gives them. In the file, spaces separate them.
type Keys struct{ Names []string }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Keys) UnmarshalText(text []byte) error {
	k.Names = nil
	for name := range strings.FieldsSeq(string(text)) {
		// tmux's C-a and M-x, and the Ctrl-A that our own help shows.
		for prefix, modifier := range map[string]string{"c-": "ctrl+", "ctrl-": "ctrl+", "m-": "alt+", "alt-": "alt+"} {
			if len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
				name = modifier + name[len(prefix):]
			}
		}
		key, err := vt.ParseKey(name)
		if err != nil {
			return invalid(text, "%v", err)
		}
		k.Names = append(k.Names, key.String())
	}
	return nil
}

// Prefix is the key that comes before a command.
type Prefix struct{ Name string }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Prefix) UnmarshalText(text []byte) error {
	var keys Keys
	if err := keys.UnmarshalText(text); err != nil || len(keys.Names) != 1 {
		return cmp.Or(err, invalid(text, `the prefix is one key, such as "ctrl+a"`))
	}
	p.Name = keys.Names[0]
	return nil
}
