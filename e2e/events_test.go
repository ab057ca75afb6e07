package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func eventCursor(r *rig.Rig) string {
	r.T.Helper()
	return fmt.Sprint(rig.Reply[ctl.Events](r, "events").LatestSequence)
}

// eventsAfter returns each event as its pane, kind and message.
func eventsAfter(r *rig.Rig, cursor string) (events []string) {
	r.T.Helper()
	for _, e := range rig.Reply[ctl.Events](r, "events", "--after", cursor, "--all", "--timeout", "0").Records {
		events = append(events, strings.TrimSpace(e.PaneID+" "+e.Kind+" "+e.Message))
	}
	return events
}

func TestEventsAreExactlyTheMissedOnes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	a, b := r.Open("--", "cat"), r.Open("--", "cat")
	cursor := eventCursor(r)
	r.Ctl("close-pane", a)
	r.Ctl("close-pane", b)
	c := r.Open("--", "sh", "-c", `printf '\a\033]777;notify;Build;green\a'; exit 2`)
	want := []string{a + " pane-closed", b + " pane-closed", c + " pane-opened", c + " bell", c + " notification Build: green", c + " pane-exited exited with status 2"}
	check.Eventually(t, func() error { return check.Same(eventsAfter(r, cursor), want) })
	check.Equal(t, rig.Reply[ctl.Events](r, "events", "--after", cursor, "--timeout", "0.05"), ctl.Events{Records: []ctl.Event{}, LatestSequence: 8, TimedOut: true})

	w := dialWire(r)
	w.write(`{"type":"events","afterSequence":8,"all":true}` + "\n")
	r.Ctl("status", "--pane", c, "over")
	check.Match(t, w.reply(), `"sequence":9.*"kind":"status".*"message":"over"`)
}

func TestEventsReportAGap(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	for range 4 {
		p.Print(strings.Repeat("\x1b]9;n\a", 3000))
	}
	events := rig.Reply[ctl.Events](r, "events", "--after", "1", "--all")
	check.Equal(t, []bool{events.Gap, len(events.Records) >= 10_000}, []bool{true, true})
}

// The start and the end of a run each clear the note.
func TestStatusNoteDoesNotOvertakeAReport(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("program.py", `import os, socket
link = socket.socket(socket.AF_UNIX)
link.connect(os.environ["MYTTY_CONTROL_SOCKET"])
def ask(request):
    link.sendall(request.encode() + b"\n")
    return link.recv(1 << 16)
kept = 0
for _ in range(50):
    os.write(1, b"\033]7501;state=working\007" + b"\033[41mx\033[m\033[1;1H" * 200 + b"\033]7501;state=done\007")
    ask('{"type":"setPaneStatus","status":"after","paneID":"p"}')
    ask('{"type":"wait","paneID":"p","stableSeconds":0.01}')
    kept += b'"after"' in ask('{"type":"list"}')
print("kept", kept)
input()`)
	r.Open("--name", "p", "--", rig.Need(t, "python3"), "program.py")
	check.Equal(t, r.Wait("p", "--text", `kept \d+`, "--or-exit").Match.Text, "kept 50")
}

func TestStatusNote(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--command", `"$MYTTY_CTL_BIN" status '- running tests'`)
	check.Equal(t, exitOf(r, pane), 0)
	check.Equal(t, r.Pane(pane).StatusNote, "- running tests")
	longest := strings.Repeat("漢", 100)
	r.Ctl("status", longest, "--pane", pane)
	for _, note := range []string{"", longest + "x", "a\nb", "\x1b[2J"} {
		r.Fails(ctl.InvalidStatus, "status", note, "--pane", pane)
	}
	check.Match(t, r.Fails(ctl.InvalidRequest, "status", "outside"), "--pane")
	check.Equal(t, r.Pane(pane).StatusNote, longest)
	r.Ctl("status", "--clear", "--pane", pane)
	check.Equal(t, r.Pane(pane).StatusNote, "")
}
