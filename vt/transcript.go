package vt

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// A Transcript turns output into the text that a person would have seen:
// redraws applied, styles dropped, soft wraps undone, and nothing forgotten.
//
// It is a Terminal whose rows scroll off into plain text. That text is
// settled; what is still on the screen is live, and may yet be redrawn.
type Transcript struct {
	term    *Terminal
	settled []byte
	whole   int // of settled, the bytes up to the last line's end
}

// maxLiveLine is how much of an unfinished line may scroll off before it settles anyway.
const maxLiveLine = 64 << 10

// NewTranscript returns the transcript of a terminal of this size.
func NewTranscript(cols, rows int) *Transcript {
	tr := &Transcript{term: New(cols, rows, 0)}
	tr.term.transcript = tr
	return tr
}

// Write interprets UTF-8 output. It never fails.
func (tr *Transcript) Write(data []byte) (int, error) {
	defer tr.term.TakeEvents()
	defer tr.term.TakeReplies()
	return tr.term.Write(data)
}

// Size returns the columns and rows.
func (tr *Transcript) Size() (cols, rows int) { return tr.term.Size() }

// TakeSettled returns the text that has settled since the last call.
func (tr *Transcript) TakeSettled() string {
	if len(tr.settled)-tr.whole > maxLiveLine {
		tr.whole = len(tr.settled)
	}
	text := string(tr.settled[:tr.whole])
	tr.settled, tr.whole = append(tr.settled[:0], tr.settled[tr.whole:]...), 0
	return text
}

// Live returns the text that follows what has been taken. It reaches at least
// to the cursor, so a prompt keeps its space and a finished line its newline.
func (tr *Transcript) Live() string {
	t, text := tr.term, bytes.Clone(tr.settled)
	if t.OnAlternate() {
		for y := range t.primary.usedRows() {
			text = tr.appendRow(text, t.primary, y)
		}
	}
	last := max(t.screen.usedRows()-1, t.cur.y)
	for y := range last {
		text = tr.appendRow(text, t.screen, y)
	}
	cells, keep := t.screen.view(last), 0
	if last == t.cur.y {
		if keep = t.cur.x; t.cur.pendingWrap {
			keep++
		}
	}
	for len(cells) > keep && cells[len(cells)-1].r == ' ' {
		cells = cells[:len(cells)-1]
	}
	return string(append(tr.appendCells(text, cells), bytes.Repeat([]byte{' '}, max(keep-len(cells), 0))...))
}

// BeforeCursor returns the cursor's row up to there, which leaves a right-hand prompt out.
func (tr *Transcript) BeforeCursor() string {
	t := tr.term
	cells := t.screen.view(t.cur.y)
	text := tr.appendCells(nil, cells[:min(t.cur.x, len(cells))])
	return string(text) + strings.Repeat(" ", max(t.cur.x-len(cells), 0))
}

func (tr *Transcript) settle(s *screen, y int) {
	if tr.settled = tr.appendRow(tr.settled, s, y); !s.rows[y].wrapped {
		tr.whole = len(tr.settled)
	}
}

func (tr *Transcript) appendRow(text []byte, s *screen, y int) []byte {
	if f := &s.rows[y].flood; f.open {
		text = f.appendText(text)
	} else {
		text = tr.appendCells(text, s.view(y))
	}
	if s.rows[y].wrapped {
		return text
	}
	return append(bytes.TrimRight(text, " "), '\n')
}

func (tr *Transcript) appendCells(text []byte, cells []cell) []byte {
	inTab := false
	for _, c := range cells {
		switch {
		case c.r < utf8.RuneSelf:
			text = append(text, byte(c.r))
		case c.r == tabStart:
			text = append(text, '\t')
		case c.r == tabFill && !inTab: // its start was overwritten
			text = append(text, ' ')
		case isCluster(c.r):
			text = append(text, tr.term.tables.text(c.r)...)
		case c.r != spacer && c.r != tabFill:
			text = utf8.AppendRune(text, c.r)
		}
		inTab = c.r == tabStart || inTab && c.r == tabFill
	}
	return text
}
