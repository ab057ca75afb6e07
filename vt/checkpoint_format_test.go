package vt

import (
	"fmt"
	"strings"
	"testing"
)

// busyOutput leaves something in every part of a 12x4 terminal. The files in
// testdata were made from it in format 1: neither it nor they may change.
const busyOutput = "\x1b]2;first\a\x1b[22t\x1b]2;second\a\x1b]7;file:///srv/app\a" +
	"one\r\n\x1b[31mtwo\x1b[m\r\na line that wraps\r\n世界 e\u0301\t|\r\n\x1b]8;;http://x\alink\x1b]8;;\a  \r\n\x1b[1mflood\x1b[m" +
	"\x1b[>1u\x1b[>3u\x1b[3G\x1bH\x1b[?47h\x1b[2;2H\x1b7\x1b[?47l\x1b[4;6H\x1b[?1049h\x1b[>8u" +
	"\x1b[H\x1b[4:3;58:5:9;44malt 👩\u200d💻\x1b)0\x1b7\x1b[?7;25s\x1b[?1;1002;1006;2004;2031;69h\x1b[?25l\x1b[>4;2m\x1b[5 q" +
	"\x1b[2;3r\x1b[2;11s\x1b[?6h\x1b[?2026hhidden\x1bN\x1b[38:5:1"

func busyTerminal() *Terminal { return terminalAfter(busyOutput) }

func terminalAfter(output string) *Terminal {
	term := New(12, 4, 2)
	term.SetHost(oddHost(9))
	write(term, output)
	dropOutput(term)
	return term
}

func busyTranscript() *Transcript {
	tr := NewTranscript(12, 4)
	_, _ = tr.Write([]byte(busyOutput))
	return tr
}

func TestFormat1TerminalRestores(t *testing.T) {
	term, err := Restore([]byte(readFile(t, "testdata/terminal.format1")))
	equal(t, err, nil)
	equal(t, picture(term), "two|a line that ↩‖alt 👩\u200d💻| ^")
	equal(t, term.Title(), "second")
	equal(t, term.Directory(), "/srv/app")
	// The file's tab left only blanks, as CHT does.
	probeAlike(t, restored(t, term), terminalAfter(strings.ReplaceAll(busyOutput, "\t", "\x1b[I")))

	write(term, "m\x1b[?2026l")
	equal(t, picture(term), "two|a line that ↩‖alt 👩\u200d💻| hidden^")
	write(term, "\x1b[?1049l")
	equal(t, picture(term), "two|a line that ↩‖wraps|世界 e\u0301  ||link|flood^")
}

func TestFormat1TranscriptRestores(t *testing.T) {
	tr, err := RestoreTranscript([]byte(readFile(t, "testdata/transcript.format1")))
	equal(t, err, nil)
	equal(t, tr.TakeSettled(), "one\ntwo\n")
	equal(t, tr.Live(), "a line that wraps\n世界 e\u0301\t|\nlink\nflood\nalt 👩\u200d💻\n hidden")
}

func TestARecordMayGrowAtItsEnd(t *testing.T) {
	type values struct {
		first, after int
		added        string
		addedFlag    bool
		addedList    []int
	}
	older := func(c *codec, v *values) {
		c.record(func() { codeNumber(c, &v.first) })
		codeNumber(c, &v.after)
	}
	newer := func(c *codec, v *values) {
		c.record(func() {
			codeNumber(c, &v.first)
			codeText(c, &v.added)
			c.flag(&v.addedFlag)
			codeList(c, &v.addedList, 9, codeNumber)
		})
		codeNumber(c, &v.after)
	}
	pass := func(writer, reader func(*codec, *values)) values {
		c, got := &codec{}, values{added: "default", addedFlag: true, addedList: []int{7}}
		writer(c, &values{first: 1, after: 2, added: "set"})
		c.reading = true
		reader(c, &got)
		equal(t, c.err, nil)
		return got
	}
	equal(t, pass(older, newer), values{1, 2, "default", true, []int{7}})
	equal(t, pass(newer, older), values{1, 2, "default", true, []int{7}})
	equal(t, pass(newer, newer), values{1, 2, "set", false, nil})
}

func TestACheckpointOfOnlyASizeIsANewTerminal(t *testing.T) {
	cols, rows := 12, 4
	term, err := Restore(appendCheckpoint(nil, holdsTerminal, func(c *codec) {
		codeNumber(c, &cols)
		codeNumber(c, &rows)
	}))
	equal(t, err, nil)
	probeAlike(t, term, New(cols, rows, 0))
}

func TestACheckpointIsAppendedAndOmitsWhatWasNotTaken(t *testing.T) {
	term := New(5, 2, 0)
	write(term, "\a\x1b[c")
	equal(t, string(term.AppendCheckpoint([]byte("head"))), "head"+string(term.AppendCheckpoint(nil)))
	alike(t, restored(t, term), New(5, 2, 0))
	equal(t, string(term.TakeReplies()), primaryAttributes)
	equal(t, term.TakeEvents(), []Event{{Kind: Bell}})
}

func TestACheckpointKeepsWhatALineDrops(t *testing.T) {
	long := strings.Repeat("x", 4000)
	links := ""
	for i := range 6 {
		links += fmt.Sprintf("\x1b]8;;http://%d/%s\a%d", i, long, i)
	}
	for name, c := range map[string]struct{ before, after string }{
		"trailing blanks":       {"  \r", ""},
		"links past the budget": {links, "\r\x1b[4P"},
	} {
		t.Run(name, func(t *testing.T) {
			plain := New(10, 3, 5)
			write(plain, c.before)
			back := restored(t, plain)
			for _, term := range []*Terminal{plain, back} {
				write(term, c.after)
				term.Release()
			}
			alike(t, back, plain)
		})
	}
}

func TestALinkIsStoredOnceHoweverOftenItIsUsed(t *testing.T) {
	term := New(100, 10, 0)
	link := "\x1b]8;;http://" + strings.Repeat("x", 4000) + "\a"
	write(term, strings.Repeat(link+"a\x1b]8;;\ab", 500))
	atMost(t, "checkpoint bytes", len(term.AppendCheckpoint(nil)), 10_000)
}

func TestRestoredHistoryDrainsAsTheOriginal(t *testing.T) {
	plain := New(20, 3, 300)
	write(plain, flood("%d row %d")[:9000])
	plain.Resize(4, 3) // leaves more rows than the limit
	back := plain
	for range 12 {
		back = restored(t, back)
		write(plain, strings.Repeat("row\r\n", 77))
		write(back, strings.Repeat("row\r\n", 77))
		alike(t, back, plain)
	}
}
