package vt

import (
	"bytes"
	"testing"
)

func TestNotificationsAndCopies(t *testing.T) {
	for in, want := range map[string][]Event{
		"\x1b]99;;done\x1b\\": {{Kind: Notification, Text: "done"}},
		"\x1b]99;i=1:d=0;ビル\a\x1b]99;i=1:d=0;ド\a\x1b]99;i=1:p=body:e=1;b2s=\a": {{Kind: Notification, Title: "ビルド", Text: "ok"}},
		"\x1b]99;i=1:d=0;dropped\a\x1b]99;i=2;kept\a":                          {{Kind: Notification, Text: "kept"}},
		"\x1b]99;e=1;YRtbMkpi\a":                                               {{Kind: Notification, Text: "a[2Jb"}},
		"\x1b]99;i=1:p=close;\a\x1b]99;p=?;\a\x1b]9;4;1;40\a":                  nil,
		"\x1b]52;p;aGk=\a":  {{Kind: Clipboard, Text: "hi", Primary: true}},
		"\x1b]52;pc;aGk=\a": {{Kind: Clipboard, Text: "hi"}, {Kind: Clipboard, Text: "hi", Primary: true}},
	} {
		bothWays(t, "5x2", in, func(t *testing.T, term *Terminal) { equal(t, term.TakeEvents(), want) })
	}
}

func TestProgress(t *testing.T) {
	term := sized("5x2")
	for _, step := range []struct {
		report string
		want   Progress
	}{
		{"1;40", Progress{Progressing, 40}}, {"4", Progress{ProgressPaused, 40}}, {"9;1", Progress{ProgressPaused, 40}}, {"2;7", Progress{ProgressFailed, 7}},
		{"1;400", Progress{Progressing, 100}}, {"3;5", Progress{State: ProgressUnknown}}, {"0;5", Progress{}},
	} {
		write(term, "\x1b]9;4;"+step.report+"\a")
		equal(t, term.Progress(), step.want)
	}
}

func TestACopyIsOnlyInThePrivateCheckpoint(t *testing.T) {
	term := sized("5x2")
	write(term, "\x1b]52;c;c2VjcmV0\a")
	equal(t, bytes.Contains(term.AppendCheckpoint(nil), []byte("secret")), true)
	equal(t, bytes.Contains(term.AppendPublicCheckpoint(nil), []byte("secret")), false)
}
