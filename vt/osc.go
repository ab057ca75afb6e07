package vt

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strconv"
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
		t.reportPalette(body, terminator)
	case "10", "11", "12":
		t.reportColors(int(number[1]-'0'), body, terminator)
	case "7":
		t.setDirectory(body)
	case "8":
		t.cur.pen.Link, t.penID = "", 0
		if _, uri, _ := strings.Cut(body, ";"); uri != "" && len(body) <= maxText {
			t.cur.pen.Link = Printable(body)
		}
	case "9":
		// ConEmu's commands, such as 9;4 for progress, start with a small number.
		command, _, _ := strings.Cut(body, ";")
		if n, err := strconv.Atoi(command); body != "" && (err != nil || n < 1 || n > 12) {
			t.emit(Event{Kind: Notification, Text: shortText(body)})
		}
	case "777":
		if rest, ok := strings.CutPrefix(body, "notify;"); ok {
			title, message, _ := strings.Cut(rest, ";")
			t.emit(Event{Kind: Notification, Title: shortText(title), Text: shortText(message)})
		}
	case "52":
		// A query is not base64, so the clipboard can never be read.
		_, data, _ := strings.Cut(body, ";")
		if copied := decodeBase64(data); copied != "" {
			t.emit(Event{Kind: Clipboard, Text: copied})
		}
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

func (t *Terminal) reportPalette(body, terminator string) {
	for body != "" {
		var index, value string
		index, body, _ = strings.Cut(body, ";")
		value, body, _ = strings.Cut(body, ";")
		if i, err := strconv.ParseUint(index, 10, 8); err == nil && value == "?" {
			t.reportColor("4;"+strconv.Itoa(int(i)), t.host.Resolve(Indexed(uint8(i)), 0), terminator)
		}
	}
}

// reportColors answers for text (0), background (1) and cursor (2).
// Each further "?" asks for the next of them.
func (t *Terminal) reportColors(which int, body, terminator string) {
	colors := [...]Color{t.host.FG, t.host.BG, t.host.FG}
	for value := range strings.SplitSeq(body, ";") {
		if which < len(colors) && value == "?" {
			t.reportColor(strconv.Itoa(10+which), colors[which], terminator)
		}
		which++
	}
}

func (t *Terminal) reportColor(name string, c Color, terminator string) {
	r, g, b, _ := c.RGB()
	t.reply("\x1b]%s;rgb:%04x/%04x/%04x%s", name, int(r)*0x101, int(g)*0x101, int(b)*0x101, terminator)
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
