// Package alert runs the user's command when an agent waits or ends and nobody is there to see it.
//
// It follows the event log from outside, so no request ever waits for it.
package alert

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/agentstate"
	"github.com/mytty-go/mytty/mux/internal/events"
	"github.com/mytty-go/mytty/mux/internal/kept"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// mostPending bounds those that wait their turn. Past it the oldest is dropped.
const mostPending = 256

// An Alert is what the command reads.
type Alert struct {
	ctl.Event
	State     ctl.State `json:"state"`
	Project   string    `json:"project"`
	Agent     string    `json:"agent"`
	Directory string    `json:"directory,omitempty"`
	Request   string    `json:"request,omitempty"` // what it asks, if it waits
	Summary   string    `json:"summary"`           // one line, for a person
}

// Options is what an Alerter needs of the workspace. No lock is held while these are called.
type Options struct {
	Events   *events.Log
	Settings func() (command []string, away time.Duration)
	// Describe returns a pane with no ID if that has closed.
	Describe func(paneID string) (p view.Pane, project string)
	// LastTyped is zero if nobody is attached who could type.
	LastTyped func() time.Time
	// Run returns once the command has ended.
	Run func(ctx context.Context, command []string, a Alert) error
	// Keep has the Alerter's own Keep called.
	Keep func()
}

// An Alerter is safe for concurrent use.
type Alerter struct {
	opts  Options
	added chan struct{}

	mu    sync.Mutex
	state state
	table kept.Table[state]
}

// state is kept for the next server.
type state struct {
	Cursor  uint64
	Pending []pending // oldest first, and one for each pane
	Failure failure
}

func (s state) clone() state {
	s.Pending = slices.Clone(s.Pending)
	return s
}

type pending struct {
	Alert Alert
	At    time.Time
}

type failure struct {
	Command []string
	Text    string
}

// New returns an Alerter that goes on from the last server's records, or else from the log's end.
func New(opts Options, records kept.Records) *Alerter {
	a := &Alerter{opts: opts, added: make(chan struct{}, 1), table: kept.Table[state]{Kind: "alerts"}}
	var isKept bool
	a.state, isKept = a.table.Load(records)[""]
	if !isKept {
		a.state.Cursor = opts.Events.Latest()
	}
	return a
}

// Keep adds to changes what is new since its last call.
func (a *Alerter) Keep(changes kept.Records) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.table.Update(changes, map[string]state{"": a.state.clone()})
}

// Problem says how the command failed when it last ran, unless another has been set since.
func (a *Alerter) Problem() string {
	last := a.current().Failure
	if last.Text == "" {
		return ""
	}
	if command, _ := a.opts.Settings(); !slices.Equal(command, last.Command) {
		return ""
	}
	return last.Text
}

func (a *Alerter) current() state {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.state.clone()
}

func (a *Alerter) change(f func(*state)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	f(&a.state)
}

// Collect turns events into pending alerts until ctx ends.
func (a *Alerter) Collect(ctx context.Context) {
	for ctx.Err() == nil {
		log := a.opts.Events.Await(ctx, a.current().Cursor, false)
		calls := slices.DeleteFunc(log.Records, isQuiet)
		hasNews := len(calls) > 0 && a.hasCommand()
		if hasNews {
			for _, e := range calls {
				a.collect(e)
			}
		}
		a.change(func(s *state) { s.Cursor = log.LatestSequence })
		if !hasNews {
			letEventsGather(ctx)
		}
	}
}

// letEventsGather has a flood of events that tell nobody taken in batches, since each may read the config.
func letEventsGather(ctx context.Context) {
	select {
	case <-time.After(10 * time.Millisecond):
	case <-ctx.Done():
	}
}

func isQuiet(e ctl.Event) bool {
	after := agentstate.StateAfter(e.Kind)
	return !after.Waiting() && !after.Completed()
}

func (a *Alerter) hasCommand() bool {
	command, _ := a.opts.Settings()
	return len(command) > 0
}

func (a *Alerter) collect(e ctl.Event) {
	alert, _ := a.describe(Alert{Event: e, State: agentstate.StateAfter(e.Kind), Agent: e.Provider})
	a.change(func(s *state) {
		s.Pending = slices.DeleteFunc(s.Pending, func(old pending) bool { return old.Alert.PaneID == e.PaneID })
		s.Pending = append(s.Pending, pending{Alert: alert, At: time.Now()})
		s.Pending = s.Pending[max(len(s.Pending)-mostPending, 0):]
		s.Cursor = e.Sequence
	})
	a.opts.Keep()
	select {
	case a.added <- struct{}{}:
	default:
	}
}

// describe adds what is known of the alert's pane now, and reports whether that is as the event left it.
func (a *Alerter) describe(alert Alert) (_ Alert, stillHolds bool) {
	p, project := a.opts.Describe(alert.PaneID)
	if p.ID != "" {
		alert.Project, alert.Directory = project, p.Directory
		alert.Agent = cmp.Or(p.Name, p.Title)
	}
	stillHolds = p.State == alert.State
	if stillHolds {
		alert.Message = cmp.Or(p.Message, alert.Message)
	}
	if alert.State.Waiting() {
		alert.Request = alert.Message
	}
	alert.Summary = summarize(alert)
	return alert, stillHolds
}

func summarize(alert Alert) string {
	const longest = 200
	phrases := map[ctl.State]string{
		ctl.WaitingApproval: "needs approval", ctl.WaitingInput: "has a question", ctl.Succeeded: "is done", ctl.Failed: "failed",
	}
	who := strings.TrimPrefix(alert.Project+"/"+alert.Agent, "/")
	words := strings.Fields(who + " " + cmp.Or(phrases[alert.State], "stopped") + ": " + alert.Message)
	line := []rune(strings.TrimSuffix(strings.Join(words, " "), ":"))
	if len(line) > longest {
		line = append(line[:longest-1], '…')
	}
	return string(line)
}
