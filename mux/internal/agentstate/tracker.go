// Package agentstate merges what is known about one agent into one state.
// It is a pure state machine: no clock, no I/O.
//
// There are three sources. Status reports (OSC 7501) come in order and cover
// every transition, so once an agent has sent one, they decide. Hooks come
// over separate connections and may be late or doubled; they add the
// conversation, the tool and the answer, and decide only for an agent that
// sends no status. The process decides when there is nothing else, and when it ends.
package agentstate

import "github.com/mytty-go/mytty/ctl"

// The kinds of Change, as the event log names them.
const (
	kindIdle     = "idle"
	KindStarted  = "started"
	kindRunning  = "running"
	kindApproval = "approval-requested"
	kindInput    = "input-requested"
)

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
	Answer  string // the latest run's
	// Request counts the times that it began to wait, so an answer can name the one it is for.
	Request int
	// Startup says that it waits at a dialog from before its prompt, such as folder trust.
	Startup bool
	// Prompts grows whenever it shows that it took one.
	Prompts                   int
	Session, Mode, Transcript string
	// HasStatus and HasHooks say which sources have spoken.
	HasStatus, HasHooks bool

	active       bool // a run is under way
	tool, detail string
	changes      []Change
	statusMemory
	hookMemory
}

// New returns the tracker of an agent that has said nothing yet.
func New() *Tracker { return &Tracker{State: ctl.Launching} }

// Active reports whether a run is under way.
func (t *Tracker) Active() bool { return t.active }

// Assume starts a run for an agent whose process is all that can be seen.
func (t *Tracker) Assume() []Change {
	if t.State == ctl.Launching {
		t.start()
		t.assumed = true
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
	if t.active && goesOn {
		t.resume()
	} else if t.active {
		t.finish(ctl.Disconnected, interrupted)
	}
	return t.take(true)
}

const interrupted = "the turn was interrupted or denied"

func (t *Tracker) set(kind string, state ctl.State, message string) {
	t.State, t.Message = state, message
	change := Change{Kind: kind, State: state, Run: t.Run, Message: message}
	if state.Waiting() {
		change.Tool = t.tool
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
	t.active, t.Answer, t.tool, t.detail = true, "", "", ""
	t.sawWorking, t.finishedEarly, t.prompted, t.failure = false, false, false, ""
	t.set(KindStarted, ctl.Running, "")
}

func (t *Tracker) finish(state ctl.State, message string) {
	t.active, t.assumed = false, false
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
		t.set(kindRunning, ctl.Running, "")
	case !t.active && (t.State.Waiting() || t.State == ctl.Launching):
		t.set(kindIdle, ctl.Idle, "")
	}
}

// request describes the tool call that the agent is asking about.
func (t *Tracker) request() string {
	if t.tool == "" || t.detail == "" {
		return t.tool + t.detail
	}
	return t.tool + ": " + t.detail
}
