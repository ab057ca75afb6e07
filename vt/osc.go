package vt

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// maxText bounds a title, a link, a path or a message.
const maxText = 4096

func (t *Terminal) dispatchOSC(text, terminator string) {
	number, body, _ := strings.Cut(text, ";")
	switch number {
	case "0", "2":
		t.setTitle(shortText(body))
	case "4":
		t.usePalette(body, terminator)
	case "104":
		t.resetPalette(body)
	case "10", "11", "12":
		t.useDynamicColors(int(number[1]-'0'), body, terminator)
	case "110", "111", "112":
		t.editColors(func(c *Colors) { *c.dynamic()[number[2]-'0'] = 0 })
	case "7":
		t.setDirectory(body)
	case "8":
		t.cur.pen.Link, t.penID = "", 0
		if _, uri, _ := strings.Cut(body, ";"); uri != "" && len(body) <= maxText {
			t.cur.pen.Link = Printable(body)
		}
	case "9":
		t.notifyOrReport(body)
	case "99":
		t.kittyNotification(body, terminator)
	case "777":
		if rest, ok := strings.CutPrefix(body, "notify;"); ok {
			title, message, _ := strings.Cut(rest, ";")
			t.emit(Event{Kind: Notification, Title: shortText(title), Text: shortText(message)})
		}
	case "52":
		t.useSelection(body, terminator)
	case "133":
		t.shellMark(shortText(body))
	case "7501":
		t.programStatus(body, terminator)
	}
}

func shortText(s string) string { return Printable(strings.Clone(s[:min(len(s), maxText)])) }

func decodeBase64(s string) string {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(s, "="))
	if err != nil {
		return ""
	}
	return string(data)
}

func (t *Terminal) setTitle(title string) {
	if title != t.title {
		t.title = title
		t.emit(Event{Kind: TitleChanged})
	}
}

// setDirectory takes a URL. Escapes in it may not smuggle in control characters.
func (t *Terminal) setDirectory(body string) {
	if len(body) > maxText {
		return
	}
	if u, err := url.Parse(body); err == nil && strings.HasPrefix(u.Path, "/") && !strings.ContainsFunc(u.Path, unicode.IsControl) {
		t.directory = u.Path
	}
}

var statusStates = []string{"idle", "working", "blocked", "done", "error", "clear"}

func (t *Terminal) programStatus(body, terminator string) {
	if body == "?" {
		t.reply("\x1b]7501;?:states=idle,working,done,blocked,error:kinds=permission,question,auth%s", terminator)
		return
	}
	var s Status
	for pair := range strings.SplitSeq(body, ":") {
		switch key, value, _ := strings.Cut(pair, "="); key {
		case "state":
			s.State = shortText(value)
		case "kind":
			s.Kind = shortText(value)
		case "id":
			s.ID = shortText(value)
		case "app":
			s.App = shortText(value)
		case "msg":
			s.Message = shortText(decodeBase64(value))
		}
	}
	if slices.Contains(statusStates, s.State) {
		t.emit(Event{Kind: StatusReport, Status: s})
	}
}
