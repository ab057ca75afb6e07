package events

import (
	"slices"
	"testing"

	"github.com/mytty-go/mytty/ctl"
)

func sequences(reply ctl.Events) (numbers []uint64) {
	for _, e := range reply.Records {
		numbers = append(numbers, e.Sequence)
	}
	return numbers
}

func TestAfter(t *testing.T) {
	var l Log
	l.AddPane(ctl.Event{})
	l.AddAgent(ctl.Event{})
	l.AddPane(ctl.Event{})
	l.AddAgent(ctl.Event{})
	for name, c := range map[string]struct {
		cursor   uint64
		all, gap bool
		want     []uint64
	}{
		"agents only":             {0, false, false, []uint64{2, 4}},
		"all, in order":           {1, true, false, []uint64{2, 3, 4}},
		"up to date":              {4, true, false, nil},
		"another server's cursor": {5, true, true, []uint64{1, 2, 3, 4}},
	} {
		reply := l.After(c.cursor, c.all)
		if !slices.Equal(sequences(reply), c.want) || reply.Gap != c.gap || reply.LatestSequence != 4 || reply.Records == nil {
			t.Errorf("%s: got %+v", name, reply)
		}
	}
}

func TestGapMeansThatSomethingWasMissed(t *testing.T) {
	var l Log
	for range 3 * Kept {
		if l.AddAgent(ctl.Event{}); len(l.agents.records) < min(int(l.Latest()), Kept) {
			t.Fatalf("only %d of %d are kept", len(l.agents.records), l.Latest())
		}
	}
	oldest := l.After(0, false).Records[0].Sequence
	if oldest == 1 {
		t.Fatal("the log grows without bound")
	}
	if l.After(oldest-1, false).Gap || !l.After(oldest-2, false).Gap {
		t.Errorf("the gap does not begin just before %d, the oldest kept", oldest)
	}
}

func TestPaneEventsCannotPushOutAnAgents(t *testing.T) {
	var l Log
	l.AddAgent(ctl.Event{})
	for range 2 * Kept {
		l.AddPane(ctl.Event{})
	}
	if reply := l.After(0, false); reply.Gap || len(reply.Records) != 1 {
		t.Errorf("got %+v", reply)
	}
	if !l.After(0, true).Gap {
		t.Error("dropped pane events are no gap")
	}
}
