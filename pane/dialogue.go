package pane

import (
	"slices"
	"strings"
	"sync"

	"github.com/mytty-go/mytty/vt"
)

// dialogue is what has not yet been handed over to whoever talks to the program.
// Its lock comes before the pane's.
type dialogue struct {
	mu sync.Mutex
	replay
	handed   seen
	pending  []piece
	size     int // raw bytes in pending
	dropped  int64
	triggers []*trigger
}

// A piece is one stretch of output, in both of the forms that a caller may ask for.
type piece struct {
	decoded []byte
	text    string
}

// catchUp brings the dialogue to the end of the log, and returns the live text.
func (d *dialogue) catchUp(p *Pane, f Format) (live string) {
	if d.transcript == nil {
		d.transcript = vt.NewTranscript(p.transcriptSize())
	}
	d.dropped += d.advance(p, f.Encoding, d.add)
	live = d.transcript.Live()
	// After a resize the program lays lines out anew, so what is live is as good as settled.
	cols, rows := p.transcriptSize()
	if c, r := d.transcript.Size(); c != cols || r != rows {
		finished := strings.LastIndexByte(live, '\n') + 1
		d.add(nil, live[:finished])
		d.transcript, live = vt.NewTranscript(cols, rows), live[finished:]
		_, _ = d.transcript.Write([]byte(live))
	}
	return live
}

func (d *dialogue) add(decoded []byte, settled string) {
	for _, t := range d.triggers {
		t.addSettled(settled)
	}
	d.pending, d.size = append(d.pending, piece{slices.Clone(decoded), d.handed.fresh(settled)}), d.size+len(decoded)
	// A wait on an endless program holds no more than the log does.
	for d.size-len(d.pending[0].decoded) >= logLimit {
		d.size, d.dropped = d.size-len(d.pending[0].decoded), d.dropped+int64(len(d.pending[0].decoded))
		d.pending[0], d.pending = piece{}, d.pending[1:]
	}
}

// TakeNew returns the output that no earlier call has, and marks it handed over.
func (p *Pane) TakeNew(f Format) Passage {
	d := &p.dialogue
	d.mu.Lock()
	defer d.mu.Unlock()
	live := d.catchUp(p, f)
	var text strings.Builder
	for _, piece := range d.pending {
		if f.KeepANSI {
			text.Write(piece.decoded)
		} else {
			text.WriteString(piece.text)
		}
	}
	passage := Passage{text.String() + d.handed.peek(live), d.offset, d.dropped}
	if f.KeepANSI {
		passage.Text = withNewlines(text.String())
	}
	d.handed, d.pending, d.size, d.dropped = seen(live), nil, 0, 0
	p.keepDialogue()
	return passage
}
