package pane

import "strings"

// seen is the live text of a transcript at some moment. The transcript goes
// on from the start of that text, and fresh picks out what is news.
type seen string

// fresh takes the transcript's next text. A line that was seen is dropped, one
// that has grown gives its new end, and one that was redrawn is given whole.
func (s *seen) fresh(text string) string {
	if *s == "" {
		return text
	}
	var news strings.Builder
	for *s != "" && text != "" {
		old, line := firstLine(string(*s)), firstLine(text)
		n := 0
		for n < len(old) && n < len(line) && old[n] == line[n] {
			n++
		}
		text = text[len(line):]
		switch {
		case n == len(line): // perhaps only the first part of a very long one
			*s = (*s)[n:]
			continue
		case strings.Trim(old[n:], " \n") == "" && !strings.HasSuffix(old, "\n"):
			news.WriteString(line[n:])
		case strings.TrimSpace(line) != "":
			news.WriteString(line)
		}
		*s = (*s)[len(old):]
	}
	return news.String() + text
}

// peek is fresh for live text, which will come again.
func (s seen) peek(live string) string { return s.fresh(live) }

func firstLine(text string) string {
	if i := strings.IndexByte(text, '\n'); i >= 0 {
		return text[:i+1]
	}
	return text
}
