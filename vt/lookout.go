package vt

import (
	"bytes"
	"slices"
)

// A Lookout collects a terminal's text that does not stay on the screen: rows that
// scroll off, and rows that are drawn over or erased, however soon.
// It belongs to its terminal, so the two may not be used at once.
type Lookout struct {
	term        *Terminal
	wholeFrames bool
	scrolled    []byte
	runsOn      bool // the last row to scroll off has the rest of its line on the screen
	glimpsed    []byte
}

// Lookout starts one. Of a synchronized frame it collects the rows that were drawn, or with wholeFrames all.
func (t *Terminal) Lookout(wholeFrames bool) *Lookout {
	l := &Lookout{term: t, wholeFrames: wholeFrames}
	t.lookouts = append(t.lookouts, l)
	return l
}

// Stop ends the collecting.
func (l *Lookout) Stop() {
	t := l.term
	if t.lookouts = slices.DeleteFunc(t.lookouts, func(other *Lookout) bool { return other == l }); len(t.lookouts) == 0 {
		t.lookouts, t.passing = nil, nil
	}
}

// Untaken returns how many bytes the terminal's lookouts hold.
func (t *Terminal) Untaken() (size int) {
	for _, l := range t.lookouts {
		size += len(l.scrolled) + len(l.glimpsed)
	}
	return size
}

// Take appends the text that has scrolled off, whose last line may run on into the screen,
// and the lines as they stood just before any was drawn over.
func (l *Lookout) Take(scrolled, glimpsed []byte) (withScrolled, withGlimpsed []byte) {
	scrolled, glimpsed = append(scrolled, l.scrolled...), append(glimpsed, l.glimpsed...)
	l.scrolled, l.glimpsed = l.scrolled[:0], l.glimpsed[:0]
	return scrolled, glimpsed
}

// Blank returns a terminal that goes on as this one would, but has none of the text so far and keeps no history.
func (t *Terminal) Blank() *Terminal {
	copied, err := Restore(t.AppendScreenCheckpoint(nil))
	if err != nil { // it is larger than a checkpoint can be
		return New(t.cols, t.rows, 0)
	}
	copied.held, copied.history.limit = nil, 0
	for y := range copied.rows {
		copied.primary.erase(y, 0, copied.cols, blank)
		copied.screen.erase(y, 0, copied.cols, blank)
	}
	return copied
}

func (t *Terminal) tellScrolled(s *screen, y int) {
	for _, l := range t.lookouts {
		l.scrolled = s.appendLine(l.scrolled, y)
		l.runsOn = s.rows[y].wrapped
	}
}

// endHistoryLine stops the newest row of history from running on.
func (t *Terminal) endHistoryLine() {
	t.history.endLine()
	for _, l := range t.lookouts {
		if l.runsOn {
			l.scrolled = append(l.scrolled, '\n')
			l.runsOn = false
		}
	}
}

// appendLine appends row y as text, with a newline unless it runs on.
func (s *screen) appendLine(text []byte, y int) []byte {
	if f := &s.rows[y].flood; f.open {
		text = f.appendText(text)
	} else {
		text = s.tables.appendText(text, s.view(y))
	}
	if s.rows[y].wrapped {
		return text
	}
	return append(bytes.TrimRight(text, " "), '\n')
}

// beforeLoss is called before row y is changed from column x on. Going on from where
// the last text ended loses nothing new, and would only show a row that is half drawn.
func (t *Terminal) beforeLoss(y, x int) {
	if r := t.screen.rows[y]; t.lookouts != nil && r.isUnseen && x < r.length() && t.printedTo != (place{y, x}) {
		t.glimpse()
	}
}

// beforeScroll is called before rows move, and some are lost without going to history.
func (t *Terminal) beforeScroll(top, n int) {
	if t.lookouts == nil {
		return
	}
	lost := t.screen.rows[top : t.margins.bottom+1]
	switch count := min(max(n, -n), len(lost)); {
	case !t.fullWidth(): // every row loses its middle
	case n > 0:
		lost = lost[:count]
	default:
		lost = lost[len(lost)-count:]
	}
	if slices.ContainsFunc(lost, func(r *row) bool { return r.isUnseen && r.length() > 0 }) {
		t.glimpse()
	}
}

// glimpse collects the lines that were printed on since the last time. Half a synchronized frame is never on the screen, so it stays unseen.
func (t *Terminal) glimpse() {
	if t.lookouts == nil || t.modes.synchronized {
		return
	}
	rows, text := t.screen.rows, t.passing[:0]
	for y := 0; y < len(rows); y++ {
		if !rows[y].isUnseen {
			continue
		}
		for y > 0 && rows[y-1].wrapped {
			y--
		}
		for ; ; y++ {
			rows[y].isUnseen = false
			if rows[y].length() > 0 {
				text = t.screen.appendLine(text, y)
			}
			if !rows[y].wrapped || y == len(rows)-1 {
				break
			}
		}
	}
	if len(text) > 0 && text[len(text)-1] != '\n' {
		text = append(text, '\n')
	}
	for _, l := range t.lookouts {
		l.glimpsed = append(l.glimpsed, text...)
	}
	t.passing = text
}

// afterFrame lets a match of several lines lie across rows that a frame drew and rows that it left alone.
func (t *Terminal) afterFrame() {
	if slices.ContainsFunc(t.lookouts, func(l *Lookout) bool { return l.wholeFrames }) {
		for _, r := range t.screen.rows {
			r.isUnseen = true
		}
	}
}
