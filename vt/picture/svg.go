package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"strconv"

	"github.com/mytty-go/mytty/vt"
)

const svgFonts = `'DejaVu Sans Mono',Menlo,'Liberation Mono','Noto Sans Mono',monospace`

// SVG draws the screen as an SVG document with no links, scripts or fonts in
// it. Each row is one text element, and every character has its own position.
func SVG(screen vt.Snapshot, host vt.Host) []byte {
	var backgrounds, text bytes.Buffer
	var characters, decorations, cursor paths
	shapes := map[figure]shape{}
	shapeOf := func(f figure) shape {
		s, ok := shapes[f]
		if !ok {
			s = f.shape()
			shapes[f] = s
		}
		return s
	}
	page := rgba(host.BG)
	for y, cells := range rows(screen, host) {
		writeBackgrounds(&backgrounds, cells, y, page)
		writeText(&text, cells, y, func(c *cell) bool { return shapeOf(c.figure()) != nil })
		for i := range cells {
			c := &cells[i]
			characters.add(shapeOf(c.figure()), c.x, y, c.ink())
			for f, ink := range c.decorations() {
				for x := c.x; x < c.x+c.width; x += cellWidth {
					decorations.add(shapeOf(f), x, y, ink)
				}
			}
			cursor.add(c.cursor, c.x, y, c.cursorInk)
		}
	}
	width, height := size(screen)
	b := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">
<rect width="%[1]d" height="%[2]d" fill="%s"/>
<g shape-rendering="crispEdges">
%s</g>
<g font-family="%s" font-size="%g" style="white-space:pre;font-variant-ligatures:none" xml:space="preserve">
%s</g>
`, width, height, hex(page), backgrounds.Bytes(), svgFonts, fontSize, text.Bytes())
	return append(cursor.appendTo(decorations.appendTo(characters.appendTo(b))), "</svg>\n"...)
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// run returns how many cells from the start go together, given a test of cell i against those before it.
func run(cells []cell, continues func(i int) bool) int {
	n := 1
	for n < len(cells) && continues(n) {
		n++
	}
	return n
}

func writeBackgrounds(b *bytes.Buffer, cells []cell, y int, page color.RGBA) {
	for len(cells) > 0 {
		n := run(cells, func(i int) bool { return cells[i].bg == cells[0].bg })
		if first, last := &cells[0], &cells[n-1]; first.bg != page {
			fmt.Fprintf(b, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n",
				first.x, y, last.x+last.width-first.x, cellHeight, hex(first.bg))
		}
		cells = cells[n:]
	}
}

// writeText writes a row. ASCII stays in words that can be searched for, with
// a position for each letter. Some viewers heed only the first, so any other
// character, whose width depends on the font, is centred alone. What is drawn
// as a shape is kept unseen, for copying.
func writeText(b *bytes.Buffer, cells []cell, y int, drawn func(*cell) bool) {
	for len(cells) > 0 && cells[len(cells)-1].text == " " {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return
	}
	fmt.Fprintf(b, `<text y="%d">`, y+baseline)
	for len(cells) > 0 {
		first, n := &cells[0], 1
		switch {
		case first.text == " ":
			n = run(cells, func(i int) bool { return cells[i].text == " " })
			fmt.Fprintf(b, `<tspan x="%d">`, first.x)
		case drawn(first):
			n = run(cells, func(i int) bool { return drawn(&cells[i]) })
			fmt.Fprintf(b, `<tspan x="%d" fill-opacity="0">`, first.x)
		case len(first.text) > 1:
			fmt.Fprintf(b, `<tspan x="%d" text-anchor="middle"%s>`, first.x+first.width/2, textStyle(first))
		default:
			n = run(cells, func(i int) bool {
				c := &cells[i]
				return len(c.text) == 1 && c.fg == first.fg && c.attrs&faceAttrs == first.attrs&faceAttrs &&
					cells[i-1].text != " "
			})
			b.WriteString(`<tspan x="`)
			for i := range cells[:n] {
				if i > 0 {
					b.WriteByte(' ')
				}
				b.Write(strconv.AppendInt(b.AvailableBuffer(), int64(cells[i].x), 10))
			}
			fmt.Fprintf(b, `"%s>`, textStyle(first))
		}
		var content []byte
		for i := range cells[:n] {
			content = append(content, cells[i].text...)
		}
		_ = xml.EscapeText(b, content) // a Buffer cannot fail; what XML forbids becomes U+FFFD
		b.WriteString("</tspan>")
		cells = cells[n:]
	}
	b.WriteString("</text>\n")
}

func textStyle(c *cell) string {
	style := ` fill="` + hex(c.fg) + `"`
	if c.attrs&vt.Bold != 0 {
		style += ` font-weight="bold"`
	}
	if c.attrs&vt.Italic != 0 {
		style += ` font-style="italic"`
	}
	return style
}
