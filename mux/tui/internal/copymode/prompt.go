package copymode

import (
	"strings"
	"unicode/utf8"

	"github.com/mytty-go/mytty/mux/internal/query"
	"github.com/mytty-go/mytty/vt"
)

// maxTermBytes keeps a stray paste from making every row costly to search.
const maxTermBytes = 512

// Prompt returns the search being typed, with its "/" or "?", or else any message.
func (v *View) Prompt() (text string, editing bool) {
	if v.search.editing {
		return v.search.leader + v.search.draft, true
	}
	return v.message, false
}

// TakesText reports whether the next key is a character to look for, and no command.
func (v *View) TakesText() bool { return v.search.editing || v.pending != "" }

// Paste adds text to the search prompt, if it is open.
func (v *View) Paste(text string) {
	if !v.search.editing {
		return
	}
	for _, r := range vt.Printable(text) {
		if len(v.search.draft)+utf8.RuneLen(r) > maxTermBytes {
			return
		}
		v.search.draft += string(r)
	}
}

func (v *View) edit(k vt.Key) {
	s := &v.search
	switch k.String() {
	case "enter":
		s.editing, s.backward = false, s.leader == "?"
		if s.draft != "" { // an empty search repeats the last
			s.term = query.New(s.draft)
		}
		v.jumpToMatch(s.backward, 1)
	case "escape", "ctrl+c":
		s.editing = false
	case "backspace", "shift+backspace", "ctrl+h":
		s.editing = s.draft != ""
		_, size := utf8.DecodeLastRuneInString(s.draft)
		s.draft = s.draft[:len(s.draft)-size]
	case "ctrl+u":
		s.draft = ""
	case "ctrl+w":
		s.draft = s.draft[:strings.LastIndexByte(strings.TrimRight(s.draft, " "), ' ')+1]
	default:
		v.Paste(typed(k))
	}
}

// typed returns the text that a key enters, if any.
func typed(k vt.Key) string {
	name := k.String()
	r, size := utf8.DecodeRuneInString(name)
	switch {
	case k.Mods&(vt.Ctrl|vt.Super) != 0:
		return ""
	case k.Text != "":
		return k.Text
	case name == "space", name == "shift+space":
		return " "
	case size < len(name), r >= vt.KeyInsert && r <= lastFunctionKey:
		return ""
	}
	return name
}

// lastFunctionKey ends the codes of keys that type nothing, not all of which have names.
const lastFunctionKey = 57454
