package team

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/agentstate"
	"github.com/mytty-go/mytty/mux/internal/names"
)

// promptBox is what we believe about an agent's prompt, and about the dialog
// that may cover it. It follows what was written and what the agent reported,
// never the screen. It has no clock, and only this file touches its fields.
//
//	empty  --a person types-->                        draft
//	empty  --a send without Return-->                 staged
//	any    --an interrupt, or a send that fails-->    stale
//	any    --a send is refused after its paste-->     stale and dirty
//	any    --a send with Return-->                    empty, and its prompt is owed
//	owed   --a hook repeats it in a run-->             taken
//	owed   --the run ends and no other takes it-->    stale and dirty
//	draft, staged  --Return, Ctrl-C or Ctrl-U-->      empty
//	staged, stale  --a run starts-->                  empty, unless dirty
//	stale  --our keys clear it-->                     empty
//
// Several can hold at once. A send refuses a draft, adds to staged text, and clears stale text.
type promptBox struct {
	draft  int  // characters that a person has typed and not sent; it errs towards too many
	staged bool // it holds text that a send left unsubmitted
	stale  bool // it may hold an interrupted prompt, or one that the agent did not take
	dirty  bool // that text is known to be ours, and never to have been submitted

	writing bool          // a send is between its paste and its Return
	owed    []*owedPrompt // oldest first
	// othersSent says that a person, or a send to the pane, has submitted something since the last run began.
	othersSent bool

	commandSent bool // a command was just submitted, and may start a run

	// Requests are numbered from 1, so 0 is none.
	shown    int // the last request whose dialog is known to take keys
	answered int // the request that keys were just sent to
}

// An owedPrompt has been submitted, and the agent has yet to say that it took it.
type owedPrompt struct {
	likeness string
	afterRun int  // the agent's latest when it was submitted
	heard    bool // a hook has repeated it, but its run has not begun
}

// likenessOf returns what stays the same of a text as an agent trims, escapes and rewraps it.
func likenessOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// owe follows a prompt that is about to be submitted.
func (b *promptBox) owe(text string, afterRun int) *owedPrompt {
	const enough = 60 // which is within the first of several pastes
	likeness := []rune(likenessOf(names.Cut(text, 4*enough)))
	prompt := &owedPrompt{likeness: string(likeness[:min(len(likeness), enough)]), afterRun: afterRun}
	b.owed = append(b.owed, prompt)
	return prompt
}

// promptHeard follows a hook that repeats a prompt. An agent may join several that it had queued.
func (b *promptBox) promptHeard(text string) {
	if len(b.owed) == 0 {
		return
	}
	rest := likenessOf(text)
	for _, prompt := range b.owed {
		if before, after, found := strings.Cut(rest, prompt.likeness); found && !prompt.heard {
			prompt.heard = true
			rest = before + after
		}
	}
}

// settleHeard is for when the run that has those prompts is under way.
func (b *promptBox) settleHeard() { b.settleHeardBefore(math.MaxInt) }

// settleHeardBefore is that for the prompts that were submitted before a run began.
func (b *promptBox) settleHeardBefore(run int) {
	b.owed = slices.DeleteFunc(b.owed, func(prompt *owedPrompt) bool { return prompt.heard && prompt.afterRun < run })
}

func (b *promptBox) owes(prompt *owedPrompt) bool { return slices.Contains(b.owed, prompt) }
func (b *promptBox) owesAny() bool                { return len(b.owed) > 0 }

// writeOff is for a prompt whose sender has been told that it did not arrive.
func (b *promptBox) writeOff(prompt *owedPrompt) {
	b.owed = slices.DeleteFunc(b.owed, func(other *owedPrompt) bool { return other == prompt })
}

// forgetOwed is for an agent that turns out not to repeat its prompts.
func (b *promptBox) forgetOwed() { b.owed = nil }

// writeOffAll is for prompts that a run left untaken, which the agent may have put back in the box.
func (b *promptBox) writeOffAll() {
	b.owed = nil
	b.abandoned()
}

func (b *promptBox) isWriting() bool         { return b.writing }
func (b *promptBox) setWriting(writing bool) { b.writing = writing }

// isDirty reports whether it holds text of ours that is waiting to be cleared.
func (b *promptBox) isDirty() bool { return b.dirty && b.needsClearing() }

// isUntouched reports whether nobody but a job's lead can have started the next run.
func (b *promptBox) isUntouched() bool { return !b.othersSent && !b.holdsText() }

func (b *promptBox) othersSubmitted() { b.othersSent = true }

func (b *promptBox) hasDraft() bool { return b.draft > 0 }

// isJustBegun reports whether a person has typed one character at most.
func (b *promptBox) isJustBegun() bool { return b.draft <= 1 }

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
		b.stale = b.dirty
		b.commandSent = false
		b.othersSent = false
		b.settleHeard()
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
		b.dirty = false
	}
	if submits {
		b.othersSent = true
	}
}

// typedInto follows text that a caller sent to the pane as it is, with no Return.
func (b *promptBox) typedInto() { b.staged = true }

// written follows a send whose text reached the terminal.
func (b *promptBox) written(withReturn bool) {
	b.cleared()
	b.shown = 0 // an agent may hold its dialog back after input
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

// abandoned follows text that was pasted, and that no Return followed.
func (b *promptBox) abandoned() {
	b.leftBehind()
	b.dirty = true
}

func (b *promptBox) cleared() {
	b.stale = false
	b.dirty = false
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

func (b *promptBox) keep() keptBox {
	k := keptBox{
		Draft: b.draft, Answered: b.answered,
		Staged: b.staged, Stale: b.stale, Dirty: b.dirty, Writing: b.writing, OthersSent: b.othersSent, CommandSent: b.commandSent,
	}
	for _, prompt := range b.owed {
		k.Owed = append(k.Owed, keptPrompt{Likeness: prompt.likeness, AfterRun: prompt.afterRun, Heard: prompt.heard})
	}
	return k
}

func recoverBox(k keptBox) (b promptBox) {
	b = promptBox{draft: k.Draft, answered: k.Answered, staged: k.Staged, stale: k.Stale, dirty: k.Dirty, othersSent: k.OthersSent, commandSent: k.CommandSent}
	for _, prompt := range k.Owed {
		b.owed = append(b.owed, &owedPrompt{likeness: prompt.Likeness, afterRun: prompt.AfterRun, heard: prompt.Heard})
	}
	if k.Writing { // a send was cut off, before or after its Return
		b.leftBehind()
	}
	return b
}
