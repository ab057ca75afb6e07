package tui

import (
	"slices"
	"time"
	"unicode/utf8"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

const (
	// answerPause is the quiet before a y or n that makes it an answer, and not part of a word.
	answerPause = 500 * time.Millisecond
	repeatTime  = 500 * time.Millisecond
)

// onKey gives a key to the first of these that wants it: an open question, the
// prefix, an overlay, copy mode, and the focused pane.
func (m *model) onKey(k keyPressed) {
	if k.key.Action == vt.Release || k.key.IsModifier() {
		return
	}
	name, now := k.key.String(), time.Now()
	paused, prefixed, repeating := now.Sub(m.keyAt) >= answerPause, m.prefixed, now.Before(m.repeatUntil)
	m.keyAt, m.prefixed, m.repeatUntil = now, false, time.Time{}
	isPrefix := name == m.config.Prefix.Name
	var bound action
	if i := slices.IndexFunc(m.actions, func(a action) bool { return slices.Contains(a.keys, name) }); i >= 0 {
		bound = m.actions[i]
	}
	switch question := m.question(); {
	case prefixed && !isPrefix, repeating && bound.flags&repeats != 0:
		m.do(bound)
	case isPrefix && !prefixed && (m.overlay == nil || utf8.RuneCountInString(name) > 1):
		m.prefixed, m.notice = true, ""
	// A question comes unbidden, so typing goes on to what is underneath it.
	case question != nil && paused && slices.Contains([]string{"y", "Y", "n", "N", "escape"}, name):
		question.key(m, name)
	case m.overlay != nil:
		m.overlay.key(m, name)
	case m.copying != nil:
		m.onCopyResult(m.copying.Key(k.key))
	default:
		m.send(view.Input{Keys: k.raw})
	}
}

func (m *model) do(a action) {
	if a.run == nil {
		return
	}
	if m.overlay, m.copying = nil, nil; a.flags&repeats != 0 {
		m.repeatUntil = time.Now().Add(repeatTime)
	}
	a.run(m)
}

func (m *model) onPaste(text []byte) {
	m.prefixed = false
	switch field, takesText := m.overlay.(interface{ insert(string) }); {
	case takesText:
		field.insert(string(text))
	case m.copying != nil && m.copying.searching():
		m.copying.Paste(string(text))
	default:
		m.overlay, m.copying = nil, nil
		m.send(view.Input{Paste: text})
	}
}
