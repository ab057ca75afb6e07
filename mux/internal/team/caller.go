package team

import (
	"cmp"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/pane"
)

// Caller is whoever asks for a pane or a worker.
type Caller struct {
	ctl.Caller
	// Seat is that of the caller's own pane, or nil outside one. Its agent is the lead.
	Seat *Seat
	// Project is where its new worker goes, as for Seat.SetProject.
	Project string
}

// A lead is the agent in the caller's own pane, as of one moment.
type lead struct {
	spec                      *agentspec.Spec
	argv, env                 []string
	session, mode, transcript string
	runAt                     time.Time
	// touchedAt is when its mode may last have been changed, if ever. Mode is empty unless it was heard since.
	touchedAt time.Time
}

// lead returns the caller's lead, or nil. It takes the lock.
func (c Caller) lead() *lead {
	if c.Seat == nil {
		return nil
	}
	c.Seat.team.mu.Lock()
	defer c.Seat.team.mu.Unlock()
	a := c.Seat.liveAgent()
	if a == nil {
		return nil
	}
	// The caller knows best which conversation it is in; hooks may have told of another.
	session := cmp.Or(pane.Getenv(c.Env, a.spec.Inherit.SessionVariable), a.Session)
	l := &lead{spec: a.spec, argv: a.argv, env: a.env, runAt: a.runAt, session: session}
	l.touchedAt = a.modeTouchedAt
	if session != a.Session {
		return l
	}
	l.transcript = a.Transcript
	if a.modeHeardAt.After(a.modeTouchedAt) {
		l.mode = a.Mode
	}
	return l
}

// UserEnv returns the caller's environment, less what an agent added for its
// own commands. Where the agent replaced a value of the user's, that comes back.
func (t *Team) UserEnv(caller Caller) []string {
	env, l := caller.Env, caller.lead()
	for _, spec := range t.specs.Load().Specs {
		marker := spec.Environment.Marker
		if marker == "" || pane.Getenv(env, marker) == "" {
			continue
		}
		env = launch.Without(env, spec.Owns)
		leadHasUsersValues := l != nil && l.spec.Name == spec.Name && pane.Getenv(l.env, marker) == ""
		if leadHasUsersValues {
			env = append(env, launch.Without(l.env, func(name string) bool { return !spec.Owns(name) })...)
		}
	}
	return env
}

// workerEnv returns the environment that the lead was started with, or with no lead the caller's. It takes the lock.
func (t *Team) workerEnv(caller Caller) []string {
	if l := caller.lead(); l != nil && len(l.env) > 0 {
		return l.env
	}
	return t.UserEnv(caller)
}
