package outer

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/vt"
)

// Fit returns a cell without what the terminal would show wrongly.
func (t Terminal) Fit(c vt.Cell) vt.Cell {
	if c.Style.Attrs == 0 && c.Style.Link == "" && c.Style.UnderlineColor == 0 {
		return c
	}
	s := &c.Style
	if s.Attrs&vt.Hidden != 0 && !t.Has(Hiding) {
		c.Text = strings.Repeat(" ", c.Width)
	}
	if !t.Has(Italics) {
		s.Attrs &^= vt.Italic
	}
	if !t.Has(Links) {
		s.Link = ""
	}
	if !t.Has(StyledUnderlines) {
		*s = plainlyUnderlined(*s)
	}
	return c
}

// UnderstatesColors reports whether it has 256, though its usual TERM promises 8.
func (t Terminal) UnderstatesColors() bool { return t.name == "xterm" || t.name == "putty" }

// DrawsOtherwise reports whether Fit differs between two terminals.
func (t Terminal) DrawsOtherwise(other Terminal) bool {
	return (lacking[t.name]^lacking[other.name])&(Hiding|Italics|Links|StyledUnderlines) != 0
}

func plainlyUnderlined(s vt.Style) vt.Style {
	s.Attrs = s.Attrs.WithUnderline(min(s.Attrs.Underline(), 1))
	s.UnderlineColor = 0
	return s
}

// AppendStyle is vt's AppendChange, with an underline's shape and colour after a plain one. A terminal that skips those keeps that.
func AppendStyle(b []byte, s, from vt.Style) []byte {
	plain := plainlyUnderlined(s)
	if s == plain || s == from {
		return s.AppendChange(b, from)
	}
	b = plain.AppendChange(b, from)
	if shape := s.Attrs.Underline(); shape > 1 {
		b = fmt.Appendf(b, "\x1b[4:%dm", shape)
	}
	if red, green, blue, isDirect := s.UnderlineColor.RGB(); isDirect {
		b = fmt.Appendf(b, "\x1b[58:2::%d:%d:%dm", red, green, blue)
	} else if i, isIndexed := s.UnderlineColor.Index(); isIndexed {
		b = fmt.Appendf(b, "\x1b[58:5:%dm", i)
	}
	return b
}

// Notification returns what may raise one. See Has for whether it will.
func (t Terminal) Notification(title, text string) string {
	// With no semicolon in the title, no form can be read as another command.
	title, text = strings.ReplaceAll(vt.Printable(title), ";", ","), vt.Printable(text)
	inOne := "\x1b]9;" + strings.TrimSuffix(title+": "+text, ": ") + "\a"
	switch t.name {
	case "linux", "vt":
		return ""
	case "kitty":
		return "\x1b]99;i=mytty:d=0;" + title + "\x1b\\\x1b]99;i=mytty:p=body;" + text + "\x1b\\"
	case "rxvt", "vte", "foot":
		return "\x1b]777;notify;" + title + ";" + text + "\a"
	case "tmux":
		return "\x1bPtmux;\x1b" + inOne + "\x1b\\"
	}
	return t.pastScreen(inOne)
}

// Copy returns what may put text on the clipboard, or in the primary selection.
func (t Terminal) Copy(text string, primary bool) string {
	if !t.Has(Window) {
		return ""
	}
	selection := "c"
	if primary {
		selection = "p"
	}
	return t.pastScreen("\x1b]52;" + selection + ";" + base64.StdEncoding.EncodeToString([]byte(text)) + "\a")
}

// pastScreen has GNU screen pass a sequence on, in pieces that fit its buffer.
func (t Terminal) pastScreen(sequence string) string {
	if t.name != "screen" {
		return sequence
	}
	const piece = 200
	var wrapped strings.Builder
	for part := range slices.Chunk([]byte(sequence), piece) {
		fmt.Fprintf(&wrapped, "\x1bP%s\x1b\\", part)
	}
	return wrapped.String()
}
