package agentstate

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// play applies one step. A status is "STATE", "STATE:KIND" or "STATE::ID", and a hook "@MOMENT:TURN:TEXT".
func play(t *Tracker, step string) []Change {
	f := append(strings.Split(step, ":"), "", "")
	moment, isHook := strings.CutPrefix(f[0], "@")
	switch {
	case isHook:
		r := agentspec.Report{Moment: agentspec.Moment(moment), Session: "main", Turn: f[1], Answer: f[2], Busy: f[2] == "busy", Passive: f[2] == "server"}
		if r.Moment == agentspec.Approval || r.Moment == agentspec.Resumed {
			r.Detail = f[2]
		}
		if f[1] == "nested" {
			r.Session = "nested"
		}
		return t.Hook(r)
	case step == "assume":
		return t.Assume()
	case step == "exit":
		return t.Exit(ctl.Disconnected, "gone")
	case f[0] == "title":
		return t.Title(f[1] == "working", f[2] == "task")
	}
	return t.Status(vt.Status{State: f[0], Kind: f[1], ID: f[2]})
}

func TestTransitions(t *testing.T) {
	for _, c := range []struct{ name, steps, kinds, answer, message string }{
		{"idle before work is no interrupt", "@prompt:1 idle working @done:1:a done", "started succeeded", "a", ""},
		{"idle after work is one", "working idle", "started disconnected", "", interrupted},
		{"an outcome outlasts idle and exit", "working done idle clear exit", "started succeeded", "", ""},
		{"an exit ends a run", "working exit", "started disconnected", "", "gone"},
		{"an outcome alone is a run", "error error", "started failed", "", unexplained},
		{"a hook explains an error", "idle working @failed:1:quota error", "idle started failed", "", "quota"},
		{"hooks run ahead of the status", "idle @prompt:1 @done:1:a working done", "idle started succeeded", "a", ""},
		{"hooks trail the status", "idle working done @prompt:1 @done:1:a", "idle started succeeded", "a", ""},
		{"hooks finish before any status", "@prompt:1 @done:1:a idle working done working", "started succeeded started", "", ""},
		{"or ask before it", "@prompt:1 @approval:1:rm idle working blocked:permission working", "started approval-requested running", "", ""},
		{"an old turn's hook is dropped", "@prompt:1 @done:1:a @prompt:2 @done:1:a", "started succeeded started", "", ""},
		{"a queued turn's answer is the run's", "idle working @prompt:1 @done:1:a @prompt:2 @done:2:b done", "idle started succeeded", "b", ""},
		{"a nested agent does not end a run", "@prompt:1 @prompt:nested @done:nested:x", "started", "", ""},
		{"nor start one", "idle working @done:1:a done @prompt:nested @done:nested:x", "idle started succeeded", "a", ""},
		{"a sub-agent keeps a run going", "@prompt:1 @done:1:busy", "started", "busy", ""},
		{"a server does not", "idle working @done:1:server working", "idle started succeeded", "server", ""},
		{"nor hide the next run", "idle working @done:1:server @prompt:2 idle", "idle started succeeded started disconnected", "", interrupted},
		{"even after a run with no hooks", "working done @prompt:1 working @done:1:server @prompt:2", "started succeeded started succeeded started", "", ""},
		{"or ahead of the status", "idle @prompt:1 @done:1:server working", "idle started succeeded", "server", ""},
		{"a request said twice is one", "working @approval:1:rm blocked:permission blocked:permission @approval:1:rm", "started approval-requested", "", "rm"},
		{"so is one whose hooks are late", "working blocked:permission @prompt:1 @approval:1:rm", "started approval-requested", "", "rm"},
		{"two requests are both named", "working @approval:1:a blocked:permission @approval:1:b", "started approval-requested approval-requested", "", "one of these, as its screen shows: a | b"},
		{"until one has run", "working @approval:1:a @approval:1:b blocked:permission @resumed:1:b", "started approval-requested approval-requested", "", "a"},
		{"a prompt shows that a dialog is gone", "@prompt @approval::rm @prompt @done::a", "started approval-requested running succeeded", "a", ""},
		{"a start-up dialog", "blocked:question:startup/trust clear::startup idle working", "input-requested idle started", "", ""},
		{"an assumed run is taken back", "assume @ready @prompt", "started idle started", "", ""},
		{"or confirmed", "assume working done", "started succeeded", "", ""},
		{"a title ends it", "assume title:idle:task title:working:task title:idle:task", "started succeeded", "", ""},
		{"or shows that there was none", "assume title:idle title:working", "started idle started", "", ""},
		{"but yields to hooks", "@prompt title:working title:idle", "started", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			tracker := New()
			var kinds []string
			for step := range strings.FieldsSeq(c.steps) {
				for _, change := range play(tracker, step) {
					kinds = append(kinds, change.Kind)
				}
			}
			if got := strings.Join(kinds, " "); got != c.kinds || tracker.Answer() != c.answer || tracker.Message != c.message {
				t.Errorf("got %q, answer %q, message %q; want %q, %q, %q", got, tracker.Answer(), tracker.Message, c.kinds, c.answer, c.message)
			}
		})
	}
}
