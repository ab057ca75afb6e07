package vt

import (
	"unicode"
	"unicode/utf8"
)

// A cell is one column of a row. Styles and multi-rune clusters are interned,
// so that a cell fits the rune and colour fields of vt10x.
type cell struct {
	r     rune
	style uint32
}

// Planes 4 to 13 of Unicode are unassigned, so their code points can name
// things of ours and still pass through vt10x as UTF-8.
const (
	spacer       rune = 0x40000 // the right half of a wide character
	firstCluster rune = 0x40001
	lastCluster  rune = 0xDFFFF

	maxLinkBytes = 4 << 20 // of all links on the screen
	sweepFloor   = 1024
)

var blank = cell{r: ' '}

func isCluster(r rune) bool { return r >= firstCluster && r <= lastCluster }

// isPlainCharacter reports whether r can stand for itself in a cell.
func isPlainCharacter(r rune) bool {
	return utf8.ValidRune(r) && !unicode.IsControl(r) && r != spacer && !isCluster(r) && !isTab(r)
}

// interner gives values small ids. Id 0 is the zero value.
type interner[T comparable] struct {
	values []T
	ids    map[T]uint32
	free   []uint32
}

func newInterner[T comparable]() interner[T] {
	return interner[T]{values: make([]T, 1), ids: map[T]uint32{}}
}

func (in *interner[T]) id(v T) (id uint32, added bool) {
	if id, ok := in.ids[v]; ok {
		return id, false
	}
	if n := len(in.free); n > 0 {
		id, in.free = in.free[n-1], in.free[:n-1]
		in.values[id] = v
	} else {
		id = uint32(len(in.values))
		in.values = append(in.values, v)
	}
	in.ids[v] = id
	return id, true
}

// keep frees every id that live does not mark.
func (in *interner[T]) keep(live []bool) {
	var zero T
	clear(in.ids)
	in.free = in.free[:0]
	for id := 1; id < len(in.values); id++ {
		if live[id] {
			in.ids[in.values[id]] = uint32(id)
		} else {
			in.values[id] = zero
			in.free = append(in.free, uint32(id))
		}
	}
}

// tables holds what the cells on the screens refer to. History holds values
// instead of ids, so only the screens keep an entry alive.
type tables struct {
	styles    interner[Style]
	clusters  interner[string]
	recent    [256]uint32 // style ids by a cheap hash, ahead of the map
	linkBytes int
	// reclaim runs when size reaches sweepAt, or linkBytes reaches sweepLinksAt.
	sweepAt, sweepLinksAt int
}

func newTables() tables {
	return tables{
		styles: newInterner[Style](), clusters: newInterner[string](),
		sweepAt: sweepFloor, sweepLinksAt: maxLinkBytes / 4,
	}
}

func (tb *tables) styleID(s Style) uint32 {
	if tb.linkBytes > maxLinkBytes && s.Link != "" {
		tb.sweepLinksAt -= len(s.Link) // refusals bring the next sweep nearer too
		s.Link = ""
	}
	if s == (Style{}) {
		return 0
	}
	slot := &tb.recent[(uint32(s.FG)*0x9E3779B1+uint32(s.BG)*0x85EBCA77+uint32(s.Attrs)*0xC2B2AE3D)>>24]
	if tb.styles.values[*slot] != s {
		var added bool
		if *slot, added = tb.styles.id(s); added {
			tb.linkBytes += len(s.Link)
		}
	}
	return *slot
}

// runeFor returns the rune that stands for text in a cell.
func (tb *tables) runeFor(text string) rune {
	r, size := utf8.DecodeRuneInString(text)
	if size == len(text) && r != spacer && !isCluster(r) {
		return r
	}
	if len(tb.clusters.ids) >= int(lastCluster-firstCluster) {
		return utf8.RuneError
	}
	id, _ := tb.clusters.id(text)
	return firstCluster + rune(id)
}

func (tb *tables) text(r rune) string {
	if isCluster(r) {
		return tb.clusters.values[r-firstCluster]
	}
	if isTab(r) {
		return " "
	}
	return string(r)
}

// isWide reports whether c takes two columns wherever there are two.
func (tb *tables) isWide(c cell) bool { return clusterWidth(tb.text(c.r)) == 2 }

func (tb *tables) size() int { return len(tb.styles.ids) + len(tb.clusters.ids) }

func (tb *tables) crowded() bool { return tb.size() >= tb.sweepAt || tb.linkBytes >= tb.sweepLinksAt }

// reclaim frees unused entries once enough have piled up to pay for a scan.
// Callers must hold no id but those in cells and penID.
func (t *Terminal) reclaim() {
	tb := &t.tables
	if !tb.crowded() {
		return
	}
	styles, clusters := make([]bool, len(tb.styles.values)), make([]bool, len(tb.clusters.values))
	styles[t.penID] = true
	mark := func(s *screen) {
		for y, r := range s.rows {
			// A queued row's slot may hold ids that are about to mean something else.
			r.packed = r.packed && !r.queued
			if r.flood.open {
				continue // it holds no id
			}
			for _, c := range s.view(y) {
				styles[c.style] = true
				if isCluster(c.r) {
					clusters[c.r-firstCluster] = true
				}
			}
		}
	}
	mark(t.primary)
	if t.OnAlternate() {
		mark(t.screen)
	}
	tb.styles.keep(styles)
	tb.clusters.keep(clusters)
	tb.linkBytes = 0
	for _, s := range tb.styles.values {
		tb.linkBytes += len(s.Link)
	}
	tb.sweepAt = tb.size() + max(tb.size(), sweepFloor, t.cols*t.rows/4)
	tb.sweepLinksAt = tb.linkBytes + maxLinkBytes/4
}

// pen returns the style id for printing.
func (t *Terminal) pen() uint32 {
	if t.penID == 0 && t.cur.pen != (Style{}) {
		t.reclaim()
		t.penID = t.tables.styleID(t.cur.pen)
	}
	return t.penID
}

// eraser returns the cell that erasing leaves: a blank in the pen's background.
func (t *Terminal) eraser() cell {
	if t.cur.pen.BG == 0 {
		return blank
	}
	t.reclaim()
	return cell{' ', t.tables.styleID(Style{BG: t.cur.pen.BG})}
}
