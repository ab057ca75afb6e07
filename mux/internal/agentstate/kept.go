package agentstate

import (
	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// Kept is a Tracker as it passes to the next server.
type Kept struct {
	State                     ctl.State
	Message                   string
	Run, Request, Prompts     int
	Startup                   bool
	Session, Mode, Transcript string
	HasStatus, HasHooks       bool
	Active, Assumed           bool

	Root                                vt.Status
	Blocked                             []vt.Status
	SawWorking, PastStart, StatusBehind bool

	Turns                                               []string
	Notes, Early                                        keptNotes
	LastPrompt                                          string
	Queued, OnlyPassiveTasks, TurnEnded, OvertookStatus bool
}

type keptNotes struct {
	Heard                         bool
	Tool, Detail, Answer, Failure string
	Open                          []keptCall
	Menus                         []agentspec.Menu
	Asked                         []string
	Approved                      int
}

type keptCall struct{ Tool, Detail string }

// Keep returns the tracker's state, which shares memory with it.
func (t *Tracker) Keep() Kept {
	return Kept{
		State: t.State, Message: t.Message, Run: t.Run, Request: t.Request, Prompts: t.Prompts, Startup: t.Startup,
		Session: t.Session, Mode: t.Mode, Transcript: t.Transcript, HasStatus: t.HasStatus, HasHooks: t.HasHooks,
		Active: t.active, Assumed: t.assumed,
		Root: t.root, Blocked: t.blocked, SawWorking: t.sawWorking, PastStart: t.pastStart, StatusBehind: t.statusBehind,
		Turns: t.turns, Notes: t.notes.keep(), Early: t.early.keep(), LastPrompt: t.lastPrompt,
		Queued: t.queued, OnlyPassiveTasks: t.onlyPassiveTasks, TurnEnded: t.turnEnded, OvertookStatus: t.overtookStatus,
	}
}

// Recover returns the tracker that was kept.
func (k Kept) Recover() *Tracker {
	return &Tracker{
		State: k.State, Message: k.Message, Run: k.Run, Request: k.Request, Prompts: k.Prompts, Startup: k.Startup,
		Session: k.Session, Mode: k.Mode, Transcript: k.Transcript, HasStatus: k.HasStatus, HasHooks: k.HasHooks,
		active: k.Active, assumed: k.Assumed,
		statusMemory: statusMemory{root: k.Root, blocked: k.Blocked, sawWorking: k.SawWorking, pastStart: k.PastStart, statusBehind: k.StatusBehind},
		hookMemory: hookMemory{
			turns: k.Turns, notes: k.Notes.recover(), early: k.Early.recover(), lastPrompt: k.LastPrompt,
			queued: k.Queued, onlyPassiveTasks: k.OnlyPassiveTasks, turnEnded: k.TurnEnded, overtookStatus: k.OvertookStatus,
		},
	}
}

func (n notes) keep() keptNotes {
	k := keptNotes{Heard: n.heard, Tool: n.tool, Detail: n.detail, Answer: n.answer, Failure: n.failure, Menus: n.menus, Asked: n.asked, Approved: n.approved}
	for _, call := range n.open {
		k.Open = append(k.Open, keptCall{Tool: call.tool, Detail: call.detail})
	}
	return k
}

func (k keptNotes) recover() notes {
	n := notes{heard: k.Heard, tool: k.Tool, detail: k.Detail, answer: k.Answer, failure: k.Failure, menus: k.Menus, asked: k.Asked, approved: k.Approved}
	for _, call := range k.Open {
		n.open = append(n.open, toolCall{tool: call.Tool, detail: call.Detail})
	}
	return n
}
