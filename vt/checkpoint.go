package vt

import (
	"errors"
	"fmt"
)

// A checkpoint is a byte for its format, a byte for what it holds, and one
// record (codec.go). Older checkpoints must stay readable, so:
//
//   - A new field goes at the end of its record, and needs no new format.
//     Where it is absent, it keeps the value that New gave it.
//   - Moving or dropping a field, or changing what one means, needs a new
//     format. So does changing how a Line is packed.
const (
	checkpointFormat = 1

	holdsTerminal   = 'T'
	holdsTranscript = 'S'

	// The largest that a checkpoint may claim to be. The first is layout.MaxSide.
	maxSide           = 1000
	maxTranscriptCols = 4096
)

// AppendCheckpoint appends all that Restore needs to bring the terminal back,
// except replies and events that have not been taken. It changes nothing that
// can be read. The caller adds any compression or checksum.
func (t *Terminal) AppendCheckpoint(b []byte) []byte {
	return appendCheckpoint(b, holdsTerminal, func(c *codec) { codeTerminal(c, t, maxSide) })
}

// AppendPublicCheckpoint leaves out what the program has copied, which was never shown and may be a secret.
func (t *Terminal) AppendPublicCheckpoint(b []byte) []byte {
	kept := t.copies
	defer func() { t.copies = kept }()
	t.copies = copies{}
	return t.AppendCheckpoint(b)
}

// AppendScreenCheckpoint is AppendPublicCheckpoint as if the history had just been cleared.
func (t *Terminal) AppendScreenCheckpoint(b []byte) []byte {
	kept := t.history
	defer func() { t.history = kept }()
	t.history.clear()
	return t.AppendPublicCheckpoint(b)
}

// Restore returns a terminal that goes on exactly as the checkpointed one would
// have. Only past 3 MB of links on the screen may the two refuse different ones.
//
// Damage is an error, unless it still spells a terminal that is safe to use.
// Like any edited rows, the restored ones wait in buffers until Settle.
func Restore(checkpoint []byte) (*Terminal, error) {
	t := new(Terminal)
	err := readCheckpoint(checkpoint, holdsTerminal, func(c *codec) { codeTerminal(c, t, maxSide) })
	if err != nil {
		return nil, err
	}
	if err := t.validate(); err != nil {
		return nil, err
	}
	return t, nil
}

// AppendCheckpoint appends all that RestoreTranscript needs, including settled
// text that has not been taken. It changes nothing that can be read.
func (tr *Transcript) AppendCheckpoint(b []byte) []byte {
	return appendCheckpoint(b, holdsTranscript, func(c *codec) { codeTranscript(c, tr) })
}

// RestoreTranscript is Restore for a Transcript.
func RestoreTranscript(checkpoint []byte) (*Transcript, error) {
	tr := &Transcript{term: new(Terminal)}
	err := readCheckpoint(checkpoint, holdsTranscript, func(c *codec) { codeTranscript(c, tr) })
	if err != nil {
		return nil, err
	}
	if err := tr.validate(); err != nil {
		return nil, err
	}
	tr.term.transcript = tr
	return tr, nil
}

func appendCheckpoint(b []byte, holds byte, body func(*codec)) []byte {
	c := &codec{data: append(b, checkpointFormat, holds)}
	c.record(func() { body(c) })
	return c.data
}

func readCheckpoint(checkpoint []byte, holds byte, body func(*codec)) error {
	switch {
	case len(checkpoint) > 0 && checkpoint[0] > checkpointFormat:
		return fmt.Errorf("checkpoint format %d is newer than this version's %d", checkpoint[0], checkpointFormat)
	case len(checkpoint) < 2+recordHeader || checkpoint[0] == 0:
		return damaged("header")
	case checkpoint[1] != holds:
		return errors.New("checkpoint is of another kind")
	}
	c := &codec{reading: true, data: checkpoint[2:]}
	c.record(func() { body(c) })
	if len(c.data) > 0 {
		return damaged("end")
	}
	return c.err
}
