package pane

import (
	"bytes"
	"regexp"
	"strings"
	"time"
)

const (
	// overlap is how far back into settled text each search reaches.
	overlap = 8 << 10
	// A longer match is found by searching everything, which may take a
	// twentieth of the time. So the work stays linear, however output arrives.
	fullSearchSpacing = 20
	// echoWait is how long an echo may lag before the line where it would be counts as output.
	echoWait = 300 * time.Millisecond
)

// A trigger looks for a pattern in the text that follows one call's input.
type trigger struct {
	pattern     *regexp.Regexp
	needNewline bool
	before      seen
	echo        echo
	isPrompt    bool // the pattern matches the prompt that the input was typed at

	text     []byte // settled since the input, echoes removed
	searched int    // of text, by the last search
	fullAt   time.Time
	matched  bool
}

func (t *trigger) addSettled(text string) {
	t.text = append(t.text, t.echo.filter(t.before.fresh(text))...)
	// Text is searched as it settles, so none is dropped unseen.
	if len(t.text) > 2*logLimit {
		t.matched, _ = t.search("", time.Time{}, false)
		t.text, t.searched = bytes.Clone(t.text[logLimit:]), len(t.text)-logLimit
	}
}

// search reports whether the pattern has appeared, and if it could without
// more output, when to search again. With final, nothing is left for later.
func (t *trigger) search(live string, outputAt time.Time, final bool) (matched bool, again time.Time) {
	e := t.echo // live text will come again, so it must not use up the echoes
	live = e.filter(t.before.peek(live))
	quietAt := outputAt.Add(echoWait)
	quiet := final || !time.Now().Before(quietAt)
	if finished := strings.LastIndexByte(live, '\n') + 1; e.mayBecome(live[finished:], quiet) {
		if live = live[:finished]; !quiet {
			again = quietAt
		}
	}
	all := append(t.text, live...)
	if t.matched || len(all) == 0 || t.needNewline && bytes.IndexByte(all, '\n') < 0 {
		return t.matched, again
	}
	from := max(t.searched-overlap, 0)
	t.searched = len(t.text)
	if start := time.Now(); from == 0 || final || !start.Before(t.fullAt) {
		matched = t.pattern.Match(all)
		t.fullAt = start.Add(fullSearchSpacing * time.Since(start))
		return matched, again
	}
	// Starting in the middle of a line would let ^ match there.
	from += bytes.IndexByte(all[from:t.searched], '\n') + 1
	at := t.pattern.FindIndex(all[from:])
	if again.IsZero() || t.fullAt.Before(again) {
		again = t.fullAt
	}
	return at != nil && (at[0] > 0 || all[from-1] == '\n'), again
}
