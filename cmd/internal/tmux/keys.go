package tmux

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mytty-go/mytty/ctl"
)

// keyNames has tmux's, in lower case, and ours.
var keyNames = map[string]string{
	"enter": "enter", "kpenter": "enter", "escape": "escape", "tab": "tab", "btab": "shift+tab", "space": "space", "bspace": "backspace",
	"up": "up", "down": "down", "left": "left", "right": "right", "home": "home", "end": "end",
	"ic": "insert", "insert": "insert", "dc": "forward-delete", "delete": "forward-delete",
	"npage": "pagedown", "pagedown": "pagedown", "pgdn": "pagedown", "ppage": "pageup", "pageup": "pageup", "pgup": "pageup",
}

// sameBytes are the chords that stand for keys, even to a program that could tell them apart.
var sameBytes = map[string]string{"ctrl+m": "enter", "ctrl+i": "tab", "ctrl+[": "escape"}

var (
	modifierNames = map[string]string{"c-": "ctrl+", "m-": "alt+", "s-": "shift+"}
	functionKeys  = []string{"f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12"}
)

// keyNamed returns our name for a key, or "" if the word is text.
func keyNamed(word string) string {
	var held string
	if len(word) == 2 && word[0] == '^' {
		word = "C-" + word[1:]
	}
	for len(word) > 2 && modifierNames[strings.ToLower(word[:2])] != "" {
		held += modifierNames[strings.ToLower(word[:2])]
		word = word[2:]
	}
	switch lower := strings.ToLower(word); {
	case keyNames[lower] != "":
		return held + keyNames[lower]
	case slices.Contains(functionKeys, lower):
		return held + lower
	case held != "" && utf8.RuneCountInString(word) == 1:
		return cmp.Or(sameBytes[held+lower], held+word)
	}
	return ""
}

// A stroke is text, or else a key.
type stroke struct{ text, key string }

func strokesOf(f flags) (strokes []stroke, _ error) {
	for _, word := range f.args {
		next := stroke{text: word}
		if f.has('H') {
			code, err := strconv.ParseUint(strings.TrimPrefix(word, "0x"), 16, 8)
			if err != nil {
				return nil, fmt.Errorf("-H takes bytes in hexadecimal, not %q", word)
			}
			next.text = string([]byte{byte(code)})
		} else if key := keyNamed(word); key != "" && !f.has('l') {
			next = stroke{key: key}
		}
		strokes = append(strokes, next)
	}
	const mostRepeats = 10000
	times, err := f.count('N', 1)
	if times > mostRepeats {
		return nil, fmt.Errorf("-N is %d at most", mostRepeats)
	}
	return slices.Repeat(strokes, times), err
}

// inputFor sends Return together with the text before it, which is how an agent's prompt takes both.
func inputFor(paneID string, strokes []stroke) (requests []ctl.Message) {
	isKey := func(s stroke) bool { return s.key != "" }
	for len(strokes) > 0 {
		send, press := ctl.SendRequest{PaneID: paneID}, ctl.SendKeyRequest{PaneID: paneID}
		for ; len(strokes) > 0 && !isKey(strokes[0]); strokes = strokes[1:] {
			send.Data = append(send.Data, strokes[0].text...)
		}
		for ; len(strokes) > 0 && isKey(strokes[0]); strokes = strokes[1:] {
			press.Keys = append(press.Keys, strokes[0].key)
		}
		if len(send.Data) > 0 && len(press.Keys) > 0 && press.Keys[0] == "enter" {
			send.PressEnter = true
			press.Keys = press.Keys[1:]
		}
		if len(send.Data) > 0 {
			requests = append(requests, send)
		}
		if len(press.Keys) > 0 {
			requests = append(requests, press)
		}
	}
	return requests
}

func (s *shim) sendKeys(f flags) error {
	strokes, parseErr := strokesOf(f)
	_, p, err := s.find(f, paneLevel)
	if err := cmp.Or(parseErr, err); err != nil {
		return err
	}
	for _, request := range inputFor(p.PaneID, strokes) {
		if err := s.do(request); err != nil {
			return err
		}
	}
	return nil
}

func (s *shim) capturePane(f flags) error {
	_, p, err := s.find(f, paneLevel)
	if err != nil {
		return err
	}
	read := ctl.ReadRequest{PaneID: p.PaneID, Join: f.has('J'), Rows: &ctl.RowRange{From: rowOf(f.value('S'), 0), To: rowOf(f.value('E'), math.MaxInt32)}}
	if f.value('S') == "-" {
		read.Rows.From = math.MinInt32
	}
	if f.has('e') {
		read.Format = "ansi"
	}
	content, err := s.client.Read(s.ctx, read)
	switch {
	case err != nil:
		return err
	case f.has('p'):
		return s.println(content.Text)
	}
	return s.storeBuffer(f, []byte(content.Text+"\n"))
}

// rowOf passes over what is no number, as tmux does.
func rowOf(text string, fallback int) int {
	row, err := strconv.Atoi(text)
	if err != nil {
		return fallback
	}
	return row
}
