package vt

import (
	"bytes"
	"strings"
)

// A Lookout follows a terminal's output for text that does not stay on the screen:
// rows that scroll off, and rows that are drawn over or erased, however soon.
type Lookout struct {
	tr *Transcript
	// unseenRows counts the rows, up to the cursor's, that were printed on since the last glimpse.
	unseenRows int
	sawFrame   bool
}

// Lookout returns one that goes on from the terminal as it is now. With blank, it has none of the text so far.
func (t *Terminal) Lookout(blank bool) *Lookout {
	copied, err := Restore(t.AppendScreenCheckpoint(nil))
	if err != nil { // it is larger than a checkpoint can be
		copied = New(t.cols, t.rows, 0)
	}
	if blank {
		copied.held = nil
		for y := range copied.rows {
			copied.primary.erase(y, 0, copied.cols, cell{r: ' '})
			copied.screen.erase(y, 0, copied.cols, cell{r: ' '})
		}
	}
	copied.transcript = &Transcript{term: copied}
	return &Lookout{tr: copied.transcript}
}

// Resize follows the terminal's. Rows that no longer fit are dropped, so take a Snapshot first.
func (l *Lookout) Resize(cols, rows int) { l.tr.term.Resize(cols, rows) }

// Snapshot reads the screen.
func (l *Lookout) Snapshot() Snapshot { return l.tr.term.Snapshot() }

// Follow interprets output. It returns the lines that scrolled off, and
// the rows as they stood whenever the program turned to draw somewhere else.
func (l *Lookout) Follow(data []byte) (scrolled, glimpsed string) {
	var glimpses []byte
	for len(data) > 0 {
		length, printsText := l.harmlessRun(data)
		if length == 0 {
			glimpses = l.appendGlimpse(glimpses)
			length = 1 // the rest of a sequence follows a byte at a time
			if !l.isMidSequence() {
				length, _ = l.controlAt(data)
			}
		}
		_, _ = l.tr.Write(data[:length])
		if printsText {
			wraps := length/l.tr.term.cols + 1
			l.unseenRows += wraps
		}
		if l.unseenRows > 0 {
			l.unseenRows += bytes.Count(data[:length], []byte{'\n'})
		}
		l.sawFrame = l.sawFrame || l.tr.term.modes.synchronized
		data = data[length:]
	}
	return l.tr.TakeSettled(), string(glimpses)
}

func (l *Lookout) isMidSequence() bool {
	state := l.tr.term.parser.state
	return state == inEscape || state == inCSI
}

// harmlessRun returns how much of data comes before the first control that could cost text.
func (l *Lookout) harmlessRun(data []byte) (length int, printsText bool) {
	if l.isMidSequence() {
		return 0, false
	}
	for length < len(data) {
		if data[length] >= ' ' {
			printsText = true
			length++
			continue
		}
		size, costsText := l.controlAt(data[length:])
		if costsText {
			break
		}
		length += size
	}
	return length, printsText
}

// controlAt measures the control or the sequence that data starts with. One that is cut short may cost text.
func (l *Lookout) controlAt(data []byte) (size int, costsText bool) {
	t := l.tr.term
	switch data[0] {
	case '\r':
		return 1, len(data) == 1 || data[1] != '\n' && data[1] != '\r'
	case '\n':
		return 1, t.OnAlternate() || t.margins.top > 0
	case '\b':
		return 1, true
	case esc:
		return sequenceAt(data)
	}
	return 1, false
}

func sequenceAt(data []byte) (size int, costsText bool) {
	if len(data) == 1 {
		return 1, true
	}
	if data[1] != '[' {
		return 2, strings.IndexByte("8DEMc", data[1]) >= 0
	}
	size = 2
	for size < len(data) && data[size] >= ' ' && data[size] < '@' {
		size++
	}
	if size == len(data) {
		return size, true
	}
	final := data[size]
	erasesAhead := final == 'K' && (size == 2 || data[2] == '0')
	return size + 1, final != 'm' && final != 'C' && !erasesAhead
}

// appendGlimpse adds the rows that are unseen. Half a synchronized frame is never on the screen, so it stays unseen.
func (l *Lookout) appendGlimpse(text []byte) []byte {
	t := l.tr.term
	if l.unseenRows == 0 || t.modes.synchronized {
		return text
	}
	first := max(t.cur.y+1-l.unseenRows, 0)
	last := t.cur.y
	if l.sawFrame { // it may have drawn anywhere
		first, last = 0, t.rows-1
	}
	l.unseenRows = 0
	l.sawFrame = false
	for first > 0 && t.screen.rows[first-1].wrapped {
		first--
	}
	for y := first; y <= last; y++ {
		if t.screen.rows[y].length() > 0 {
			text = l.tr.appendRow(text, t.screen, y)
		}
	}
	return text
}
