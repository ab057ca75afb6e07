package vt

import "slices"

const chunkRows = 128

// history is the rows that scrolled off the primary screen, as Lines laid end
// to end in chunks. Rows are numbered from the first ever saved, so a position
// stays valid while old rows are dropped.
type history struct {
	limit      int
	start, end int // the rows kept
	base       int // the number of the first row of chunks[0]
	chunks     []*chunk
	spare      *chunk // reused, so that a flood allocates nothing
}

type chunk struct {
	data []byte
	ends []uint32
}

func (h *history) len() int { return h.end - h.start }

// tail returns the chunk that takes the next row.
func (h *history) tail() *chunk {
	size := 0
	if n := len(h.chunks); n > 0 {
		last := h.chunks[n-1]
		if len(last.ends) < chunkRows {
			return last
		}
		size = len(last.data)
		if cap(last.data) > 2*size {
			last.data = slices.Clone(last.data)
		}
	}
	c := h.spare
	if h.spare = nil; c == nil {
		c = &chunk{data: make([]byte, 0, size), ends: make([]uint32, 0, chunkRows)}
	}
	c.data, c.ends = c.data[:0], c.ends[:0]
	h.chunks = append(h.chunks, c)
	return c
}

// add saves a row whatever the limit. It takes the tail's data with that row appended.
func (h *history) add(data []byte) {
	c := h.chunks[len(h.chunks)-1]
	c.data, c.ends = data, append(c.ends, uint32(len(data)))
	h.end++
}

// push saves a row and drops the oldest past the limit. Narrowing the screen
// can leave more rows than that; they drain two at a time as new ones come.
func (h *history) push(s *screen, y int) {
	h.add(s.pack(h.tail().data, y, s.rows[y].wrapped))
	h.start += min(max(h.len()-h.limit, 0), 2)
	if h.start-h.base >= chunkRows {
		h.spare = h.chunks[0]
		h.chunks = slices.Delete(h.chunks, 0, 1)
		h.base += chunkRows
	}
}

// truncate forgets the rows from number end on.
func (h *history) truncate(end int) {
	h.end = end
	whole, rest := (end-h.base)/chunkRows, (end-h.base)%chunkRows
	if rest > 0 {
		c := h.chunks[whole]
		c.data, c.ends = c.data[:c.ends[rest-1]], c.ends[:rest]
		whole++
	}
	h.chunks = slices.Delete(h.chunks, whole, len(h.chunks))
}

// endLine stops the newest row from running on, when the row it ran into is gone.
func (h *history) endLine() {
	if h.len() == 0 || !h.line(h.end-1).Wrapped() {
		return
	}
	c := h.chunks[len(h.chunks)-1]
	from := len(c.data) - len(h.line(h.end-1))
	c.data = slices.Delete(c.data, from, from+1)
	c.ends[len(c.ends)-1]--
}

func (h *history) clear() {
	*h = history{limit: h.limit, start: h.end, end: h.end, base: h.end}
}

func (h *history) line(n int) Line {
	c, i := h.chunks[(n-h.base)/chunkRows], (n-h.base)%chunkRows
	from := uint32(0)
	if i > 0 {
		from = c.ends[i-1]
	}
	return Line(c.data[from:c.ends[i]])
}

// History returns the rows numbered [from, to) that are still kept.
// A Snapshot gives the numbers in use.
func (t *Terminal) History(from, to int) []Line {
	from, to = max(from, t.history.start), min(to, t.history.end)
	lines := make([]Line, 0, max(to-from, 0))
	for n := from; n < to; n++ {
		lines = append(lines, t.history.line(n))
	}
	return lines
}

func (t *Terminal) saveToHistory(s *screen, y int) {
	if t.transcript != nil {
		t.transcript.settle(s, y)
		return
	}
	t.history.push(s, y)
}

func (t *Terminal) saveScreenToHistory(s *screen) {
	for y := range s.usedRows() {
		t.saveToHistory(s, y)
	}
	t.history.endLine()
}
