package vt

import "slices"

const (
	// chunkRows is part of the checkpoint's format, since that holds blocks as they are.
	chunkRows = 128
	// mostOpenChunks is more than DefaultHistory takes, so a flood compresses no row that it is about to drop.
	mostOpenChunks = 128
)

// history is the rows that scrolled off the primary screen, as Lines laid end
// to end in chunks. Rows are numbered from the first ever saved, so a position
// stays valid while old rows are dropped.
type history struct {
	limit      int
	start, end int // the rows kept
	// staleEnd ends the rows that are still wrapped for an earlier width. It is the start of a line.
	staleEnd int
	base     int      // the number of the first row of the first block or chunk
	blocks   []block  // the older rows
	chunks   []*chunk // the rest, which include the newest row
	spare    *chunk   // reused, so that a flood allocates nothing
	opened   openedBlock
}

type chunk struct {
	data []byte
	ends []uint32
}

func (c *chunk) row(i int) []byte {
	if i == 0 {
		return c.data[:c.ends[0]]
	}
	return c.data[c.ends[i-1]:c.ends[i]]
}

func (h *history) len() int { return h.end - h.start }

// chunksStart returns the number of the first row that is in no block.
func (h *history) chunksStart() int { return h.base + len(h.blocks)*chunkRows }

// tail returns the chunk that takes the next row.
func (h *history) tail() *chunk {
	if n := len(h.chunks); n > 0 && len(h.chunks[n-1].ends) < chunkRows {
		return h.chunks[n-1]
	}
	return h.newChunk()
}

func (h *history) newChunk() *chunk {
	size := 0
	if n := len(h.chunks); n > 0 {
		last := h.chunks[n-1]
		size = len(last.data)
		if cap(last.data) > 4*size {
			last.data = slices.Clone(last.data)
		}
	}
	if len(h.chunks) >= mostOpenChunks {
		h.compressOldest()
	}
	c := h.spare
	if h.spare = nil; c == nil {
		c = &chunk{data: make([]byte, 0, size+size/8), ends: make([]uint32, 0, chunkRows)}
	}
	c.data, c.ends = c.data[:0], c.ends[:0]
	h.chunks = append(h.chunks, c)
	return c
}

func (h *history) compressOldest() {
	h.spare = h.chunks[0]
	h.blocks = append(h.blocks, compress(h.spare))
	h.chunks = slices.Delete(h.chunks, 0, 1)
}

// compact compresses all but the newest chunk, and frees the buffers.
func (h *history) compact() {
	for len(h.chunks) > 1 {
		h.compressOldest()
	}
	h.spare, h.opened = nil, openedBlock{}
}

// add saves a row whatever the limit. It takes the tail's data with that row appended.
func (h *history) add(data []byte) {
	c := h.chunks[len(h.chunks)-1]
	c.data, c.ends = data, append(c.ends, uint32(len(data)))
	h.end++
}

func (h *history) addRow(row []byte) { h.add(append(h.tail().data, row...)) }

// push saves a row and drops the oldest past the limit. Narrowing the screen
// can leave more rows than that; they drain two at a time as new ones come.
func (h *history) push(s *screen, y int) {
	h.add(s.pack(h.tail().data, y, s.rows[y].wrapped))
	h.start += min(max(h.len()-h.limit, 0), 2)
	if h.start-h.base >= chunkRows {
		h.dropOldest()
	}
}

func (h *history) dropOldest() {
	h.base += chunkRows
	if len(h.blocks) > 0 {
		h.blocks[0] = ""
		h.blocks = h.blocks[1:]
		return
	}
	h.spare = h.chunks[0]
	h.chunks = slices.Delete(h.chunks, 0, 1)
}

// truncate forgets the rows from number end on.
func (h *history) truncate(end int) {
	h.end, h.staleEnd = end, min(h.staleEnd, end)
	if end == h.base {
		h.blocks, h.chunks = nil, nil
		return
	}
	last, kept := (end-1-h.base)/chunkRows, (end-1-h.base)%chunkRows+1
	if last < len(h.blocks) {
		h.chunks = []*chunk{h.blocks[last].open(new(chunk))}
		h.blocks = slices.Delete(h.blocks, last, len(h.blocks))
	}
	last -= len(h.blocks)
	c := h.chunks[last]
	c.data, c.ends = c.data[:c.ends[kept-1]], c.ends[:kept]
	h.chunks = slices.Delete(h.chunks, last+1, len(h.chunks))
}

// endLine stops the newest row from running on, when the row it ran into is gone.
func (h *history) endLine() {
	if h.len() == 0 || !h.isWrapped(h.end-1) {
		return
	}
	c := h.chunks[len(h.chunks)-1]
	from := len(c.data) - len(h.row(h.end-1))
	c.data = slices.Delete(c.data, from, from+1)
	c.ends[len(c.ends)-1]--
}

func (h *history) clear() {
	*h = history{limit: h.limit, start: h.end, end: h.end, base: h.end}
}

// row returns a row's bytes, until the next call or change.
func (h *history) row(n int) []byte {
	index, i := (n-h.base)/chunkRows, (n-h.base)%chunkRows
	if index < len(h.blocks) {
		return h.opened.get(h.blocks[index]).row(i)
	}
	return h.chunks[index-len(h.blocks)].row(i)
}

func (h *history) line(n int) Line { return Line(h.row(n)) }

func (h *history) isWrapped(n int) bool {
	row := h.row(n)
	return len(row) > 0 && row[0] == markWrapped
}

// clone shares only the blocks, which never change.
func (h *history) clone() *history {
	copied := &history{start: h.start, end: h.end, staleEnd: h.staleEnd, base: h.base, blocks: slices.Clone(h.blocks)}
	for _, c := range h.chunks {
		copied.chunks = append(copied.chunks, &chunk{slices.Clone(c.data), slices.Clone(c.ends)})
	}
	return copied
}

func (t *Terminal) saveToHistory(s *screen, y int) {
	if t.transcript != nil {
		t.transcript.settle(s, y)
		return
	}
	t.history.push(s, y)
	t.tellScrolled(s, y)
}

func (t *Terminal) saveScreenToHistory(s *screen) {
	for y := range s.usedRows() {
		t.saveToHistory(s, y)
	}
	t.endHistoryLine()
}
