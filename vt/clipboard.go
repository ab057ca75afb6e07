package vt

import (
	"encoding/base64"
	"strings"
)

// copies are the program's own last ones. They are all that it can read back, since the outer clipboard may hold a secret.
type copies struct{ clipboard, primary string }

// useSelection is OSC 52. Its first field names selections by letters: c for the clipboard, p for the primary one.
// As in most terminals, the other letters, or none, mean the clipboard.
func (t *Terminal) useSelection(body, terminator string) {
	names, data, hasData := strings.Cut(body, ";")
	if !hasData || strings.Trim(names, "cpqs01234567") != "" {
		return
	}
	if data == "?" {
		t.reportSelection(names, terminator)
		return
	}
	copied := decodeBase64(data) // anything else clears the selection
	isPrimary := strings.Contains(names, "p")
	isClipboard := !isPrimary || strings.ContainsAny(names, "cs")
	if isClipboard {
		t.copies.clipboard = copied
	}
	if isPrimary {
		t.copies.primary = copied
	}
	if copied != "" && isClipboard {
		t.emit(Event{Kind: Clipboard, Text: copied})
	}
	if copied != "" && isPrimary {
		t.emit(Event{Kind: Clipboard, Text: copied, Primary: true})
	}
}

func (t *Terminal) reportSelection(names, terminator string) {
	if len(t.replies) >= maxReplies {
		return // before the work of encoding it
	}
	copied := t.copies.clipboard
	if strings.HasPrefix(names, "p") {
		copied = t.copies.primary
	}
	const everyName = 12
	t.reply("\x1b]52;%.*s;%s%s", everyName, names, base64.StdEncoding.EncodeToString([]byte(copied)), terminator)
}
