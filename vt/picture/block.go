package picture

import "math"

// block returns one of the block elements, U+2580 to U+259F.
func block(r rune) shape {
	const w, h = cellWidth, cellHeight
	// Edges fall between pixels, so that blocks tile without seams.
	eighths := func(n rune, of float64) float64 { return math.Round(float64(n) * of / 8) }
	switch {
	case r == '▀':
		return shape{box(0, 0, w, h/2)}
	case r <= '█':
		return shape{box(0, h-eighths(r-'▀', h), w, h)}
	case r <= '▏':
		return shape{box(0, 0, eighths('▐'-r, w), h)}
	case r == '▐':
		return shape{box(w/2, 0, w, h)}
	case r <= '▓':
		return shape{box(0, 0, w, h)}
	case r == '▔':
		return shape{box(0, 0, w, eighths(1, h))}
	case r == '▕':
		return shape{box(w-eighths(1, w), 0, w, h)}
	}
	// From the lowest bit: upper left, upper right, lower left, lower right.
	quadrants := [...]byte{0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110}[r-'▖']
	var s shape
	for i := range 4 {
		if x, y := float64(i%2*w/2), float64(i/2*h/2); quadrants>>i&1 != 0 {
			s = append(s, box(x, y, x+w/2, y+h/2))
		}
	}
	return s
}

// braille returns a pattern's dots, spaced evenly across cells because programs plot with them.
func braille(r rune) shape {
	s := shape{}
	for bit, dot := range [8]point{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
		if x, y := 1+dot.x*cellWidth/2, 1+dot.y*cellHeight/4; r>>bit&1 != 0 {
			s = append(s, box(x, y, x+3, y+3))
		}
	}
	return s
}
