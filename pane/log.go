package pane

import "slices"

const (
	logLimit = 16 << 20
	logChunk = 64 << 10
)

// outputLog keeps a program's latest raw output. Offsets count every byte
// ever written, so they keep their meaning when old chunks are dropped.
// It is guarded by the pane's lock.
type outputLog struct {
	limit      int64
	start, end int64
	chunks     [][]byte // all but the last are full
}

func (l *outputLog) append(data []byte) {
	for len(data) > 0 {
		if (l.end-l.start)%logChunk == 0 {
			var next []byte
			if l.end-l.start >= l.limit+logChunk {
				next, l.start = l.chunks[0][:0], l.start+logChunk
				l.chunks = slices.Delete(l.chunks, 0, 1)
			} else if len(l.chunks) > 0 {
				next = make([]byte, 0, logChunk)
			}
			l.chunks = append(l.chunks, next)
		}
		last := &l.chunks[len(l.chunks)-1]
		n := min(len(data), logChunk-len(*last))
		*last, data, l.end = append(*last, data[:n]...), data[n:], l.end+int64(n)
	}
}

// read copies up to n bytes from offset, or from the oldest byte kept if that is later.
func (l *outputLog) read(offset int64, n int) (data []byte, from int64) {
	from = min(max(offset, l.start), l.end)
	data = make([]byte, min(int64(n), l.end-from))
	for done := 0; done < len(data); {
		at := from - l.start + int64(done)
		done += copy(data[done:], l.chunks[at/logChunk][at%logChunk:])
	}
	return data, from
}
