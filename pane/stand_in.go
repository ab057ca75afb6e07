package pane

import (
	"slices"

	"github.com/mytty-go/mytty/pane/internal/shared"
	"github.com/mytty-go/mytty/vt"
)

// A standIn is a second terminal that shows only what was printed after it was made, since cells do not say how old they are.
type standIn struct {
	term     *vt.Terminal
	offset   int64 // in the log
	firstRow int
}

// outOfReach is more rows of history than a resize can bring back onto the screen.
const outOfReach = 2000

// newStandIn is called under the pane's lock.
func (p *Pane) newStandIn() *standIn {
	s := &standIn{term: p.term.Blank(), offset: p.log.end}
	s.firstRow = s.term.Glance().HistoryEnd
	return s
}

// advance shows some more of the log, as the pane's terminal was given it, and reports whether there was any.
func (s *standIn) advance(p *Pane, end int64) bool {
	data, from := p.readLog(s.offset, end, shared.ReadSize)
	used := len(data)
	if enc := p.opts.Program.Encoding; enc != nil {
		data, used = decode(enc, data) // the rest of a character may be yet to come
	}
	if p.OnPipes() {
		data = withCarriageReturns(data)
	}
	_, _ = s.term.Write(data)
	s.term.TakeEvents()
	s.term.TakeReplies()
	before := s.offset
	s.offset = from + int64(used)
	return s.offset > before
}

// isLikePane reports whether the old text has gone from the pane too, so that it can be followed in the stand-in's place. The pane is locked.
func (s *standIn) isLikePane(p *Pane, screen vt.Snapshot) bool {
	hasScrolledAway := screen.HistoryEnd-s.firstRow >= outOfReach && !screen.Alternate
	return hasScrolledAway && s.offset == p.log.end && slices.Equal(screen.Lines, p.term.Glance().Lines)
}
