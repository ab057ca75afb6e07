package agentstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

const maxBlockedRecords = 64

type statusMemory struct {
	root       vt.Status   // the latest report on the program as a whole
	blocked    []vt.Status // reports with an id that are waiting, oldest first
	sawWorking bool        // in this run; idle before that is no interrupt
	pastStart  bool        // it has shown its prompt or worked
	// finishedEarly says that a hook ended the run while the status still lags or says working.
	finishedEarly bool
}

// Status applies an OSC 7501 report.
func (t *Tracker) Status(s vt.Status) []Change {
	t.HasStatus = true
	if s.ID != "" || s.State == "clear" {
		t.blocked = slices.DeleteFunc(t.blocked, func(b vt.Status) bool {
			return b.ID == s.ID || s.State == "clear" && (s.ID == "" || strings.HasPrefix(b.ID, s.ID+"/"))
		})
	}
	if s.ID == "" {
		t.applyRoot(s)
	} else if s.State == "blocked" && len(t.blocked) < maxBlockedRecords {
		t.blocked = append(t.blocked, s)
	}

	switch {
	case t.root.State == "blocked":
		t.waitFor(t.root)
	case len(t.blocked) > 0:
		t.waitFor(t.blocked[0])
	case t.pastStart:
		t.resume()
	case t.State.Waiting(): // a start-up dialog closed, and the prompt is yet to come
		t.State, t.Message = ctl.Launching, ""
	}
	return t.take(false)
}

func (t *Tracker) applyRoot(s vt.Status) {
	previous := t.root.State
	t.root = s
	switch s.State {
	case "working":
		if t.assumed {
			t.assumed = false
		} else if !t.active && !t.finishedEarly {
			t.start()
		}
		t.sawWorking, t.pastStart = true, true
	case "idle", "clear":
		if t.active && t.sawWorking {
			t.finish(ctl.Disconnected, interrupted)
		}
		t.dropAssumption()
		t.finishedEarly = t.finishedEarly && !t.sawWorking
		t.pastStart = t.pastStart || s.State == "idle"
	case "done", "error":
		if previous == s.State {
			return
		}
		if !t.active && t.Run == 0 {
			t.start()
		}
		if t.active && s.State == "done" {
			t.finish(ctl.Succeeded, "")
		} else if t.active {
			t.finish(ctl.Failed, cmp.Or(s.Message, t.failure, "the agent reported an error; see its screen"))
		}
		t.finishedEarly, t.pastStart = false, true
	}
}

func (t *Tracker) waitFor(s vt.Status) {
	message := s.Message
	if message == "" && t.State.Waiting() {
		message = t.Message
	} else if message == "" && t.active {
		message = t.request()
	}
	t.wait(s.Kind == "permission", cmp.Or(message, s.ID))
	t.Startup = !t.active && (!t.pastStart || t.Run == 0 && s.ID != "")
}
