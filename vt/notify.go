package vt

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// Progress is how far a program says that it has got (OSC 9;4). The zero value is no report.
type Progress struct {
	State   ProgressState `json:"state"`
	Percent int           `json:"percent"`
}

// ProgressState is numbered as on the wire.
type ProgressState int

// The states.
const (
	NoProgress ProgressState = iota
	Progressing
	ProgressFailed
	ProgressUnknown // it is at work, and cannot say how far it has got
	ProgressPaused
)

// Progress returns the latest report. It lasts until the program takes it back, or its shell says that it has ended.
func (t *Terminal) Progress() Progress { return t.progress }

// notifyOrReport is OSC 9. ConEmu's commands start with a small number; anything else is a notification.
func (t *Terminal) notifyOrReport(body string) {
	command, arguments, _ := strings.Cut(body, ";")
	switch n, err := strconv.Atoi(command); {
	case body == "":
	case err != nil || !within(n, 1, 12):
		t.emit(Event{Kind: Notification, Text: shortText(body)})
	case n == 4:
		t.setProgress(arguments)
	}
}

func (t *Terminal) setProgress(arguments string) {
	first, second, _ := strings.Cut(arguments, ";")
	number, err := strconv.Atoi(cmp.Or(first, "0"))
	if err != nil {
		return
	}
	percent, _ := strconv.Atoi(second)
	percent = min(max(percent, 0), 100)
	switch state := ProgressState(number); state {
	case NoProgress, ProgressUnknown:
		t.progress = Progress{State: state}
	case Progressing:
		t.progress = Progress{state, percent}
	case ProgressFailed, ProgressPaused: // these may leave the figure as it was
		t.progress = Progress{state, cmp.Or(percent, t.progress.Percent)}
	}
}

// A draft is an OSC 99 notification that has more parts to come.
type draft struct{ id, title, body string }

// safeID is all that is echoed of a notification's id.
var safeID = regexp.MustCompile(`^[\w+.-]{0,64}`)

// kittyNotification is OSC 99: keys with colons between, and then one part of a title or a body.
func (t *Terminal) kittyNotification(text, terminator string) {
	metadata, payload, _ := strings.Cut(text, ";")
	var id, part string
	isLast := true
	for pair := range strings.SplitSeq(metadata, ":") {
		switch key, value, _ := strings.Cut(pair, "="); key {
		case "i":
			id = strings.Clone(safeID.FindString(value))
		case "p":
			part = value
		case "d":
			isLast = value != "0"
		case "e":
			if value == "1" {
				payload = decodeBase64(payload)
			}
		}
	}
	if part == "?" {
		t.reply("\x1b]99;i=%s:p=?;o=always:p=title,body,?%s", cmp.Or(id, "0"), terminator)
		return
	}
	if id != t.draft.id {
		t.draft = draft{id: id}
	}
	switch part {
	case "", "title":
		t.draft.title = extended(t.draft.title, payload)
	case "body":
		t.draft.body = extended(t.draft.body, payload)
	}
	if isLast {
		t.postDraft()
	}
}

// extended leaves the bytes as they are, since a part may end within a character.
func extended(text, more string) string {
	return strings.Clone(text + more[:min(len(more), max(maxText-len(text), 0))])
}

// postDraft gives one with no body the form that OSC 9 has.
func (t *Terminal) postDraft() {
	title, body := shortText(t.draft.title), shortText(t.draft.body)
	t.draft = draft{}
	if body == "" {
		title, body = "", title
	}
	if body != "" {
		t.emit(Event{Kind: Notification, Title: title, Text: body})
	}
}
