package pane

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/vt"
)

// A printer gives a pane output in reads of a test's choosing, and has a lookout look after each.
type printer struct {
	*Pane
	lookout *lookout
}

func newPrinter(t *testing.T, old, pattern string, onlyNew bool) *printer {
	p := &printer{Pane: startScript(t, "exec sleep 99", nil)}
	p.print(old)
	re := regexp.MustCompile("(?m)" + pattern)
	p.lookout, _ = p.newLookout(Search{
		Screen: func(screen vt.Snapshot) bool { return re.MatchString(screen.Text(true)) },
		Passed: re.Match, SpansLines: strings.Contains(pattern, `\n`), OnlyNew: onlyNew,
	})
	return p
}

func (p *printer) print(output string) {
	p.reading.Lock()
	defer p.reading.Unlock()
	for output != "" {
		room := p.log.Room()
		n := copy(room, output)
		p.log.Commit(n)
		p.feed(p.runs[0], room[:n])
		output = output[n:]
	}
}

func (p *printer) finds(output string) bool {
	p.print(output)
	return p.lookout.catchUp()
}

func TestALookoutFindsAMatchWhereverItsLooksFall(t *testing.T) {
	long := strings.Repeat("-", 70)
	for pattern, match := range map[string]string{
		`^BEGIN-{70}END$`:     "BEGIN" + long + "END",
		`^a\nb\nc\nd\ne$`:     "a\r\nb\r\nc\r\nd\r\ne",
		`^one\n-{70}\nthree$`: "one\r\n" + long + "\r\nthree",
	} {
		for _, onlyNew := range []bool{false, true} {
			output := "x\r\n" + match + strings.Repeat("\r\nx", 5)
			p := newPrinter(t, "", pattern, onlyNew)
			search := p.lookout.Search
			for cut := range len(output) {
				p.print("\r\n\r\n\r\n")
				p.lookout.close()
				p.lookout, _ = p.newLookout(search)
				if !p.finds(output[:cut]) && !p.finds(output[cut:]) {
					t.Errorf("it missed %s, with a look after %d bytes; only new text: %t", pattern, cut, onlyNew)
				}
			}
		}
	}
}

func TestALookoutForNewTextChangesTerminalsAndSeesNothingOld(t *testing.T) {
	p := newPrinter(t, "READY\r\n", "READY", true)
	if p.finds("x\r\n") || p.lookout.standIn == nil {
		t.Fatal("it saw the old text, or left its own terminal while that showed")
	}
	if p.finds(strings.Repeat("x\r\n", 2*outOfReach)) || p.lookout.standIn != nil {
		t.Fatal("it saw the old text, or kept its own terminal once that was long gone")
	}
	if !p.finds("READY\rlater") {
		t.Fatal("it missed the new text")
	}
}

func TestAWatcherHearsOfTheEndOfAPacedFlood(t *testing.T) {
	p := &printer{Pane: startScript(t, "exec sleep 99", nil)}
	changed := make(chan struct{}, 1)
	defer p.Watch(changed)()
	for range 10 * unpacedReads {
		p.print("x")
	}
	<-changed
	p.print("y")
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	select {
	case <-changed:
	case <-ctx.Done():
		t.Fatal("it never did")
	}
}
