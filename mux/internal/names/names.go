// Package names makes ids, and keeps names and one-line texts fit to show.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/mytty-go/mytty/vt"
)

// MaxLabel is the most characters in a name, a label or a note.
const MaxLabel = 100

// NewID returns the id of a pane, a tab, a job or a run.
func NewID() string { return strings.ToUpper(uuid.NewString()) }

// IsID reports whether text has the form of one, in either case.
func IsID(text string) bool { return len(text) == 36 && uuid.Validate(text) == nil }

// IsLabel reports whether text is 1 to MaxLabel characters on one line.
func IsLabel(text string) bool {
	isBlank := strings.TrimSpace(text) == ""
	return !isBlank && utf8.RuneCountInString(text) <= MaxLabel && !strings.ContainsFunc(text, unicode.IsControl)
}

// Brief returns text as one short line.
func Brief(text string) string { return vt.Printable(Cut(text, 500)) }

// Shorten returns text as a line no longer than a label.
func Shorten(text string) string {
	line := []rune(strings.Join(strings.Fields(Brief(strings.ReplaceAll(text, "\n", " "))), " "))
	if len(line) > MaxLabel {
		return string(line[:MaxLabel-1]) + "…"
	}
	return string(line)
}

// Cut returns text, or else about that many of its bytes and an ellipsis.
func Cut(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}
