package team

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/agentstate"
	"github.com/mytty-go/mytty/mux/internal/kept"
	"github.com/mytty-go/mytty/pane"
)

// The team as it passes to the next server, whose agents are still running. saved.go is for one whose agents are not.

const (
	keptSeats kept.Kind[keptSeat] = "seat"
	keptJobs  kept.Kind[keptJob]  = "job"
)

type keptSeat struct {
	Agent                 *keptAgent `json:",omitempty"`
	Job, Former           string     `json:",omitempty"`
	Title, Note, ToolNote string     `json:",omitempty"`
	Unseen, Ended         bool       `json:",omitempty"`
	Outcome               *int       `json:",omitempty"`
	Heard                 pane.Position
	Exits                 int
}

type keptAgent struct {
	Provider  string
	Argv, Env []string
	PID       int
	Started   uint64
	Tracker   agentstate.Kept
	Box       keptBox
	Task      string
	RunID     string
	Sign      titleSign
	Meter     meter

	Reports, Taskless, SettingUp, Gone, Away, ConfirmsPrompts bool

	RunAt, ChangedAt, GoneAt, TurnEndedAt, ModeHeardAt, ModeTouchedAt time.Time
}

type keptBox struct {
	Draft, Answered                                        int
	Staged, Stale, Dirty, Writing, OthersSent, CommandSent bool
	Owed                                                   []keptPrompt
}

type keptPrompt struct {
	Likeness string
	AfterRun int
	Heard    bool
}

type keptJob struct {
	SavedJob
	Number int
	Seat   string
	Env    []string
	Run    int
	Screen ctl.Content

	GivenKey, Notified string

	HasScreen, Finished, LostFollowUp, Silent, NotOffered bool
}

// touch counts a change to the seat, its agent or its job.
func (s *Seat) touch() {
	s.touchQuietly()
	s.team.touch()
	s.team.notifyLeadOf(s.anyJob())
}

// touchQuietly is touch for a change that nobody is shown or waits for.
func (s *Seat) touchQuietly() {
	if s.team.opts.Keeps {
		s.team.unkeptSeats[s] = true
	}
}

// touchJob counts a change to a job that may have no seat, or that is no longer on the roster.
func (t *Team) touchJob(j *job, isListed bool) {
	if t.opts.Keeps {
		t.unkeptJobs[j] = isListed
	}
}

// Keep adds to changes what has changed since its last call, with the events up to the same moment.
func (t *Team) Keep(changes kept.Records) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for s := range t.unkeptSeats {
		if s.closed {
			keptSeats.Delete(changes, s.key)
		} else {
			keptSeats.Put(changes, s.key, s.keep())
		}
		if j := s.anyJob(); j != nil {
			keptJobs.Put(changes, j.id, j.keep())
		}
	}
	for j, isListed := range t.unkeptJobs {
		if isListed {
			keptJobs.Put(changes, j.id, j.keep())
		} else {
			keptJobs.Delete(changes, j.id)
		}
	}
	clear(t.unkeptSeats)
	clear(t.unkeptJobs)
	t.opts.Events.Keep(changes)
}

// Key names the seat for Recover.
func (s *Seat) Key() string { return s.key }

// Heard returns the last of its pane's events that the seat has acted on.
func (s *Seat) Heard() pane.Position {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	return s.heard
}

func (s *Seat) keep() keptSeat {
	k := keptSeat{Title: s.title, Note: s.note, ToolNote: s.toolNote, Unseen: s.unseen, Outcome: s.outcome, Ended: s.ended, Heard: s.heard, Exits: s.exits}
	if s.agent != nil {
		k.Agent = s.agent.keep()
	}
	if s.job != nil {
		k.Job = s.job.id
	}
	if s.former != nil {
		k.Former = s.former.id
	}
	return k
}

func (a *agent) keep() *keptAgent {
	return &keptAgent{
		Provider: a.spec.Name, Argv: a.argv, Env: a.env, PID: a.process.PID, Started: a.process.Started,
		Tracker: a.Keep(), Box: a.box.keep(), Task: a.task, RunID: a.runID, Sign: a.sign, Meter: a.meter, SettingUp: a.settingUp,
		Reports: a.reports, Taskless: a.taskless, Gone: a.gone, Away: a.away, ConfirmsPrompts: a.confirmsPrompts,
		RunAt: a.runAt, ChangedAt: a.changedAt, GoneAt: a.goneAt, TurnEndedAt: a.turnEndedAt, ModeHeardAt: a.modeHeardAt, ModeTouchedAt: a.modeTouchedAt,
	}
}

func (t *Team) recoverAgent(k *keptAgent) *agent {
	return &agent{
		spec: t.specs.Load().Named(k.Provider), argv: k.Argv, env: k.Env, process: pane.Process{PID: k.PID, Started: k.Started}, steering: newSteering(),
		Tracker: k.Tracker.Recover(), box: recoverBox(k.Box), task: k.Task, runID: k.RunID, sign: k.Sign, meter: k.Meter, settingUp: k.SettingUp,
		reports: k.Reports, taskless: k.Taskless, gone: k.Gone, away: k.Away, confirmsPrompts: k.ConfirmsPrompts,
		runAt: k.RunAt, changedAt: k.ChangedAt, goneAt: k.GoneAt, turnEndedAt: k.TurnEndedAt, modeHeardAt: k.ModeHeardAt, modeTouchedAt: k.ModeTouchedAt,
	}
}

// Recover brings back the last server's jobs, and makes new seats what its seats were.
// They are given by the keys that those had. Call Seat.Resume once a seat's terminal works.
func (t *Team) Recover(all kept.Records, seats map[string]*Seat) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for key, s := range seats {
		s.key = key
	}
	jobs := map[string]*job{}
	byNumber := func(a, b keptJob) int { return cmp.Compare(a.Number, b.Number) }
	for _, old := range slices.SortedFunc(maps.Values(keptJobs.Read(all)), byNumber) {
		jobs[old.ID] = recoveredJob(old, seats[old.Seat])
		t.jobs = append(t.jobs, jobs[old.ID])
		t.lastNumber = old.Number
	}
	for key, old := range keptSeats.Read(all) {
		if s := seats[key]; s != nil {
			s.recover(old, jobs)
		}
	}
}

func (s *Seat) recover(old keptSeat, jobs map[string]*job) {
	s.title, s.note, s.toolNote = old.Title, old.Note, old.ToolNote
	s.unseen, s.ended = old.Unseen, old.Ended
	s.outcome = old.Outcome
	s.heard = old.Heard
	s.exits, s.exitsToSkip = old.Exits, old.Exits
	s.job, s.former = jobs[old.Job], jobs[old.Former]
	if old.Agent != nil {
		s.agent = s.team.recoverAgent(old.Agent)
	}
}

// Abandon closes a recovered seat whose pane did not come back.
func (s *Seat) Abandon() {
	s.Close()
	s.team.locked(func() {
		if s.job != nil {
			s.job.keepScreen(s.term, ctl.Content{PaneID: s.paneID})
		}
	})
}

// Resume sets the timers that a recovered seat's server may have had running.
func (s *Seat) Resume() {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	s.measureWork()
	a := s.liveAgent()
	if a == nil {
		return
	}
	s.readMeter(a)
	s.team.resumeNotices(s.paneID)
	if s.job != nil && a.Run == 0 && !s.job.silent && !a.settingUp {
		s.watchLaunch(a)
	}
	if !a.Active() {
		s.tidyAfterRun(a)
	}
	if a.sign != saysNothing {
		s.makeUpForHooks(a)
	}
	request := a.Request
	if a.box.isAnswered(request) {
		s.after(reportLimit, func() { a.box.forgetAnswer(request) })
	}
	if a.box.mayStartRun() {
		s.after(reportLimit, a.box.forgetCommand)
	}
}
