package vt

import (
	"bytes"
	"slices"
)

// codeHistory holds the rows that are in chunks: the first one's number, the size of each, and
// then their bytes end to end. The blocks before them follow as they are. No bytes are looked
// at, since a Line or a block of any bytes is safe to read.
func codeHistory(c *codec, h *history) {
	firstInChunks := max(h.start, h.chunksStart())
	inBlocks, stale := firstInChunks-h.start, max(h.staleEnd-h.start, 0)
	codeNumber(c, &h.limit)
	codeNumber(c, &firstInChunks)
	if c.reading {
		readChunks(c, h, firstInChunks)
	} else {
		writeChunks(c, h)
	}
	codeList(c, &h.blocks, len(c.data)+len(h.blocks), codeText)
	codeNumber(c, &inBlocks)
	codeNumber(c, &stale)
	if !c.reading {
		return
	}
	h.base = firstInChunks - len(h.blocks)*chunkRows
	h.start = firstInChunks - inBlocks
	h.staleEnd = h.start + stale
	blocksFit := within(inBlocks, 0, len(h.blocks)*chunkRows) && h.start-h.base < chunkRows && (inBlocks == 0 || len(h.chunks) > 0)
	if !blocksFit || !within(stale, 0, h.len()) {
		c.fail("history")
	}
}

// kept returns where the kept rows of chunk i start in its data, and their ends.
func (h *history) kept(i int) (from uint32, ends []uint32) {
	ends = h.chunks[i].ends
	if dropped := h.start - h.chunksStart(); i == 0 && dropped > 0 {
		return ends[dropped-1], ends[dropped:]
	}
	return 0, ends
}

func writeChunks(c *codec, h *history) {
	// One allocation: the rows, two bytes for each size, and the lengths of both.
	room := 2*len(h.chunks)*chunkRows + 2*recordHeader
	for _, ch := range h.chunks {
		room += len(ch.data)
	}
	c.data = slices.Grow(c.data, room)
	c.record(func() {
		for i := range h.chunks {
			from, ends := h.kept(i)
			c.data = appendSizes(c.data, from, ends)
		}
	})
	c.record(func() {
		for i, ch := range h.chunks {
			from, _ := h.kept(i)
			c.data = append(c.data, ch.data[from:]...)
		}
	})
}

func readChunks(c *codec, h *history, first int) {
	var sizes, rows []byte
	c.record(func() { sizes = c.data })
	c.record(func() { rows = c.data })
	h.end = first
	for len(sizes) > 0 {
		ends, rest, isWhole := readSizes(make([]uint32, 0, chunkRows), sizes, len(rows))
		if !isWhole {
			c.fail("history")
			return
		}
		size := ends[len(ends)-1]
		h.chunks = append(h.chunks, &chunk{data: bytes.Clone(rows[:size]), ends: ends})
		h.end += len(ends)
		sizes, rows = rest, rows[size:]
	}
	if len(rows) > 0 {
		c.fail("history")
	}
}
