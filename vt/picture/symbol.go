package picture

// symbol returns the marks that programs use for status and prompts, or nil.
// Few fonts have them all, and those that do draw many wider than a cell.
func symbol(r rune) shape {
	const w, h = cellWidth, cellHeight
	centre := point{w / 2, h / 2}
	disc := func(radius float64) polygon { return regular(centre, radius, 20, 0) }
	diamond := func(radius float64) polygon { return regular(centre, radius, 4, 0) }
	tick := func(width float64) shape { return shape{stroke(width, point{1, 10.5}, point{3.7, 14}, point{9, 5.5})} }
	cross := func(width float64) shape {
		return shape{stroke(width, point{1.5, 6}, point{8.5, 14}), stroke(width, point{8.5, 6}, point{1.5, 14})}
	}
	asterisk := func(spokes int, width float64) (s shape) {
		for _, tip := range regular(centre, 4.8, spokes, 0.25) {
			s = append(s, stroke(width, centre, tip))
		}
		return s
	}
	switch r {
	case '●', '⏺':
		return shape{disc(4.4)}
	case '○', '◯':
		return shape{disc(4.5), hole(disc(3.3))}
	case '◉':
		return shape{disc(4.7), hole(disc(3.7)), disc(2.4)}
	case '◆':
		return shape{diamond(5)}
	case '◇':
		return shape{diamond(5), hole(diamond(3.4))}
	case '■', '◼', '⏹':
		return shape{box(1, 6, 9, 14)}
	case '□', '◻', '☐':
		return shape{box(1, 6, 9, 14), hole(box(2, 7, 8, 13))}
	case '▶', '⏵':
		return shape{{{1.5, 5.5}, {9, 10}, {1.5, 14.5}}}
	case '◀', '⏴':
		return shape{{{8.5, 5.5}, {8.5, 14.5}, {1, 10}}}
	case '⏸':
		return shape{box(2, 6, 4, 14), box(6, 6, 8, 14)}
	case '✓':
		return tick(1.4)
	case '✔':
		return tick(2.1)
	case '✗', '✕':
		return cross(1.4)
	case '✘', '✖':
		return cross(2.1)
	case '❯':
		return shape{{{1.5, 4.5}, {4.5, 4.5}, {8.5, 10}, {4.5, 15.5}, {1.5, 15.5}, {5.5, 10}}}
	case '❮':
		return shape{{{5.5, 4.5}, {8.5, 4.5}, {4.5, 10}, {8.5, 15.5}, {5.5, 15.5}, {1.5, 10}}}
	case '✢':
		return asterisk(4, 1.6)
	case '✳':
		return asterisk(8, 0.9)
	case '✻':
		return asterisk(6, 1.3)
	case '✽', '✶':
		return asterisk(6, 1.9)
	case '⧉':
		return shape{box(0, 5, 7, 12), hole(box(1, 6, 6, 11)), box(3, 8, 10, 15), hole(box(4, 9, 9, 14))}
	case '⎿':
		return shape{box(hubX-0.5, 0, hubX+0.5, baseline), box(hubX-0.5, baseline-1, w, baseline)}
	case '\ue0b0': // Powerline's separators, which must meet the next cell's background
		return shape{{{0, 0}, {w, h / 2}, {0, h}}}
	case '\ue0b1':
		return shape{stroke(1, point{0.5, 0.5}, point{w - 1, h / 2}, point{0.5, h - 0.5})}
	case '\ue0b2':
		return shape{{{w, 0}, {w, h}, {0, h / 2}}}
	case '\ue0b3':
		return shape{stroke(1, point{w - 0.5, 0.5}, point{1, h / 2}, point{w - 0.5, h - 0.5})}
	}
	return nil
}

// standIn returns what to draw for a character that no font has: an empty box,
// except where that would make a test runner's pass look like its fail.
func standIn(r rune, width int) shape {
	enlarged := func(p point) point { return point{1.5*(p.x-cellWidth/2) + float64(width)/2, 1.5*p.y - cellHeight/4} }
	switch r {
	case '✅':
		return symbol('✔').mapped(enlarged)
	case '❌':
		return symbol('✘').mapped(enlarged)
	}
	right := float64(width - 1)
	return shape{box(1, 3, right, 17), hole(box(2, 4, right-1, 16))}
}
