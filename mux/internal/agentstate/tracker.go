// Package agentstate merges what is known about one agent into one state.
// It is a pure state machine: no clock, no I/O.
//
// There are three sources. Status reports (OSC 7501) come in order and cover
// every transition, so once an agent has sent one, they decide. Hooks come
// over separate connections and may be late or doubled; they add the
// conversation, the tool and the answer, and decide only for an agent that
// sends no status. The process decides when there is nothing else, and when it ends.
package agentstate

import (
	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
)

// The kinds of Change, as the event log names them.
const (
	kindIdle     = "idle"
	KindStarted  = "started"
	kindRunning  = "running"
	kindApproval = "approval-requested"
	kindInput    = "input-requested"
)

// StateAfter returns the state that an event of that kind leaves an agent in, if that is a wait or an outcome.
func StateAfter(kind string) ctl.State {
	switch {
	case kind == kindApproval:
		return ctl.WaitingApproval
	case kind == kindInput:
		return ctl.WaitingInput
	case ctl.State(kind).Completed():
		return ctl.State(kind)
	}
	return ""
}

// Change is one transition.
type Change struct {
	Kind          string
	State         ctl.State
	Run           int
	Message, Tool string
	Synthesized   bool
}

// Tracker follows one agent process. Read its fields; change it only through its methods.
type Tracker struct {
	State   ctl.State
	Message string // what it asks, or why the run ended
	Run     int    // the number of the latest run; 0 before the first
	// Request counts the times that it began to wait, so an answer can name the one it is for.
	Request int
	// Startup says that it waits at a dialog from before its prompt, such as folder trust.
	Startup bool
	// Prompts grows whenever it shows that it took one.
	Prompts                   int
	Session, Mode, Transcript string
	// HasStatus and HasHooks say which sources have spoken.
	HasStatus, HasHooks bool

	active  bool // a run is under way
	assumed bool // and was inferred from the process alone
	changes []Change
	statusMemory
	hookMemory
}

// New returns the tracker of an agent that has said nothing yet.
func New() *Tracker { return &Tracker{State: ctl.Launching} }

// Active reports whether a run is under way.
func (t *Tracker) Active() bool { return t.active }

// Answer returns the latest run's final answer, if a hook has given it.
func (t *Tracker) Answer() string { return t.notes.answer }

// Menus returns the questions that a hook has listed, and that have not been answered.
func (t *Tracker) Menus() []agentspec.Menu { return t.notes.menus }

// DialogIsComing reports whether a hook has told of a request that the status has yet to.
func (t *Tracker) DialogIsComing() bool {
	return t.active && !t.State.Waiting() && len(t.notes.asked) > 0
}

// RunIsComing reports whether a hook has told of a turn that the status has yet to begin.
func (t *Tracker) RunIsComing() bool { return t.early.heard }

// Rest follows a status which says that nothing is at work but tasks in the background.
func (t *Tracker) Rest() []Change {
	if t.IsBetweenTurns() && t.onlyPassiveTasks {
		t.finish(ctl.Succeeded, "")
		t.statusBehind = true
	}
	return t.take(false)
}

// IsBetweenTurns reports whether a turn has ended, and a queued prompt may be about to begin the next.
func (t *Tracker) IsBetweenTurns() bool { return t.active && t.queued && t.turnEnded }

// ExpectNoRun is for a command that the status may call work. The next run then takes a hook to start.
func (t *Tracker) ExpectNoRun() { t.statusBehind = t.HasHooks && !t.active }

// ForgetSession is for when the agent has been told to start a conversation, which it has not named yet.
func (t *Tracker) ForgetSession() {
	t.Session = ""
	t.Transcript = ""
}

// AsksSeveral reports whether another request may stand behind the one shown, with no report between them.
func (t *Tracker) AsksSeveral() bool { return t.root.Message == "" && len(t.notes.asked) > 1 }

// Silent reports whether the agent has sent neither status nor hooks.
func (t *Tracker) Silent() bool { return !t.HasStatus && !t.HasHooks }

// Assume starts a run for a silent agent.
func (t *Tracker) Assume() []Change {
	if t.Silent() && !t.active {
		t.start()
		t.assumed = true
	}
	return t.take(true)
}

// dropAssumption takes back an inferred run when the agent turns out to be at its prompt.
func (t *Tracker) dropAssumption() {
	if t.assumed {
		t.assumed, t.active, t.Run = false, false, t.Run-1
		t.set(kindIdle, ctl.Idle, "")
	}
}

// Title follows a silent agent by its terminal title, which does not say how a run ended.
// An agent that was given no task is idle at a first idle title; any other is yet to begin.
func (t *Tracker) Title(working, hasTask bool) []Change {
	switch {
	case !t.Silent():
	case working:
		if !t.active {
			t.start()
		}
		t.sawWorking, t.assumed = true, true
	case t.active && t.sawWorking:
		t.finish(ctl.Succeeded, "")
	case !hasTask && t.Prompts == 1:
		t.dropAssumption()
	}
	return t.take(true)
}

// Exit records the end of the process, with the outcome that a run still under way gets.
func (t *Tracker) Exit(outcome ctl.State, message string) []Change {
	if t.active {
		t.finish(outcome, message)
	} else if !t.State.Completed() {
		t.finish(ctl.Disconnected, message)
	}
	return t.take(true)
}

// Answered records a key that we pressed, for an agent that will not report its effect.
func (t *Tracker) Answered(goesOn bool) []Change {
	if anotherIsOpen := t.notes.approved+1 < len(t.notes.asked); goesOn && anotherIsOpen {
		t.notes.approved++
		return nil
	}
	return t.Seen(goesOn)
}

// Seen records that the agent has gone on or has stopped, though no hook said so.
func (t *Tracker) Seen(goesOn bool) []Change {
	if t.active && goesOn {
		t.resume()
	} else if t.active {
		t.finish(ctl.Disconnected, interrupted)
	}
	return t.take(true)
}

const (
	interrupted = "the turn was interrupted or denied"
	unexplained = "the agent reported an error; see its screen"
)

func (t *Tracker) set(kind string, state ctl.State, message string) {
	t.State, t.Message = state, message
	change := Change{Kind: kind, State: state, Run: t.Run, Message: message}
	if state.Waiting() {
		change.Tool = t.notes.tool
	} else {
		t.Startup = false
	}
	t.changes = append(t.changes, change)
}

func (t *Tracker) take(synthesized bool) []Change {
	changes := t.changes
	t.changes = nil
	for i := range changes {
		changes[i].Synthesized = synthesized
	}
	return changes
}

func (t *Tracker) start() {
	t.Run++
	t.Prompts++
	t.active, t.notes, t.early = true, t.early, notes{}
	t.sawWorking, t.statusBehind = t.root.State == "working", false
	t.set(KindStarted, ctl.Running, "")
}

func (t *Tracker) finish(state ctl.State, message string) {
	t.active = false
	t.assumed = false
	t.queued = false
	t.overtookStatus = false
	t.set(string(state), state, message)
}

// wait enters a waiting state. The same request said again changes nothing.
func (t *Tracker) wait(approval bool, message string) {
	kind, state := kindInput, ctl.WaitingInput
	if approval {
		kind, state = kindApproval, ctl.WaitingApproval
	}
	if state != t.State || message != t.Message {
		t.Request++
		t.set(kind, state, message)
	}
}

// resume leaves a waiting state, or the launch.
func (t *Tracker) resume() {
	switch {
	case t.active && t.State.Waiting():
		t.notes.asked = nil
		t.notes.approved = 0
		t.set(kindRunning, ctl.Running, "")
	case !t.active && (t.State.Waiting() || t.State == ctl.Launching):
		t.set(kindIdle, ctl.Idle, "")
	}
}
