package vt

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/hinshun/vt10x"
)

// grid keeps a screen's cells in vt10x, one slot (a vt10x row) per screen row.
//
// vt10x mishandles much of what programs print, so it only ever sees cursor
// moves, erases, RGB colours and single runes written by store. A cell's style
// id travels as the foreground colour.
type grid struct {
	vt         vt10x.Terminal
	cols, rows int
	slots      int // handed out so far
	buf        []byte
}

// newSlot returns an unused, blank slot. vt10x spends 32 bytes on a cell, so
// it grows as rows come into use: a shell at its first prompt needs one.
func (g *grid) newSlot() int {
	if g.vt == nil {
		g.vt = vt10x.New(vt10x.WithSize(g.cols, 1))
	}
	if _, have := g.vt.Size(); g.slots == have {
		g.vt.Resize(g.cols, min(4*have, g.rows))
	}
	g.slots++
	return g.slots - 1
}

func (g *grid) cell(slot, x int) cell {
	glyph := g.vt.Cell(x, slot)
	if glyph.FG == vt10x.DefaultFG {
		return cell{r: glyph.Char}
	}
	return cell{glyph.Char, uint32(glyph.FG)}
}

// load appends the first n cells of a slot.
func (g *grid) load(cells []cell, slot, n int) []cell {
	for x := range n {
		cells = append(cells, g.cell(slot, x))
	}
	return cells
}

// store makes a slot that held `was` cells hold cells, and reports whether
// that changed it. Reading a cell is ten times cheaper than writing one, so
// only those that differ are written.
func (g *grid) store(slot, was int, cells []cell) bool {
	b, at, style := g.buf[:0], -1, uint32(0)
	for x, c := range cells {
		// Rewriting the next cell but one costs less than moving the cursor over it.
		if c == g.cell(slot, x) && (at != x || x+1 == len(cells) || cells[x+1] == g.cell(slot, x+1)) {
			continue
		}
		if at != x {
			b = appendMove(b, slot, x)
		}
		if c.style != style {
			style = c.style
			b = appendStyleID(b, style)
		}
		b, at = utf8.AppendRune(b, c.r), x+1
	}
	if style != 0 {
		b = appendStyleID(b, 0)
	}
	if len(cells) < was {
		b = append(appendMove(b, slot, len(cells)), "\x1b[K"...)
	}
	if g.buf = b; len(b) > 0 {
		if _, err := g.vt.Write(b); err != nil {
			panic(fmt.Sprintf("vt10x refused valid UTF-8: %v", err))
		}
	}
	return len(b) > 0 || len(cells) != was
}

func appendMove(b []byte, y, x int) []byte {
	b = strconv.AppendInt(append(b, "\x1b["...), int64(y+1), 10)
	b = strconv.AppendInt(append(b, ';'), int64(x+1), 10)
	return append(b, 'H')
}

// appendStyleID selects the colour whose value in vt10x is id.
func appendStyleID(b []byte, id uint32) []byte {
	switch {
	case id == 0:
		b = append(b, "\x1b["...)
	case id < 8:
		b = append(b, 0x1b, '[', '3', byte('0'+id))
	case id < 256:
		b = strconv.AppendUint(append(b, "\x1b[38;5;"...), uint64(id), 10)
	default:
		b = append(b, "\x1b[38;2"...)
		for shift := 16; shift >= 0; shift -= 8 {
			b = strconv.AppendUint(append(b, ';'), uint64(id>>shift&0xff), 10)
		}
	}
	return append(b, 'm')
}
