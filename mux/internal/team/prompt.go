package team

import (
	"unicode/utf8"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/agentstate"
)

// promptBox is what we believe about an agent's prompt, and about the dialog
// that may cover it. It follows what was written and what the agent reported,
// never the screen. It has no clock, and only this file touches its fields.
//
//	empty  --a person types-->                      draft
//	empty  --a send without Return-->               staged
//	any    --an interrupt, or a send that fails-->  stale
//	any    --a send with Return-->                  empty
//	draft, staged  --Return, Ctrl-C or Ctrl-U-->    empty
//	staged, stale  --a run starts-->                empty
//
// The three can hold at once. A send refuses a draft, adds to staged text, and clears stale text.
type promptBox struct {
	draft  int  // characters that a person has typed and not sent; it errs towards too many
	staged bool // it holds text that a send left unsubmitted
	stale  bool // it may hold an interrupted prompt, or one that the agent did not take

	commandSent bool // a command was just submitted, and may start a run

	// Requests are numbered from 1, so 0 is none.
	shown    int // the last request whose dialog is known to take keys
	answered int // the request that keys were just sent to
}

func (b *promptBox) hasDraft() bool { return b.draft > 0 }

// holdsText reports whether Return would submit something that a person or a caller meant to send.
func (b *promptBox) holdsText() bool { return b.staged || b.hasDraft() }

// needsClearing reports whether all that it may hold is text that nobody wants.
func (b *promptBox) needsClearing() bool { return b.stale && !b.holdsText() }

func (b *promptBox) mayStartRun() bool           { return b.commandSent }
func (b *promptBox) isShown(request int) bool    { return b.shown == request }
func (b *promptBox) isAnswered(request int) bool { return b.answered == request }

// agentChanged follows a transition of the agent.
func (b *promptBox) agentChanged(change agentstate.Change) {
	switch {
	case change.Kind == agentstate.KindStarted:
		b.staged = false
		b.stale = false
		b.commandSent = false
	case change.State == ctl.Disconnected: // an interrupt may put the prompt back
		b.stale = true
	}
}

func (b *promptBox) personPasted(text []byte) { b.draft += utf8.RuneCount(text) }

// personPressed follows a key that a person pressed at the prompt.
func (b *promptBox) personPressed(key string) {
	isCharacter := utf8.RuneCountInString(key) == 1 || key == "space"
	recallsEarlierPrompt := key == "up"
	switch {
	case key == "backspace":
		b.draft = max(b.draft-1, 0)
	case isCharacter || recallsEarlierPrompt:
		b.draft++
	}
}

// keyArrived follows a key from anyone. At a dialog, Return is the dialog's.
func (b *promptBox) keyArrived(key string, atDialog bool) {
	submits := key == "enter" && !atDialog
	erases := key == "ctrl+c" || key == "ctrl+u"
	if submits || erases {
		b.draft = 0
		b.staged = false
	}
}

// typedInto follows text that a caller sent to the pane as it is, with no Return.
func (b *promptBox) typedInto() { b.staged = true }

// written follows a send whose text reached the terminal.
func (b *promptBox) written(withReturn bool) {
	b.stale = false
	b.staged = !withReturn
	if withReturn {
		b.draft = 0
	}
}

// leftBehind follows a send that failed part way, or that the agent did not take.
func (b *promptBox) leftBehind() {
	b.stale = true
	b.staged = false
}

// expectRun keeps waits from taking the agent for idle, until a run starts or forgetCommand.
func (b *promptBox) expectRun()     { b.commandSent = true }
func (b *promptBox) forgetCommand() { b.commandSent = false }

func (b *promptBox) dialogShown(request int) { b.shown = request }

// answerSent has attention waits pass over a request, until forgetAnswer.
func (b *promptBox) answerSent(request int) { b.answered = request }

func (b *promptBox) forgetAnswer(request int) {
	if b.answered == request {
		b.answered = 0
	}
}
