package vt

// selectGraphicRendition is SGR.
func (t *Terminal) selectGraphicRendition(p *params) {
	pen := &t.cur.pen
	t.penID = 0
	for i := 0; i < max(p.count, 1); i++ {
		code, subs := p.get(i, 0), p.subCount(i)
		switch {
		case code == 0:
			pen.FG, pen.BG, pen.UnderlineColor = 0, 0, 0
			pen.Attrs &= protected | zoneMask
		case code == 38:
			subs = extendedColor(p, i, subs, &pen.FG)
		case code == 4 && subs > 0:
			if style := p.get(i+1, 0); style <= 5 {
				pen.Attrs = pen.Attrs.WithUnderline(style)
			}
		case code == 4:
			pen.Attrs = pen.Attrs.WithUnderline(1)
		case code == 21:
			pen.Attrs = pen.Attrs.WithUnderline(2)
		case code >= 30 && code <= 37:
			pen.FG = Indexed(uint8(code - 30))
		case code >= 40 && code <= 47:
			pen.BG = Indexed(uint8(code - 40))
		case code >= 90 && code <= 97:
			pen.FG = Indexed(uint8(code - 82))
		case code >= 100 && code <= 107:
			pen.BG = Indexed(uint8(code - 92))
		case code == 48:
			subs = extendedColor(p, i, subs, &pen.BG)
		case code == 58:
			subs = extendedColor(p, i, subs, &pen.UnderlineColor)
		case code == 39:
			pen.FG = 0
		case code == 49:
			pen.BG = 0
		case code == 59:
			pen.UnderlineColor = 0
		case code < len(sgrSets):
			pen.Attrs = pen.Attrs&^sgrClears[code] | sgrSets[code]
		}
		i += subs
	}
}

var (
	sgrSets   = [56]Attrs{1: Bold, 2: Dim, 3: Italic, 5: Blink, 6: Blink, 7: Reverse, 8: Hidden, 9: Strike, 53: Overline}
	sgrClears = [56]Attrs{22: Bold | Dim, 23: Italic, 24: underlineMask, 25: Blink, 27: Reverse, 28: Hidden, 29: Strike, 55: Overline}
)

// extendedColor reads the colour after parameter i and returns how many
// parameters it spans. An incomplete or out-of-range colour leaves dst alone.
func extendedColor(p *params, i, subs int, dst *Color) int {
	kind, span := p.get(i+1, 0), subs
	if subs == 0 {
		span = 1
		switch kind {
		case 5:
			span = 2
		case 2:
			span = 4
		}
	}
	if i+span >= p.count {
		return span
	}
	switch {
	case kind == 5 && span >= 2:
		if n := p.get(i+2, 0); n < 256 {
			*dst = Indexed(uint8(n))
		}
	case kind == 2 && span >= 4:
		first := i + 2
		if span > 4 {
			first++ // the colon form may carry a colour space
		}
		if r, g, b := p.get(first, 0), p.get(first+1, 0), p.get(first+2, 0); r|g|b < 256 {
			*dst = RGB(uint8(r), uint8(g), uint8(b))
		}
	}
	return span
}
