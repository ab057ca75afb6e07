package vt

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// A block is a full chunk, compressed with zstd: the size of each row, and then their bytes.
type block string

// maxBlockSize is more than the largest rows can come to, and stops a damaged block from claiming any size.
const maxBlockSize = 64 << 20

// A press is what compresses and opens blocks. It takes a megabyte, so terminals share them, and idle ones are collected.
type press struct {
	encoder       *zstd.Encoder
	decoder       *zstd.Decoder
	plain, packed []byte
}

var presses = sync.Pool{New: func() any {
	// Only a bad option is an error.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true),
		zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(64<<10), zstd.WithLowerEncoderMem(true), zstd.WithEncoderCRC(false))
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBlockSize))
	return &press{encoder: encoder, decoder: decoder}
}}

func compress(c *chunk) block {
	p := presses.Get().(*press)
	defer presses.Put(p)
	p.plain = appendSizes(p.plain[:0], 0, c.ends)
	p.plain = append(p.plain, c.data...)
	p.packed = p.encoder.EncodeAll(p.plain, p.packed[:0])
	return block(p.packed)
}

// appendSizes appends the size of each row, of which the first starts at from.
func appendSizes(b []byte, from uint32, ends []uint32) []byte {
	for _, end := range ends {
		b = binary.AppendUvarint(b, uint64(end-from))
		from = end
	}
	return b
}

// open fills a chunk with the block's rows. A damaged block's are blank.
func (b block) open(c *chunk) *chunk {
	p := presses.Get().(*press)
	defer presses.Put(p)
	p.packed = append(p.packed[:0], b...)
	var err error
	p.plain, err = p.decoder.DecodeAll(p.packed, p.plain[:0])
	ends, rest, isWhole := readSizes(c.ends[:0], p.plain, len(p.plain))
	if err != nil || !isWhole || len(ends) != chunkRows || int(ends[chunkRows-1]) != len(rest) {
		ends, rest = slices.Repeat([]uint32{0}, chunkRows), nil
	}
	c.data, c.ends = append(c.data[:0], rest...), ends
	return c
}

// readSizes appends where each of up to chunkRows rows ends, which may not be past most.
func readSizes(ends []uint32, sizes []byte, most int) (_ []uint32, rest []byte, isWhole bool) {
	end := uint64(0)
	for len(sizes) > 0 && len(ends) < chunkRows {
		size, n := binary.Uvarint(sizes)
		if n <= 0 || size > uint64(min(most, maxBlockSize))-end {
			return ends, nil, false
		}
		sizes = sizes[n:]
		end += size
		ends = append(ends, uint32(end))
	}
	return ends, sizes, true
}

// An openedBlock is the last that was read, since rows are mostly read in order.
type openedBlock struct {
	source block
	rows   *chunk
}

func (o *openedBlock) get(b block) *chunk {
	switch {
	case o.rows == nil:
		o.source, o.rows = b, b.open(new(chunk))
	case o.source != b:
		o.source = b
		b.open(o.rows)
	}
	return o.rows
}
