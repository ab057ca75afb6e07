package vt

import "iter"

// History returns the rows numbered [from, to) that are still kept.
// A Snapshot gives the numbers in use.
func (t *Terminal) History(from, to int) []Line {
	t.rewrapStale()
	from, to = max(from, t.history.start), min(to, t.history.end)
	lines := make([]Line, 0, max(to-from, 0))
	for n := from; n < to; n++ {
		lines = append(lines, t.history.line(n))
	}
	return lines
}

// Past returns the history above the screen that Glance shows, oldest row first. It is a copy that
// costs little, and one goroutine at a time may go through it while the terminal moves on.
func (t *Terminal) Past() iter.Seq[Line] {
	h, cols, end := t.history.clone(), t.cols, t.history.end
	if t.held != nil {
		end = min(t.held.HistoryEnd, end)
	}
	return func(yield func(Line) bool) {
		wantsMore := true
		stale := newRewrapper(cols, func(row []byte) { wantsMore = wantsMore && yield(Line(row)) })
		for n := h.start; n < end && wantsMore; n++ {
			if n < h.staleEnd {
				stale.add(n, h.row(n))
			} else {
				wantsMore = yield(h.line(n))
			}
		}
	}
}

// Compact is Settle for a long pause. It also compresses the history.
func (t *Terminal) Compact() {
	t.Settle()
	t.history.compact()
}
