package agentstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
)

const turnsRemembered, requestsRemembered = 32, 16

// notes are what hooks have said about one turn.
type notes struct {
	heard           bool
	tool, detail    string
	answer, failure string
	open            []toolCall       // begun, and not known to have ended
	menus           []agentspec.Menu // of the latest question
	asked           []string         // the requests that may still be open
	approved        int              // how many of those we approved
}

// A toolCall is a tool, and what it is to do.
type toolCall struct{ tool, detail string }

func (c toolCall) String() string {
	if c.tool == "" || c.detail == "" {
		return c.tool + c.detail
	}
	return c.tool + ": " + c.detail
}

// call describes the latest tool call.
func (n notes) call() string { return toolCall{n.tool, n.detail}.String() }

// request describes what the agent asks. Calls made at once are not shown in the order of their hooks.
func (n notes) request() string { return anyOf(n.asked) }

func anyOf(calls []string) string {
	if len(calls) > 1 {
		return "one of these, as its screen shows: " + strings.Join(calls, " | ")
	}
	return strings.Join(calls, "")
}

// spellOut returns a status's message about a request, with the whole of the
// command that it is about. A status is short, and may cut that or leave it out.
func (n notes) spellOut(message string) string {
	var open, cut []string
	for _, c := range n.open {
		if c.detail == "" {
			continue
		}
		_, shown, namesTool := strings.Cut(message, c.tool+": ")
		switch {
		case namesTool && shown == c.detail:
			return message
		case namesTool && strings.HasPrefix(withoutSpace(c.detail), withoutSpace(strings.TrimSuffix(shown, "…"))):
			cut = append(cut, c.String())
		}
		open = append(open, c.String())
	}
	isAboutSomethingElse := slices.ContainsFunc(n.open, func(c toolCall) bool { return c.detail == "" && strings.Contains(message, c.tool) })
	switch {
	case len(cut) > 0:
		return anyOf(cut)
	case len(open) == 0 || isAboutSomethingElse:
		return message
	}
	return message + ": " + anyOf(open)
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

type hookMemory struct {
	turns []string // oldest first
	notes notes    // on the latest run
	early notes    // on a turn that the status has yet to begin

	lastPrompt       string
	queued           bool // a prompt has been queued in this run; no hook says when one leaves the queue
	onlyPassiveTasks bool // are left of the last turn
	turnEnded        bool // and no hook has come from another
	// overtookStatus says that a turn has begun, and the status has yet to end the one before it.
	overtookStatus bool
}

// Hook applies what a hook reported.
func (t *Tracker) Hook(r agentspec.Report) []Change {
	if t.isStray(r) {
		return nil
	}
	t.HasHooks = true
	isUndescribed := t.active && t.State.Waiting() && t.Message == t.root.Message && len(t.notes.open) == 0
	t.Session = cmp.Or(r.Session, t.Session)
	t.Mode = cmp.Or(r.Mode, t.Mode)
	t.Transcript = cmp.Or(r.Transcript, t.Transcript)
	if r.Moment != agentspec.Ready && r.Moment != agentspec.Ended {
		t.followTurn(r)
		t.note(r)
	}
	if r.Moment == agentspec.Ended {
		t.leaveConversation()
	}
	// With a server left running, the status stays "working" for ever. If another turn may follow, Rest ends the run.
	lingers := r.Moment == agentspec.Done && r.Passive && !t.queued
	if lingers && t.early.heard {
		t.start()
	}
	hasLeftDialog := t.State.Waiting() && len(t.notes.open) == 0
	switch {
	case lingers || !t.HasStatus:
		t.decide(r)
	case t.root.State != "blocked":
	case isUndescribed: // the hook is late for the request that the status raised, and is no second one
		t.Message = t.requestIn(t.root)
	case hasLeftDialog: // and the status has yet to say so
	default:
		t.waitFor(t.root)
	}
	return t.take(false)
}

// leaveConversation allows for the change to a new one, which a status may call work, though it is no run.
func (t *Tracker) leaveConversation() {
	isFalseRun := t.active && t.HasStatus && !t.notes.heard && t.Run > 1
	if isFalseRun {
		t.active = false
		t.set(kindIdle, ctl.Idle, "")
	}
	t.statusBehind = t.statusBehind || !t.active
}

// isStray reports whether a hook is about an earlier turn or conversation, or about an agent that this one started for itself.
func (t *Tracker) isStray(r agentspec.Report) bool {
	age := slices.Index(t.turns, r.Turn)
	otherSession := r.Session != "" && t.Session != "" && r.Session != t.Session
	isEarlierTurn := age >= 0 && age < len(t.turns)-1
	isInnerAgent := otherSession && t.active && t.notes.heard
	// A conversation may be closed minutes after the agent has left it.
	endsEarlierSession := r.Moment == agentspec.Ended && t.HasHooks && r.Session != "" && r.Session != t.Session
	return isEarlierTurn || isInnerAgent || endsEarlierSession
}

// followTurn notices a new turn. Any hook of one stands in for its prompt, which may come later or never.
func (t *Tracker) followTurn(r agentspec.Report) {
	isNew := r.Moment == agentspec.Prompt
	if r.Turn != "" {
		if isNew = !slices.Contains(t.turns, r.Turn); isNew {
			t.turns = append(t.turns[max(len(t.turns)+1-turnsRemembered, 0):], r.Turn)
		}
	}
	t.followQueue(r, isNew)
	if t.active && (isNew || r.Moment == agentspec.Prompt) {
		t.Prompts++ // queued behind the running turn, or cut into it
	}
	switch {
	case !isNew:
	case t.active:
		t.notes, t.assumed = notes{}, false
	case !t.HasStatus || t.statusBehind:
		t.start()
	case t.Run == 0 || t.notes.heard: // otherwise the hook is late for a run that the status has ended
		t.early = notes{heard: true}
	}
}

func (t *Tracker) followQueue(r agentspec.Report, isNewTurn bool) {
	if r.MayBeQueued {
		isSameHookAgain := !isNewTurn && r.Prompt == t.lastPrompt
		beginsRun := isNewTurn && !t.notes.heard
		t.queued = t.queued || t.active && !beginsRun && !isSameHookAgain
		t.lastPrompt = r.Prompt
	}
	if r.Moment == agentspec.Done {
		t.onlyPassiveTasks = r.Passive && !r.Busy
		t.overtookStatus = false
	}
	// An agent that queues prompts has no status between turns.
	if isNewTurn && r.Moment == agentspec.Prompt && !r.MayBeQueued {
		t.overtookStatus = t.active && t.turnEnded && t.root.State == "working"
	}
	t.turnEnded = r.Moment == agentspec.Done || t.turnEnded && !isNewTurn
}

func (t *Tracker) note(r agentspec.Report) {
	n := &t.notes
	if t.early.heard {
		n = &t.early
	}
	n.heard = true
	if r.Tool != "" || r.Detail != "" {
		n.tool, n.detail = r.Tool, r.Detail
	}
	if r.Questions != nil {
		n.menus = *r.Questions
	}
	call := toolCall{n.tool, n.detail}
	begins := r.Moment == agentspec.Tool || r.Moment == agentspec.Approval
	if begins && !slices.Contains(n.open, call) && len(n.open) < requestsRemembered {
		n.open = append(n.open, call)
	}
	switch r.Moment {
	case agentspec.Approval:
		if !slices.Contains(n.asked, n.call()) && len(n.asked) < requestsRemembered {
			n.asked = append(n.asked, n.call())
		}
	case agentspec.Resumed:
		n.menus = nil
		n.asked = slices.DeleteFunc(n.asked, func(asked string) bool { return asked == call.String() })
		n.open = slices.DeleteFunc(n.open, func(open toolCall) bool { return open == call })
	case agentspec.Answer, agentspec.Done:
		n.answer = cmp.Or(r.Answer, n.answer)
	case agentspec.Failed:
		n.failure = r.Answer
	}
}

// decide lets a hook change the state.
func (t *Tracker) decide(r agentspec.Report) {
	if r.Moment == agentspec.Ready {
		if t.dropAssumption(); !t.active {
			t.resume()
		}
	}
	if !t.active {
		return
	}
	switch r.Moment {
	case agentspec.Approval:
		t.wait(true, t.notes.request())
	case agentspec.Question:
		t.wait(false, t.notes.call())
	case agentspec.Resumed, agentspec.Prompt:
		t.resume()
	case agentspec.Done:
		if !r.Busy {
			t.finish(ctl.Succeeded, "")
		}
	case agentspec.Failed:
		t.finish(ctl.Failed, cmp.Or(t.notes.failure, unexplained))
	case agentspec.Interrupted, agentspec.Ended:
		t.finish(ctl.Disconnected, interrupted)
	}
	t.statusBehind = !t.active
}
