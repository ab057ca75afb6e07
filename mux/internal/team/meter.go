package team

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
)

// A meter adds up what an agent has reported of one conversation. It is kept as it is.
type meter struct {
	Path   string // of the transcript
	Offset int64  // up to which that has been read

	Model           string
	HasTokens       bool
	Input, Output   float64
	Context, Window float64 // 0 if unknown
	Percent, Cost   *float64

	// One reply may be recorded several times, as it grows.
	LastID                string
	LastInput, LastOutput float64
}

func valueOf(figure *float64) float64 { return *cmp.Or(figure, new(0.0)) }

func (m *meter) add(f agentspec.Figures) {
	m.Model = cmp.Or(names.Shorten(f.Model), m.Model)
	m.Window = cmp.Or(valueOf(f.Window), m.Window)
	m.Context = cmp.Or(valueOf(f.Context), m.Context)
	m.Percent = cmp.Or(f.Percent, m.Percent)
	if f.Compacts {
		m.Context = 0
		m.Percent = nil
	}
	if f.Cost != nil && *f.Cost >= valueOf(m.Cost) { // reports may overtake each other
		m.Cost = f.Cost
	}
	if f.Input == nil && f.Output == nil {
		return
	}
	switch {
	case f.Totals:
		m.Input = 0
		m.Output = 0
	case f.ID != "" && f.ID == m.LastID:
		m.Input -= m.LastInput
		m.Output -= m.LastOutput
	}
	m.HasTokens = true
	m.LastID, m.LastInput, m.LastOutput = f.ID, valueOf(f.Input), valueOf(f.Output)
	m.Input += m.LastInput
	m.Output += m.LastOutput
}

// turnTo starts afresh on another transcript. What was reported before there was any is that one's.
func (m *meter) turnTo(path string) {
	if m.Path != "" {
		*m = meter{Window: m.Window}
	}
	m.Path = path
}

// usage is nil until tokens have been reported.
func (m *meter) usage() *ctl.Usage {
	if !m.HasTokens {
		return nil
	}
	usage := &ctl.Usage{Model: m.Model, InputTokens: int64(m.Input), OutputTokens: int64(m.Output), ContextPercent: m.Percent, CostUSD: m.Cost}
	if m.Percent == nil && m.Context > 0 && m.Window > 0 {
		usage.ContextPercent = new(math.Round(1000*m.Context/m.Window) / 10)
	}
	return usage
}

// metering is how the reading of a transcript stands.
type metering struct{ isWanted, isUnderWay bool }

// meterLimit is how long the end of a turn waits for its figures.
const meterLimit = 500 * time.Millisecond

// meterHook takes a hook's figures, and has a job's last be there when its run ends. It takes the lock.
func (s *Seat) meterHook(hook Hook) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	a := s.liveAgent()
	isTheAgents := a != nil && a.spec.Name == hook.spec.Name && (a.Session == "" || a.Session == hook.report.Session)
	if s.closed || !isTheAgents {
		return
	}
	if hook.figures != nil {
		a.meter.add(*hook.figures)
		s.apply(a, nil)
		s.readMeter(a)
	}
	if hook.report.Moment == agentspec.Done {
		s.readMeter(a)
		s.team.awaitFor(context.Background(), meterLimit, func() bool { return !a.metering.isUnderWay })
	}
}

// readMeterAfterRun allows for a transcript that is written a moment after the report.
func (s *Seat) readMeterAfterRun(a *agent) {
	if len(a.spec.Usage.Records) > 0 {
		s.after(time.Second, func() { s.readMeter(a) })
	}
}

// meterGap is the least time between the reads that status reports ask for, since each may search processes for the transcript.
const meterGap = 100 * time.Millisecond

type meterPace struct {
	readAt time.Time
	isOwed bool
}

// readMeterSoon is readMeter for the live agent, now or once meterGap has passed.
func (s *Seat) readMeterSoon() {
	a, pace := s.liveAgent(), &s.meterPace
	if a == nil || pace.isOwed {
		return
	}
	if left := meterGap - time.Since(pace.readAt); left > 0 {
		pace.isOwed = true
		s.after(left, func() {
			pace.isOwed = false
			s.readMeterSoon()
		})
		return
	}
	pace.readAt = time.Now()
	s.readMeter(a)
}

// readMeter reads, in the background, what the agent's transcript has gained.
func (s *Seat) readMeter(a *agent) {
	if len(a.spec.Usage.Records) == 0 {
		return
	}
	a.metering.isWanted = true
	if a.metering.isUnderWay {
		return
	}
	a.metering.isUnderWay = true
	s.team.opts.Guard.Go("reading a transcript", func() {
		s.team.mu.Lock()
		defer s.team.mu.Unlock()
		for a.metering.isWanted {
			a.metering.isWanted = false
			s.catchUpMeter(a)
		}
		a.metering.isUnderWay = false
		s.team.wake()
	})
}

// catchUpMeter lets go of the lock while it reads.
func (s *Seat) catchUpMeter(a *agent) {
	path, before := a.Transcript, a.meter
	mayLookForIt := path == "" && !a.gone && !a.HasHooks
	var read transcriptPart
	s.team.unlocked(func() {
		if mayLookForIt {
			path = findTranscript(a.spec, a.env, s.term.Foreground())
		}
		path = cmp.Or(path, before.Path)
		if path == before.Path {
			read = readTranscript(a.spec, path, before.Offset)
		} else {
			read = readTranscript(a.spec, path, 0)
		}
	})
	if path == before.Path && read.end == before.Offset {
		return
	}
	if path != before.Path || read.start != before.Offset {
		a.meter.turnTo(path)
	}
	a.meter.Offset = read.end
	for _, figures := range read.figures {
		a.meter.add(figures)
	}
	if j := s.job; j != nil && s.agent == a {
		j.followMeter(a)
	}
	s.touch()
}
