package film

import (
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/mytty-go/mytty/vt"
)

// captionTime is how long after the last key a caption is dropped.
const captionTime = 1500 * time.Millisecond

// A caption is the latest keys. Typed text runs together, and other keys have their names.
type caption struct {
	words    []string
	isTyping bool // the last word is text
	at       time.Duration
}

// maxWords is more than fit in a row, and maxWord more than a word needs.
const maxWords, maxWord = 300, 4000

func (c *caption) add(input string, at time.Duration) {
	if at-c.at >= captionTime {
		*c = caption{}
	}
	c.at = at
	for data := []byte(input); len(data) > 0; {
		in, length := vt.DecodeInput(data, true)
		length = max(length, 1)
		switch {
		case in.Kind == vt.TextInput && c.isTyping && len(c.words[len(c.words)-1]) < maxWord:
			c.words[len(c.words)-1] += string(data[:length])
		case in.Kind == vt.TextInput:
			c.push(string(data[:length]), true)
		case in.Kind == vt.KeyInput && in.Key.Action != vt.Release:
			c.push(in.Key.String(), false)
		case in.Kind == vt.MouseInput && in.Mouse.Action == vt.Press:
			c.push(buttonName(in.Mouse.Button), false)
		}
		data = data[length:]
	}
}

func buttonName(button vt.Button) string {
	switch button {
	case vt.WheelUp:
		return "scroll-up"
	case vt.WheelDown:
		return "scroll-down"
	case vt.RightButton:
		return "right-click"
	}
	return "click"
}

func (c *caption) push(word string, isText bool) {
	c.words = append(c.words[max(len(c.words)-maxWords, 0):], word)
	c.isTyping = isText
}

// line returns the row to show, with the newest keys if not all fit.
func (c *caption) line(cols int, now time.Duration) vt.Line {
	if now-c.at >= captionTime {
		return ""
	}
	var keycaps []string
	for _, word := range c.words {
		keycaps = append(keycaps, "\x1b[7m "+vt.Printable(word)+" \x1b[m")
	}
	text := strings.Join(keycaps, " ")
	row := vt.New(cols, 1, 0)
	_, _ = row.Write([]byte("\x1b[?7l" + ansi.TruncateLeft(text, ansi.StringWidth(text)-cols, "")))
	return row.Snapshot().Lines[0]
}
