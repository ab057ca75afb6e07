package vt

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Colors is what a program has changed of its terminal's colours. Each is RGB, or zero where the host's stands.
// A Terminal never changes one that it has handed out, so the pointer tells whether anything is new.
type Colors struct {
	FG       Color           `json:"fg,omitempty"`
	BG       Color           `json:"bg,omitempty"`
	Cursor   Color           `json:"cursor,omitempty"`
	Palette  map[uint8]Color `json:"palette,omitempty"`
	Reversed bool            `json:"reversed,omitempty"` // DECSCNM: the text's colour and the background's change places
}

// Apply returns a cell's style as a host must be told it. A nil Colors changes nothing.
func (c *Colors) Apply(s Style, host Host) Style {
	if c == nil {
		return s
	}
	fg, bg := c.FG, c.BG
	switch {
	case c.Reversed && s.FG == 0 && s.BG == 0:
		s.Attrs ^= Reverse // which is exact even where the host's colours are a guess
	case c.Reversed:
		fg, bg = host.Resolve(c.BG, host.BG), host.Resolve(c.FG, host.FG)
	}
	s.FG, s.BG, s.UnderlineColor = c.changed(s.FG, fg), c.changed(s.BG, bg), c.changed(s.UnderlineColor, 0)
	return s
}

func (c *Colors) changed(color, byDefault Color) Color {
	if i, indexed := color.Index(); indexed && c.Palette[i] != 0 {
		return c.Palette[i]
	}
	if color == 0 {
		return byDefault
	}
	return color
}

// ownColors returns the program's colours, for reading.
func (t *Terminal) ownColors() Colors {
	if t.colors == nil {
		return Colors{}
	}
	return *t.colors
}

// editColors changes a copy of the colours, and puts that in their place.
func (t *Terminal) editColors(edit func(*Colors)) {
	next := t.ownColors()
	next.Palette = map[uint8]Color{}
	maps.Copy(next.Palette, t.ownColors().Palette)
	edit(&next)
	t.colors = &next
	if next.FG|next.BG|next.Cursor == 0 && len(next.Palette) == 0 && !next.Reversed {
		t.colors = nil
	}
}

// usePalette is OSC 4: pairs of an index and either a colour or a question mark.
func (t *Terminal) usePalette(body, terminator string) {
	t.editColors(func(c *Colors) {
		for body != "" {
			var index, value string
			index, body, _ = strings.Cut(body, ";")
			value, body, _ = strings.Cut(body, ";")
			i, err := strconv.ParseUint(index, 10, 8)
			switch color := parseColor(value); {
			case err != nil:
			case value == "?":
				t.reportColor(fmt.Sprint("4;", i), t.host.Resolve(c.changed(Indexed(uint8(i)), 0), 0), terminator)
			case color != 0:
				c.Palette[uint8(i)] = color
			}
		}
	})
}

// resetPalette is OSC 104, for the entries that it lists or else for all.
func (t *Terminal) resetPalette(body string) {
	t.editColors(func(c *Colors) {
		if body == "" {
			clear(c.Palette)
		}
		for index := range strings.SplitSeq(body, ";") {
			if i, err := strconv.ParseUint(index, 10, 8); err == nil {
				delete(c.Palette, uint8(i))
			}
		}
	})
}

// dynamic returns the colours of OSC 10, 11 and 12.
func (c *Colors) dynamic() []*Color { return []*Color{&c.FG, &c.BG, &c.Cursor} }

// useDynamicColors is OSC 10, 11 or 12. Each further value is about the next of them.
func (t *Terminal) useDynamicColors(which int, body, terminator string) {
	t.editColors(func(c *Colors) {
		for value := range strings.SplitSeq(body, ";") {
			if which == len(c.dynamic()) {
				return
			}
			fallbacks := [...]Color{t.host.FG, t.host.BG, t.host.Resolve(c.FG, t.host.FG)}
			if color := parseColor(value); color != 0 {
				*c.dynamic()[which] = color
			} else if value == "?" {
				t.reportColor(strconv.Itoa(10+which), t.host.Resolve(*c.dynamic()[which], fallbacks[which]), terminator)
			}
			which++
		}
	})
}

func (t *Terminal) reportColor(name string, c Color, terminator string) {
	r, g, b, _ := c.RGB()
	t.reply("\x1b]%s;rgb:%04x/%04x/%04x%s", name, int(r)*0x101, int(g)*0x101, int(b)*0x101, terminator)
}

// appendSetting appends the output that gives a new terminal these colours.
func (c Colors) appendSetting(b []byte) []byte {
	set := func(name string, color Color) {
		if red, green, blue, isSet := color.RGB(); isSet {
			b = fmt.Appendf(b, "\x1b]%s;#%02x%02x%02x\a", name, red, green, blue)
		}
	}
	for which, color := range c.dynamic() {
		set(strconv.Itoa(10+which), *color)
	}
	for _, i := range slices.Sorted(maps.Keys(c.Palette)) {
		set(fmt.Sprint("4;", i), c.Palette[i])
	}
	if c.Reversed {
		b = append(b, "\x1b[?5h"...)
	}
	return b
}
