package team

import (
	"cmp"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/worktree"
)

// A job mirrors its agent until one run finishes, and then holds that outcome.
// Only this file writes its fields.
//
//	launching --> running <--> waiting-approval, waiting-input
//	    |            |
//	    |            +--> succeeded, failed, disconnected --a follow-up, a resume or a run of its own--> running
//	    +--> launch-failed, which it leaves if a silent agent starts after all
//	any that is not over --its pane closes--> lost
type job struct {
	// These never change.
	id, provider, label string
	number              int    // its place on the roster
	task                string // its start
	startedAt           time.Time
	byHand              bool // a person started its agent, under an earlier server
	notifies            bool // its lead is prompted when it settles
	tree                worktree.Tree
	launch              SavedLaunch
	env                 []string // from --env, which may be secret and is not saved

	leadPane   string
	project    string // the id of the one that its pane is or was in; empty for the default one
	paneID     string
	seat       *Seat // nil if its pane is gone, or never opened
	evicted    bool  // its pane was respawned, so that id is now another program's
	resuming   bool  // a new agent is being started for it
	notOffered bool  // its pane does not offer to resume it

	state                   ctl.State
	changedAt               time.Time
	message, session, runID string
	answer                  string
	run                     int
	finished                bool // it holds an outcome, whatever its agent does next
	lostFollowUp            bool // that outcome is its own, not its agent's
	cleared                 bool // its conversation is a new one, which has no id yet
	silent                  bool // its agent has not started a run in the time allowed
	earlier                 earlierAnswers
	transcript              string
	usage                   *ctl.Usage

	// Each of these is the news that its lead has had, by `next` or by a prompt.
	given, notified string
	givenKey        string // of the request that got it

	finishing bool // its worktree is being worked on
	landing   worktree.Landing
	change    *worktree.Change // as of its last look; this and overlaps are worked out again by each server
	overlaps  []*job

	// What it shows comes from term for as long as there is one, and from screen after that.
	term   Terminal
	screen ctl.Content
}

const (
	silentMessage       = "it has not started work after 30 s, and may be at a dialog; `agent result` shows its screen"
	lostFollowUpMessage = "the run ended before the agent took a follow-up, and that was withdrawn; send it again"
	interruptedMessage  = "the server ended before this run did; `agent resume` continues it"
	byHandMessage       = "it was started by hand, and ended with the last server; `agent resume` opens its conversation again"
	reopenedMessage     = "it has been resumed, and waits for a prompt"
)

// agent returns the job's own agent, running or not, or nil if its pane has none.
func (j *job) agent() *agent {
	if j.seat == nil || j.seat.job != j {
		return nil
	}
	return j.seat.agent
}

func (j *job) moveTo(project string) { j.project = project }

// sit puts the job in a seat whose agent has just started.
func (j *job) sit(s *Seat) {
	j.seat = s
	j.paneID = s.paneID
	j.term = s.term
	j.evicted = false
	j.resuming = false
	j.silent = false
	j.notOffered = false
	if !s.agent.taskless {
		j.followNextRun()
		return
	}
	// Its outcome stands until the new agent's first run.
	j.run = -1
	if j.state == ctl.Disconnected {
		j.message = reopenedMessage
	}
}

// follow brings the job up to date with its agent.
func (j *job) follow() {
	a := j.agent()
	if a == nil {
		return
	}
	if !j.finished {
		j.mirror(a)
	}
	// A hook may bring the answer after the status has ended the run.
	if j.run == a.Run && !j.lostFollowUp {
		j.answer = a.Answer()
	}
	if a.Session != "" {
		j.session = a.Session
		j.cleared = false
	}
	j.followMeter(a)
	if j.state == ctl.Running || j.state == ctl.Launching {
		j.renewNews()
	}
}

// followMeter keeps the last figures until a resumed agent has its own.
func (j *job) followMeter(a *agent) {
	j.transcript = cmp.Or(a.Transcript, a.meter.Path, j.transcript)
	j.usage = cmp.Or(a.meter.usage(), j.usage)
}

func (j *job) mirror(a *agent) {
	if j.runID != "" && j.runID != a.runID {
		j.earlier.add(j.answer)
	}
	j.changedAt = a.changedAt
	j.run = a.Run
	j.runID = a.runID
	j.message = a.Message
	switch {
	case a.State.Completed() && a.owesRun(): // this outcome is not the follow-up's
		j.state = ctl.Running
		j.message = ""
		return
	case a.Run > 0 || a.State.Waiting():
		j.state = a.State
	case a.State.Completed():
		j.state = ctl.LaunchFailed
	case j.silent:
		j.state = ctl.LaunchFailed
		j.message = silentMessage
	default:
		j.state = ctl.Launching
	}
	j.finished = a.State.Completed()
}

// loseFollowUp ends a job whose agent stopped with a prompt still queued.
func (j *job) loseFollowUp() {
	if j.finished {
		return
	}
	j.finished = true
	j.lostFollowUp = true
	j.state = ctl.Disconnected
	j.changedAt = time.Now()
	j.message = lostFollowUpMessage
	if j.answer != "" { // that run's, so the follow-up counts as another
		j.earlier.add(j.answer)
	}
	j.answer = ""
}

// forgetSession follows a command that starts a new conversation.
func (j *job) forgetSession() {
	j.session = ""
	j.cleared = true
}

// letGoOfOutcome has the job mirror its agent again.
func (j *job) letGoOfOutcome() {
	j.finished = false
	j.lostFollowUp = false
}

// followNextRun is for a follow-up that was submitted, or a prompt that the agent gave itself.
func (j *job) followNextRun() {
	j.letGoOfOutcome()
	j.follow()
}

// giveUpOnLaunch fails a job whose agent says nothing. It is still followed.
func (j *job) giveUpOnLaunch() {
	j.silent = true
	j.follow()
}

// failToStart ends a job whose program never ran.
func (j *job) failToStart(message string) {
	j.state = ctl.LaunchFailed
	j.changedAt = time.Now()
	j.message = message
}

func (j *job) losePane(reason string) {
	j.seat = nil
	if !j.state.Completed() {
		j.state = ctl.Lost
		j.changedAt = time.Now()
		j.message = reason
	}
}

// leaveToShell parts a job from its pane, where a shell has taken over from its agent.
func (j *job) leaveToShell() {
	j.losePane(respawned)
	j.evicted = true
	j.term = nil
	j.screen = ctl.Content{PaneID: j.paneID, Text: j.answer}
}

func (j *job) setNumber(number int) { j.number = number }
func (j *job) withdrawOffer()       { j.notOffered = true }

func (j *job) markEvicted() { j.evicted = true }

// keepScreen lets go of a lost pane, unless the job has found another meanwhile.
func (j *job) keepScreen(term Terminal, screen ctl.Content) {
	if j.term == term {
		j.term = nil
		j.screen = screen
	}
}

func (j *job) setResuming(resuming bool)           { j.resuming = resuming }
func (j *job) setFinishing(finishing bool)         { j.finishing = finishing }
func (j *job) setLead(paneID string)               { j.leadPane = paneID }
func (j *job) setLanding(landing worktree.Landing) { j.landing = landing }
func (j *job) setChange(change worktree.Change)    { j.change = &change }
func (j *job) setOverlaps(others []*job)           { j.overlaps = others }
func (j *job) markNotified(news string)            { j.notified = news }

func (j *job) markGiven(key string) {
	j.given = j.news()
	j.givenKey = key
}

// renewNews has whatever it says next count as new.
func (j *job) renewNews() {
	j.given = ""
	j.notified = ""
}

func (j *job) save() SavedJob {
	return SavedJob{
		ID: j.id, PaneID: j.paneID, Evicted: j.evicted, LeadPane: j.leadPane, Project: j.project, Provider: j.provider, Label: j.label, ByHand: j.byHand,
		State: j.state, StartedAt: stamp(j.startedAt), ChangedAt: stamp(j.changedAt), Task: j.task,
		Message: j.message, RunID: j.runID, Session: j.session, Cleared: j.cleared, Answer: j.answer,
		Earlier: j.earlier, Transcript: j.transcript, Usage: j.usage, Given: j.given, Notifies: j.notifies,
		Worktree: j.tree.Dir, WorktreeBase: j.tree.Base, WorktreeOrigin: j.tree.Origin, Landing: j.landing, Launch: j.launch,
	}
}

func savedJob(old SavedJob) *job {
	return &job{
		id: old.ID, provider: old.Provider, label: old.Label, leadPane: old.LeadPane, project: old.Project, byHand: old.ByHand, launch: old.Launch,
		tree: worktree.Tree{Dir: old.Worktree, Base: old.WorktreeBase, Origin: old.WorktreeOrigin}, landing: old.Landing,
		paneID: old.PaneID, evicted: old.Evicted, startedAt: old.StartedAt, changedAt: old.ChangedAt, task: old.Task,
		earlier: old.Earlier, transcript: old.Transcript, usage: old.Usage, given: old.Given, notifies: old.Notifies,
		state: old.State, message: old.Message, runID: old.RunID, session: old.Session, cleared: old.Cleared, answer: old.Answer,
	}
}

// restoredJob returns a job whose agent ended with an earlier server, and whether that cut its run off.
// Seat is the pane that has its old id, if there is one.
func restoredJob(old SavedJob, seat *Seat) (j *job, cutOff bool) {
	j = savedJob(old)
	j.finished = true
	j.screen = ctl.Content{PaneID: old.PaneID, Text: old.Answer}
	if !j.evicted {
		j.seat = seat
	}
	if j.message == reopenedMessage {
		j.message = interruptedMessage
	}
	cutOff = !j.state.Completed()
	if cutOff {
		j.state = ctl.Disconnected
		j.message = interruptedMessage
	}
	if cutOff && j.byHand {
		j.message = byHandMessage
	}
	if endedBeforeNextExisted := !cutOff && j.startedAt.IsZero(); endedBeforeNextExisted {
		j.given = j.news()
	}
	j.notified = j.news() // a lead that is resumed after a reboot is sent no prompt
	return j, cutOff
}

func (j *job) keep() keptJob {
	k := keptJob{
		SavedJob: j.save(), Number: j.number, Env: j.env, Run: j.run, Screen: j.screen,
		Finished: j.finished, LostFollowUp: j.lostFollowUp, Silent: j.silent, NotOffered: j.notOffered,
		GivenKey: j.givenKey, Notified: j.notified,
	}
	if j.seat != nil {
		k.Seat = j.seat.key
		k.HasScreen = j.term != nil
	}
	return k
}

// recoveredJob returns a job that the last server kept, in its seat if it had one.
func recoveredJob(old keptJob, seat *Seat) *job {
	j := savedJob(old.SavedJob)
	j.number, j.env, j.run, j.screen = old.Number, old.Env, old.Run, old.Screen
	j.finished, j.lostFollowUp, j.silent, j.notOffered = old.Finished, old.LostFollowUp, old.Silent, old.NotOffered
	j.givenKey, j.notified = old.GivenKey, old.Notified
	j.seat = seat
	if seat != nil && old.HasScreen {
		j.term = seat.term
	}
	return j
}
