package pane

import (
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/mytty-go/mytty/pane/internal/shared"
	"github.com/mytty-go/mytty/vt"
)

// A Position tells one of a pane's events from every other: it is the Count-th, from 1,
// that the output between two offsets gave when it was read in one piece.
type Position struct {
	From, To int64
	Count    int
}

// missed is what a replay found that no server had acted on.
type missed struct {
	events  []missedEvent
	replies []byte
	stamps  []shared.Stamp
	gaveUp  bool // there was no replay, and the screen is blank
}

type missedEvent struct {
	event
	at Position
}

func (m *missed) hasStartMark() bool {
	return slices.ContainsFunc(m.events, func(e missedEvent) bool { return isStartMark(e.event) })
}

// stampsUpTo counts the stamps that are not past an offset.
func (m *missed) stampsUpTo(offset int64) int {
	return sort.Search(len(m.stamps), func(i int) bool { return m.stamps[i].Offset > offset })
}

// nextStamp returns the offset of the first stamp that is past an offset, or 0.
func (m *missed) nextStamp(offset int64) int64 {
	i := m.stampsUpTo(offset)
	if i == len(m.stamps) {
		return 0
	}
	return m.stamps[i].Offset
}

// timeAt returns when the keeper read the output at an offset, or else fallback.
func (m *missed) timeAt(offset int64, fallback time.Time) time.Time {
	i := m.stampsUpTo(offset)
	if i == 0 {
		return fallback
	}
	return m.stamps[i-1].Time
}

// takeUpTo removes and returns the events that are not known to have come after a moment.
func (m *missed) takeUpTo(moment time.Time) []missedEvent {
	count := len(m.events)
	if i := slices.IndexFunc(m.stamps, func(s shared.Stamp) bool { return s.Time.After(moment) }); i >= 0 {
		count = sort.Search(count, func(n int) bool { return m.events[n].at.From >= m.stamps[i].Offset })
	}
	taken := m.events[:count]
	m.events = m.events[count:]
	return taken
}

// maxStrikes is more than one, since a server may die of anything while it replays.
const maxStrikes = 3

// replaying lets a pane that is under suspicion replay alone, so that another crash counts against no other.
var replaying sync.RWMutex

const gaveUpMessage = "mytty: this screen kept crashing the server, so it was cleared; its program runs on\r\n"

// replaySafely rebuilds the terminal, unless that has ended too many servers. The pane is locked, and nobody else has it.
func (p *Pane) replaySafely(state keptState, heard Position) {
	history := p.opts.Keeper.link.Take(p.checkpointName())
	if history != nil {
		defer history.Close()
	}
	switch strikes := p.log.Strikes.Load(); {
	case strikes >= maxStrikes:
		p.giveUpScreen(state)
		return
	case strikes > 0:
		replaying.Lock()
		defer replaying.Unlock()
	default:
		replaying.RLock()
		defer replaying.RUnlock()
	}
	p.log.Strikes.Add(1)
	p.loadCheckpoint(history)
	p.missed.stamps = p.log.Stamps(p.log.end)
	for _, m := range state.Marks {
		if m.Number > p.lastMark {
			p.replayUpTo(m.Offset, heard)
			p.apply(m)
			p.marks = append(p.marks, m)
		}
	}
	p.replayUpTo(p.log.End(), heard)
	if p.term.cols != state.Cols || p.term.rows != state.Rows { // its marks went with a checkpoint that was damaged
		p.term.Resize(state.Cols, state.Rows)
	}
	p.log.Strikes.Store(0)
}

func (p *Pane) giveUpScreen(state keptState) {
	p.missed.gaveUp = true
	p.log.end = p.log.End()
	if len(state.Marks) > 0 {
		p.lastMark = state.Marks[len(state.Marks)-1].Number
	}
	p.term.Resize(state.Cols, state.Rows)
	_, _ = p.term.Write([]byte(gaveUpMessage))
}

// replayPiece is about what one read of a terminal gives, so a title that came and went is seen as it would have been.
const replayPiece = 4 << 10

// replayUpTo shows the log up to an offset. Its pieces end where what was heard or answered does, and at each stamp.
func (p *Pane) replayUpTo(end int64, heard Position) {
	answered := p.log.Answered.Load()
	for p.log.end < end {
		at := Position{From: p.log.end, To: min(p.log.end+replayPiece, end)}
		for _, stop := range []int64{heard.From, answered, p.missed.nextStamp(at.From)} {
			if at.From < stop {
				at.To = min(at.To, stop)
			}
		}
		isHeardInPart := at.From == heard.From && heard.To > heard.From
		if isHeardInPart {
			at.To = heard.To
		}
		p.log.end = at.To
		data, _ := p.log.excerpt(at.From, at.To, logLimit).read()
		for _, e := range p.interpret(data, at.To) {
			at.Count++
			isNews := at.From >= heard.To || isHeardInPart && at.Count > heard.Count
			// A copy is for the terminal of that moment, and may well have reached it.
			if isNews && e.Kind != vt.Clipboard {
				p.missed.events = append(p.missed.events, missedEvent{e, at})
			}
		}
		if replies := p.term.TakeReplies(); at.From >= answered {
			p.missed.replies = append(p.missed.replies, replies...)
			p.outputAt = time.Now()
		}
	}
}
