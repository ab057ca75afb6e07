package pane

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"log/slog"
	"slices"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/mytty-go/mytty/pane/internal/shared"
	"github.com/mytty-go/mytty/vt"
)

// A checkpoint is taken when replaying what came since the last would cost too much. Each
// limit grows with the checkpoint's size, so that taking them stays a small part of the work.
const (
	leastQuietReplay = 32 << 10
	leastFloodReplay = 2 << 20
	// mostReplay leaves the keeper a quarter of the log to drain into.
	mostReplay = logLimit * 3 / 4
	// mostMarks is for a window that is being dragged.
	mostMarks = 32
	// resizeCost is about how much output takes as long as rewrapping the end of a history.
	resizeCost = 128 << 10
)

// A place is where in a pane's life a checkpoint was taken.
type place struct {
	Offset    int64
	Mark      int    // the last that it has
	Undecoded []byte // as the pane's field
	Size      int    // of the terminal with its history, before it is sealed
}

// A checkpoint is stored as a checksum of the rest, its place's length, its place in JSON, and the compressed terminal.
const checkpointHeader = 8

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func sealCheckpoint(at place, terminal []byte) []byte { return sealCheckpointIn(nil, at, terminal) }

// sealCheckpointIn uses the capacity of room, if that is enough.
func sealCheckpointIn(room []byte, at place, terminal []byte) []byte {
	where, _ := json.Marshal(at) // a place always can be
	before := checkpointHeader + len(where)
	most := before + s2.MaxEncodedLen(len(terminal))
	data := slices.Grow(room[:0], most)[:most]
	binary.LittleEndian.PutUint32(data[4:], uint32(len(where)))
	copy(data[checkpointHeader:], where)
	data = data[:before+len(s2.Encode(data[before:], terminal))]
	binary.LittleEndian.PutUint32(data, crc32.Checksum(data[4:], castagnoli))
	return data
}

func openCheckpoint(data []byte) (at place, terminal *vt.Terminal, err error) {
	if len(data) < checkpointHeader || binary.LittleEndian.Uint32(data) != crc32.Checksum(data[4:], castagnoli) {
		return at, nil, errors.New("its checksum is wrong")
	}
	before := min(checkpointHeader+int(binary.LittleEndian.Uint32(data[4:])), len(data))
	if err := json.Unmarshal(data[checkpointHeader:before], &at); err != nil {
		return at, nil, err
	}
	whole, err := s2.Decode(nil, data[before:])
	if err == nil {
		terminal, err = vt.Restore(whole)
	}
	return at, terminal, err
}

// floodNeedsCheckpoint is asked after each read, under the pane's lock.
func (p *Pane) floodNeedsCheckpoint() bool {
	limit := min(max(16*p.checkpointed.Size, leastFloodReplay), mostReplay)
	return p.log.end-p.checkpointed.Offset >= int64(limit) && p.isKept()
}

// pauseNeedsCheckpoint is called under the pane's lock.
func (p *Pane) pauseNeedsCheckpoint() bool {
	output := p.log.end - p.checkpointed.Offset
	cost := output + int64(len(p.marks))*min(output+int64(p.checkpointed.Size), resizeCost)
	isCostly := cost >= int64(max(p.checkpointed.Size/8, leastQuietReplay))
	return (isCostly || len(p.marks) >= mostMarks) && p.isKept()
}

// checkpointIfPaused is called as the pane settles. While output goes on, it has the pane settle again.
func (p *Pane) checkpointIfPaused() {
	p.mu.Lock()
	isNeeded := p.pauseNeedsCheckpoint() && p.missed == nil
	isDue := time.Since(p.outputAt) >= settleAfter/2 || len(p.marks) >= mostMarks
	if isNeeded && !isDue {
		p.settleSoon()
	}
	p.mu.Unlock()
	if isNeeded && isDue {
		p.checkpointNow()
	}
}

func (p *Pane) checkpointNow() {
	defer p.contain()
	p.reading.Lock()
	defer p.reading.Unlock()
	p.checkpoint()
}

// checkpoint leaves the terminal with the keeper. The caller holds p.reading, so every event so far has been handled.
func (p *Pane) checkpoint() {
	room, release := newScratch()
	defer release()
	p.checkpointIn(room)
}

// checkpointIn returns the checkpoint with the history, if there is any, in the capacity of room.
func (p *Pane) checkpointIn(room []byte) (at place, sealed []byte) {
	p.opts.BeforeCheckpoint()
	at, screen, whole := p.capture(room, (*vt.Terminal).AppendCheckpoint)
	sealedScreen := sealCheckpoint(at, screen)
	if whole == nil {
		p.keepCheckpoint(at, sealedScreen, func() { p.opts.Keeper.link.Drop(p.checkpointName()) })
		return at, nil
	}
	roomLeft := whole[len(whole):]
	sealed = sealCheckpointIn(roomLeft, at, whole)
	blob, err := shared.NewBlob(sealed)
	if err != nil {
		slog.Error("cannot keep a pane's history for the next server", "error", err)
		p.keepCheckpoint(at, sealedScreen, func() {})
		return at, nil
	}
	defer blob.Close()
	p.keepCheckpoint(at, sealedScreen, func() {
		p.opts.Keeper.link.Hold(p.checkpointName(), blob)
		p.rest.blobSize = len(sealed)
		p.restSoon()
	})
	return at, sealed
}

// capture returns the terminal without its history, and also, appended to room, with that if there is any.
func (p *Pane) capture(room []byte, appendWhole func(*vt.Terminal, []byte) []byte) (at place, screen, whole []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.term.guard(func() {
		screen = p.term.AppendScreenCheckpoint(nil)
		whole = appendWhole(p.term.Terminal, room)
	})
	at = place{Offset: p.log.end, Mark: p.lastMark, Undecoded: p.undecoded, Size: len(whole)}
	if slices.Equal(screen, whole) {
		return at, screen, nil
	}
	return at, screen, whole
}

// keepCheckpoint stores the history first. Whichever step is the last to happen, the newest checkpoint has its marks and its log.
func (p *Pane) keepCheckpoint(at place, screen []byte, keepHistory func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.isKept() {
		return
	}
	keepHistory()
	p.keep(screenRecord, screen)
	p.checkpointed = at
	p.marks = slices.DeleteFunc(p.marks, func(m mark) bool { return m.Number <= at.Mark })
	p.keepState()
	p.log.Needed.Store(at.Offset)
}

// Screen returns the screen and the history, in the form that Options.Screen takes.
func (p *Pane) Screen() []byte {
	at, screen, whole := p.capture(nil, (*vt.Terminal).AppendPublicCheckpoint)
	if whole == nil {
		whole = screen
	}
	return sealCheckpoint(at, whole)
}

// showEarlier puts an earlier pane's screen above a new pane's program. One that is damaged is left out.
func (p *Pane) showEarlier(screen []byte) {
	_, terminal, err := openCheckpoint(screen)
	if err != nil {
		slog.Warn("a saved screen is damaged, so its pane starts blank", "error", err)
		return
	}
	p.term.Terminal = terminal
	p.term.Release()
	p.term.Resize(p.opts.Cols, p.opts.Rows)
	p.term.SetHost(p.opts.Host)
	p.term.TakeEvents()
	p.term.TakeReplies()
}
