package vt

// Host describes the real terminal that shows this one, for programs that ask.
// All its colours are RGB.
type Host struct {
	FG         Color     `json:"fg"`
	BG         Color     `json:"bg"`
	Palette    [16]Color `json:"palette"`
	CellWidth  int       `json:"cellWidth"` // in pixels
	CellHeight int       `json:"cellHeight"`
	Version    string    `json:"-"` // ours, for XTVERSION
}

// DefaultHost is the dark terminal that programs are told of when nobody is watching.
func DefaultHost() Host {
	h := Host{FG: rgbFlag | 0xd8d8d8, BG: rgbFlag | 0x181818, CellWidth: 10, CellHeight: 20, Version: "0"}
	for i, c := range [16]Color{
		0x282828, 0xd75f5f, 0x7fb86b, 0xd7af5f, 0x5f8fd7, 0xaf7fd7, 0x5fb8b8, 0xc8c8c8,
		0x707070, 0xff8787, 0xa3db8f, 0xffd787, 0x87b3ff, 0xd3a3ff, 0x87dbdb, 0xffffff,
	} {
		h.Palette[i] = rgbFlag | c
	}
	return h
}

// Dark reports whether the background is dark.
func (h Host) Dark() bool {
	r, g, b, _ := h.BG.RGB()
	return 299*int(r)+587*int(g)+114*int(b) < 128_000
}

// Resolve returns c as RGB, with fallback standing for the default colour.
func (h Host) Resolve(c, fallback Color) Color {
	i, indexed := c.Index()
	switch {
	case c == 0:
		return fallback
	case !indexed:
		return c
	case i < 16:
		return h.Palette[i]
	case i >= 232:
		grey := 8 + 10*(i-232)
		return RGB(grey, grey, grey)
	}
	levels := [6]uint8{0, 95, 135, 175, 215, 255}
	i -= 16
	return RGB(levels[i/36], levels[i/6%6], levels[i%6])
}

// SetHost changes the answers to colour and size queries.
func (t *Terminal) SetHost(h Host) {
	changed := h.FG != t.host.FG || h.BG != t.host.BG
	if t.host = h; changed && t.modes.schemeReports {
		t.reportScheme()
	}
}
