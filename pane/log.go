package pane

import (
	"github.com/mytty-go/mytty/pane/internal/shared"
	"github.com/mytty-go/mytty/pane/internal/spill"
)

const logLimit = shared.LogLimit

// outputLog is a program's latest raw output. Offsets count every byte
// ever written, so they keep their meaning when old output is dropped.
// Its own fields are guarded by the pane's lock.
type outputLog struct {
	*shared.Log
	end   int64       // how much of it the screen shows
	spill *spill.File // has what comes before Spilled, unless it is nil
}

// An excerpt is some of a log, of which the part on disk is yet to be read.
type excerpt struct {
	from, to int64
	inMemory []byte // its end
	spill    *spill.File
}

// excerpt takes up to most bytes from offset, or from the oldest byte kept if that is later, and none past end.
func (l *outputLog) excerpt(offset, end int64, most int) excerpt {
	end = min(end, l.end)
	from := min(max(offset, l.Start()), end)
	to := min(from+int64(most), end)
	return excerpt{from, to, l.Copy(min(max(l.Spilled.Load(), from), to), to), l.spill}
}

// read may wait for the disk. Output that the disk has lost counts as dropped.
func (e excerpt) read() (data []byte, from int64) {
	data = e.inMemory
	if diskEnd := e.to - int64(len(data)); diskEnd > e.from && e.spill != nil {
		data = append(e.spill.Read(e.from, diskEnd), data...)
	}
	return data, e.to - int64(len(data))
}

// readLog returns an excerpt's bytes and where they start. The pane is not locked.
func (p *Pane) readLog(offset, end int64, most int) (data []byte, from int64) {
	p.mu.Lock()
	e := p.log.excerpt(offset, end, most)
	p.mu.Unlock()
	return e.read()
}
