package tui

import (
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

const (
	// answerPause is the quiet before a y or n that makes it an answer, and not part of a word.
	answerPause = 500 * time.Millisecond
	repeatTime  = 500 * time.Millisecond
)

// onKey gives a key to the first of these that wants it: the prefix, an open question, an overlay,
// the pane numbers, a direct key's action, copy mode, and the focused pane.
func (m *model) onKey(k keyPressed) {
	if k.key.Action == vt.Release || k.key.IsModifier() {
		return
	}
	name, latinName, now := k.key.String(), inLatin(k.key).String(), time.Now()
	paused, prefixed, repeating := now.Sub(m.keyAt) >= answerPause, m.prefixed, now.Before(m.repeatUntil)
	m.keyAt, m.prefixed, m.repeatUntil = now, false, time.Time{}
	isPrefix := name == m.config.Prefix.Name
	bound := m.boundTo(name)
	if bound.isNone() && prefixed {
		bound = m.boundTo(latinName)
	}
	direct := firstThat(m.actions, func(a action) bool { return slices.Contains(a.direct, name) })
	_, takesText := m.overlay.(textTaker)
	switch question, copying := m.question(), m.copying(); {
	case prefixed && !isPrefix && bound.isNone():
		m.onUnbound(name)
	case prefixed && !isPrefix, repeating && bound.flags&repeats != 0:
		m.do(bound)
	case isPrefix && !prefixed && (m.overlay == nil || utf8.RuneCountInString(name) > 1):
		m.prefixed, m.notice, m.numbering = true, "", false
	// A question comes unbidden, so typing goes on to what is underneath it.
	case question != nil && paused && slices.Contains([]string{"y", "Y", "n", "N", "escape"}, name):
		question.key(m, name)
	case takesText:
		m.overlay.key(m, name)
	case m.overlay != nil:
		m.overlay.key(m, latinName)
	case m.numbering:
		m.onNumber(latinName)
	case copying != nil && copying.TakesText():
		m.onCopyResult(copying, copying.Key(k.key))
	case !direct.isNone() && !prefixed:
		m.doDirect(direct, k)
	case copying != nil:
		m.onCopyResult(copying, copying.Key(inLatin(k.key)))
	default:
		m.send(view.Input{Keys: k.raw})
	}
}

func (m *model) boundTo(key string) action {
	return firstThat(m.actions, func(a action) bool { return slices.Contains(a.keys, key) })
}

func (m *model) onUnbound(key string) {
	if closes(key) {
		return
	}
	text := keyLabel(m.config.Prefix.Name) + " " + keyLabel(key) + " is not bound"
	if help := m.chord("help"); help != "" {
		text += "; " + help + " lists the keys"
	}
	m.inform(text)
}

// A Russian keyboard's letters, and the keys that they are on. Most terminals send only the letter.
var cyrillic, underCyrillic = []rune("йцукенгшщзхъфывапролджэячсмитьбю"), []rune("qwertyuiop[]asdfghjkl;'zxcvbnm,.")

// inLatin returns the key that a person means as a command while another script's layout or input method is on.
func inLatin(k vt.Key) vt.Key {
	latin := k.Base
	if i := slices.Index(cyrillic, k.Code); latin == 0 && i >= 0 {
		latin = underCyrillic[i]
	}
	if letter := width.LookupRune(k.Code); latin == 0 && letter.Kind() == width.EastAsianFullwidth {
		latin = letter.Narrow()
	}
	if k.Code <= unicode.MaxASCII || latin == 0 || latin > unicode.MaxASCII {
		return k
	}
	return vt.Key{Code: latin, Mods: k.Mods}
}

const onlyWatches = "this client only watches"

func (m *model) do(a action) {
	m.overlay = nil
	if a.flags&repeats != 0 {
		m.repeatUntil = time.Now().Add(repeatTime)
	}
	switch {
	case a.run == nil:
		m.command(a.command)
	case m.readOnly && a.flags&changesPanes != 0:
		m.inform(onlyWatches)
	default:
		a.run(m)
	}
}

// doDirect leaves it to the server whether a program gets the key instead, since only that knows what is in front just now.
func (m *model) doDirect(a action, k keyPressed) {
	if pass := m.config.PassThrough; slices.Contains(pass.Keys.Names, k.key.String()) && m.copying() == nil {
		a.command.Unless = &view.Unless{Programs: pass.Programs, Keys: k.raw}
	}
	a.flags &^= repeats
	m.do(a)
}

// A textTaker is an overlay with a field.
type textTaker interface{ insert(text string) }

func (m *model) onPaste(text []byte) {
	m.prefixed, m.numbering = false, false
	switch field, takesText := m.overlay.(textTaker); {
	case takesText:
		field.insert(string(text))
	case m.copying() != nil && m.copying().searching():
		m.copying().Paste(string(text))
	default:
		m.overlay = nil
		m.paste(text)
	}
}
