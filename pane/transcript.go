package pane

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/mytty-go/mytty/vt"
)

// pipeWidth is the width at which output to a pipe is laid out: wide enough that a redrawn line does not wrap.
const pipeWidth = 4096

// Format says how to turn output into text.
type Format struct {
	Encoding encoding.Encoding // the pane's own if nil
	KeepANSI bool              // leave the control sequences in, and apply none
}

// Passage is some of a pane's output, as text.
type Passage struct {
	Text    string
	End     int64 // the offset after it
	Dropped int64 // raw bytes before it that the log no longer has
}

// A replay follows the output log into a transcript. It runs only when someone
// asks for text, so a pane that nobody talks to pays nothing for it.
type replay struct {
	transcript *vt.Transcript
	offset     int64
}

// Encoding returns what the program writes and reads, or override if that is set.
func (p *Pane) Encoding(override encoding.Encoding) encoding.Encoding {
	switch {
	case override != nil:
		return override
	case p.opts.Program.Encoding != nil:
		return p.opts.Program.Encoding
	}
	return unicode.UTF8
}

func (p *Pane) transcriptSize() (cols, rows int) {
	info := p.Info()
	if p.OnPipes() {
		return pipeWidth, info.Rows
	}
	return info.Cols, info.Rows
}

// advance reads the log up to its present end, passing on each piece's decoded
// bytes and the text that it settled. It returns how much the log had dropped.
func (r *replay) advance(p *Pane, enc encoding.Encoding, piece func(decoded []byte, settled string)) (dropped int64) {
	return r.advanceTo(p, p.Info().Printed, enc, piece)
}

func (r *replay) advanceTo(p *Pane, end int64, enc encoding.Encoding, piece func(decoded []byte, settled string)) (dropped int64) {
	for r.offset < end {
		raw, from := p.readLog(r.offset, end, chunkSize)
		decoded, used := decode(p.Encoding(enc), raw)
		dropped, r.offset = dropped+from-r.offset, from+int64(used)
		if used == 0 && len(raw) > 0 {
			break // the rest of a character is yet to come
		}
		if p.OnPipes() {
			_, _ = r.transcript.Write(withCarriageReturns(decoded))
		} else {
			_, _ = r.transcript.Write(decoded)
		}
		piece(decoded, r.transcript.TakeSettled())
	}
	return dropped
}

// Recall returns the retained output from an offset on. It consumes nothing.
func (p *Pane) Recall(offset int64, f Format) Passage {
	r := replay{vt.NewTranscript(p.transcriptSize()), offset}
	var text strings.Builder
	dropped := r.advance(p, f.Encoding, func(decoded []byte, settled string) {
		if f.KeepANSI {
			text.Write(decoded)
		} else {
			text.WriteString(settled)
		}
	})
	if f.KeepANSI {
		return Passage{withNewlines(text.String()), r.offset, dropped}
	}
	return Passage{text.String() + r.transcript.Live(), r.offset, dropped}
}

func withNewlines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
