package vt

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

// codeHistory holds the size of each kept row, then their bytes end to end, so
// the format does not depend on chunkRows. The bytes are copied a chunk at a
// time and not looked at: a Line of any bytes is safe to read.
func codeHistory(c *codec, h *history) {
	codeNumber(c, &h.limit)
	codeNumber(c, &h.start)
	if c.reading {
		readHistoryRows(c, h)
	} else {
		writeHistoryRows(c, h)
	}
}

// kept returns where the kept rows of chunk i start in its data, and their ends.
func (h *history) kept(i int) (from uint32, ends []uint32) {
	ends = h.chunks[i].ends
	if dropped := h.start - h.base; i == 0 && dropped > 0 {
		return ends[dropped-1], ends[dropped:]
	}
	return 0, ends
}

func writeHistoryRows(c *codec, h *history) {
	// One allocation: the rows, two bytes for each size, and the lengths of both.
	room := 2*h.len() + 2*recordHeader
	for _, ch := range h.chunks {
		room += len(ch.data)
	}
	c.data = slices.Grow(c.data, room)
	c.record(func() {
		for i := range h.chunks {
			from, ends := h.kept(i)
			for _, end := range ends {
				c.data = binary.AppendUvarint(c.data, uint64(end-from))
				from = end
			}
		}
	})
	c.record(func() {
		for i, ch := range h.chunks {
			from, _ := h.kept(i)
			c.data = append(c.data, ch.data[from:]...)
		}
	})
}

func readHistoryRows(c *codec, h *history) {
	var sizes, rows []byte
	c.record(func() { sizes = c.data })
	c.record(func() { rows = c.data })
	h.base = h.start
	h.end = h.start
	for len(sizes) > 0 {
		ends := make([]uint32, 0, chunkRows)
		end, most := uint64(0), min(uint64(len(rows)), math.MaxUint32)
		for len(sizes) > 0 && len(ends) < chunkRows {
			size, n := binary.Uvarint(sizes)
			if n <= 0 || size > most-end {
				c.fail("history")
				return
			}
			sizes = sizes[n:]
			end += size
			ends = append(ends, uint32(end))
		}
		h.chunks = append(h.chunks, &chunk{data: bytes.Clone(rows[:end]), ends: ends})
		h.end += len(ends)
		rows = rows[end:]
	}
	if len(rows) > 0 {
		c.fail("history")
	}
}
