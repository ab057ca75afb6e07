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
	// statusBehind says that a hook has ended the latest run and the status has not, so
	// "working" is no news, and it takes a hook to start the next.
	statusBehind bool
}

// Status applies an OSC 7501 report.
func (t *Tracker) Status(s vt.Status) []Change {
	t.HasStatus = true
	wasBlocked := t.root.State == "blocked" || len(t.blocked) > 0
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
	case t.active && !wasBlocked: // hooks may have told of a request that the status is yet to reach
	case t.pastStart:
		t.resume()
	case t.State.Waiting(): // a start-up dialog closed, and the prompt is yet to come
		t.State, t.Message = ctl.Launching, ""
	}
	return t.take(false)
}

func (t *Tracker) applyRoot(s vt.Status) {
	if s.State == "done" && t.overtookStatus {
		t.overtookStatus = false
		return
	}
	previous := t.root.State
	t.root = s
	switch s.State {
	case "working":
		if !t.active && !t.statusBehind {
			t.start()
		}
		t.assumed, t.sawWorking, t.pastStart = false, true, true
	case "idle", "clear":
		if t.sawWorking {
			t.endByStatus(ctl.Disconnected, interrupted)
		}
		t.dropAssumption()
		t.pastStart = t.pastStart || s.State == "idle"
	case "done", "error":
		if previous == s.State {
			return
		}
		if t.Run == 0 { // a program may report only its outcome
			t.start()
		}
		if t.pastStart = true; s.State == "done" {
			t.endByStatus(ctl.Succeeded, "")
		} else {
			t.endByStatus(ctl.Failed, cmp.Or(s.Message, t.notes.failure, unexplained))
		}
	}
}

func (t *Tracker) endByStatus(outcome ctl.State, message string) {
	if t.statusBehind = false; t.active {
		t.finish(outcome, message)
	}
}

func (t *Tracker) waitFor(s vt.Status) {
	t.wait(s.Kind == "permission", t.requestIn(s))
	t.Startup = !t.active && (!t.pastStart || t.Run == 0 && s.ID != "")
}

// requestIn says what a blocked status asks, with what hooks have added.
func (t *Tracker) requestIn(s vt.Status) string {
	message := s.Message
	switch {
	case message != "" && t.active && s.Kind == "permission":
		message = t.notes.spellOut(message)
	case message != "" || !t.active:
	case t.State.Waiting():
		message = cmp.Or(t.notes.request(), t.Message)
	default:
		message = cmp.Or(t.notes.request(), t.notes.call())
	}
	return cmp.Or(message, s.ID)
}
