package mux

import (
	"unicode/utf8"

	"github.com/mytty-go/mytty/vt"
)

// A draft counts the characters that a person has typed into an agent's prompt
// and not yet sent. It follows the keys, never the screen, and errs towards
// "still typing".
type draft int

// clearsDraft reports whether a key empties the prompt. At a dialog, Return is the dialog's.
func clearsDraft(key string, atDialog bool) bool {
	return key == "enter" && !atDialog || key == "ctrl+c" || key == "ctrl+u"
}

// onTyping follows what a person types or pastes into a pane.
func (w *Workspace) onTyping(s *slot, typed, pasted []byte) {
	a := s.liveAgent()
	if a == nil {
		return
	}
	a.draft += draft(utf8.RuneCount(pasted))
	for len(typed) > 0 {
		in, n := vt.DecodeInput(typed, true)
		typed = typed[n:]
		if in.Kind != vt.TextInput && in.Kind != vt.KeyInput || in.Key.Action == vt.Release || in.Key.IsModifier() {
			continue
		}
		switch name := in.Key.String(); {
		case a.State.Waiting(): // the key is for the dialog
		case name == "backspace":
			a.draft = max(a.draft-1, 0)
		case utf8.RuneCountInString(name) == 1 || name == "space" || name == "up": // Up recalls an earlier prompt
			a.draft++
		}
		w.noteKeys(s, a, []vt.Key{in.Key})
	}
}
