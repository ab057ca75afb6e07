package pane

// Once a pane's output eases off, it gives back the memory that it needed for speed.

import (
	"log/slog"
	"time"

	"github.com/mytty-go/mytty/pane/internal/spill"
)

const (
	restAfter = time.Second
	// A pane that printed floodAtRest while it waited to rest is still in a flood, which would soon drop whatever it put away.
	floodAtRest = 1 << 20
	// worthResting is the least output, or checkpoint in memory, that a pane puts away.
	worthResting = 256 << 10
)

// rest is guarded by the pane's lock.
type rest struct {
	isDue    bool  // or under way
	dueAt    int64 // the log's end when it became so
	lastAt   int64 // and at the last rest
	blobSize int   // of the checkpoint that the keeper has in memory
}

// restSoon is called under the pane's lock.
func (p *Pane) restSoon() {
	holdsMuch := p.log.end-p.rest.lastAt+int64(p.rest.blobSize) >= worthResting
	if holdsMuch && !p.rest.isDue && !p.closed {
		p.rest.isDue, p.rest.dueAt = true, p.log.end
		time.AfterFunc(restAfter, p.takeRest)
	}
}

func (p *Pane) takeRest() {
	defer p.contain()
	if p.beginRest() {
		p.putAway()
		trimSoon()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rest.isDue = false
	p.restSoon()
}

func (p *Pane) beginRest() (hasBegun bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || p.missed != nil || p.log.end-p.rest.dueAt >= floodAtRest {
		return false
	}
	p.term.Compact()
	p.rest.lastAt = p.log.end
	return true
}

// putAway moves the checkpoint and the log to the disk. What cannot go there stays in memory.
func (p *Pane) putAway() {
	w := &spill.Writer{File: p.spillFile()}
	err := p.spillCheckpoint(w)
	if err == nil && w.File != nil {
		err = p.spillLog(w)
	}
	if err != nil {
		slog.Warn("a pane's old output stays in memory", "error", err)
	}
}

// spillFile makes the pane's file the first time. It returns nil if none may be written now.
func (p *Pane) spillFile() *spill.File {
	p.mu.Lock()
	existing := p.log.spill
	p.mu.Unlock()
	disk := p.opts.Disk
	if disk == nil || !disk.HasRoom() {
		return nil
	} else if existing != nil {
		return existing
	}
	file, err := disk.NewFile()
	if err != nil {
		slog.Warn("a pane's old output stays in memory", "error", err)
		return nil
	}
	key := spill.NewKey()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.log.spill, _ = spill.Open(file, key) // only a bad key is an error
	if p.isKept() {
		p.opts.Keeper.link.Hold(p.spillName(), file)
		p.keep(spillRecord, key)
	}
	return p.log.spill
}

// spillCheckpoint takes one in memory first, so that a server that dies as it writes the file leaves one that is whole.
func (p *Pane) spillCheckpoint(w *spill.Writer) error {
	room, release := newScratch()
	defer release()
	at, sealed := p.checkpointForRest(room)
	if sealed == nil || w.File == nil {
		return nil
	}
	if err := w.PutCheckpoint(sealed); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if isNewest := p.checkpointed.Offset == at.Offset && p.checkpointed.Mark == at.Mark; isNewest && p.isKept() {
		p.opts.Keeper.link.Drop(p.checkpointName())
	}
	return nil
}

func (p *Pane) checkpointForRest(room []byte) (at place, sealed []byte) {
	p.reading.Lock()
	defer p.reading.Unlock()
	if p.opts.Keeper.PID() != 0 {
		at, sealed = p.checkpointIn(room)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rest.blobSize = 0 // even if it stays, or a pane with no disk would rest over and over
	return at, sealed
}

// spillLog leaves in memory what the next server would replay.
func (p *Pane) spillLog(w *spill.Writer) error {
	p.mu.Lock()
	first, end := max(p.log.Spilled.Load(), p.log.Start())/spill.BlockSize, p.log.end/spill.BlockSize
	if p.isKept() {
		end = p.checkpointed.Offset / spill.BlockSize
	}
	p.mu.Unlock()
	block := make([]byte, spill.BlockSize)
	for n := first; n < end; n++ {
		p.copyBlock(block, n)
		if err := w.PutBlock(n, block); err != nil {
			return err
		}
	}
	p.reading.Lock()
	defer p.reading.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.log.Release(end * spill.BlockSize)
	return nil
}

// copyBlock leaves alone the part that the log has dropped, which nobody will ask for.
func (p *Pane) copyBlock(block []byte, n int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	from := n * spill.BlockSize
	dropped := min(max(p.log.Start()-from, 0), spill.BlockSize)
	p.log.CopyTo(block[dropped:], from+dropped)
}
