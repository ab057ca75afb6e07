package vt

import "strconv"

// Color is the default colour (zero), a palette entry or an RGB value.
type Color uint32

const rgbFlag Color = 1 << 24

// Indexed returns the palette colour i.
func Indexed(i uint8) Color { return Color(i) + 1 }

// RGB returns a direct colour.
func RGB(r, g, b uint8) Color { return rgbFlag | Color(r)<<16 | Color(g)<<8 | Color(b) }

// Index returns the palette entry, if c is one.
func (c Color) Index() (uint8, bool) { return uint8(c - 1), c != 0 && c&rgbFlag == 0 }

// RGB returns the components, if c is a direct colour.
func (c Color) RGB() (r, g, b uint8, ok bool) {
	return uint8(c >> 16), uint8(c >> 8), uint8(c), c&rgbFlag != 0
}

// Attrs is a set of SGR attributes.
type Attrs uint16

// The attributes. The underline style takes the three bits above them.
const (
	Bold Attrs = 1 << iota
	Dim
	Italic
	Blink
	Reverse
	Hidden
	Strike
	Overline
	protected // DECSCA: selective erase spares the cell

	underlineShift       = iota
	underlineMask  Attrs = 7 << underlineShift
	zoneShift            = underlineShift + 3
	zoneMask       Attrs = 3 << zoneShift
)

// Underline returns 0 for none, then 1 to 5 for single, double, curly, dotted and dashed.
func (a Attrs) Underline() int { return int(a&underlineMask) >> underlineShift }

// WithUnderline returns a with the given underline style.
func (a Attrs) WithUnderline(style int) Attrs {
	return a&^underlineMask | Attrs(style)<<underlineShift
}

var attrCodes = [...]struct {
	attr Attrs
	code string
}{{Bold, ";1"}, {Dim, ";2"}, {Italic, ";3"}, {Blink, ";5"}, {Reverse, ";7"}, {Hidden, ";8"}, {Strike, ";9"}, {Overline, ";53"}}

// Style is how a cell is drawn. The zero value is plain text.
type Style struct {
	FG, BG, UnderlineColor Color
	Attrs                  Attrs
	Link                   string // the body of OSC 8: "params;URI"
}

// AppendChange appends the sequences that take a terminal from style from to s.
func (s Style) AppendChange(b []byte, from Style) []byte {
	if s.Link != from.Link {
		b = append(b, "\x1b]8;"...)
		if s.Link == "" {
			b = append(b, ';')
		}
		b = append(append(b, s.Link...), "\x1b\\"...)
		from.Link = s.Link
	}
	if s == from {
		return b
	}
	return append(s.appendSGR(append(b, "\x1b["...)), 'm')
}

// appendSGR appends the parameters that select s from any other style.
func (s Style) appendSGR(b []byte) []byte {
	b = append(b, '0')
	for _, a := range attrCodes {
		if s.Attrs&a.attr != 0 {
			b = append(b, a.code...)
		}
	}
	if u := s.Attrs.Underline(); u == 1 {
		b = append(b, ";4"...)
	} else if u > 1 {
		b = append(b, ';', '4', ':', byte('0'+u))
	}
	b = s.FG.appendSGR(b, 30)
	b = s.BG.appendSGR(b, 40)
	return s.UnderlineColor.appendSGR(b, 50)
}

// appendSGR appends c for the family 30 (text), 40 (background) or 50 (underline).
func (c Color) appendSGR(b []byte, family int) []byte {
	if c == 0 {
		return b
	}
	number := func(separator byte, n int) { b = strconv.AppendInt(append(b, separator), int64(n), 10) }
	i, indexed := c.Index()
	// A terminal that lacks underline colours skips the colon form whole,
	// where it would read "58;5;1" as blink and bold.
	separator := byte(';')
	if family == 50 {
		separator = ':'
	}
	switch {
	case indexed && i < 8 && family != 50:
		number(';', family+int(i))
	case indexed && i < 16 && family != 50:
		number(';', family+52+int(i))
	case indexed:
		number(';', family+8)
		number(separator, 5)
		number(separator, int(i))
	default:
		number(';', family+8)
		number(separator, 2)
		if family == 50 {
			b = append(b, ':')
		}
		red, green, blue, _ := c.RGB()
		number(separator, int(red))
		number(separator, int(green))
		number(separator, int(blue))
	}
	return b
}
