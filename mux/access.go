package mux

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/pane"
)

// A lead is the agent in the caller's own pane, as of one request.
type lead struct {
	spec                      *agentspec.Spec
	argv, env                 []string
	session, mode, transcript string
	runAt                     time.Time
}

// leadOf returns the caller's lead, or nil.
func (w *Workspace) leadOf(call Call) *lead {
	s, err := w.lookUp(call.PaneID)
	if err != nil {
		return nil
	}
	w.observe(s)
	w.mu.Lock()
	defer w.mu.Unlock()
	a := s.liveAgent()
	if a == nil {
		return nil
	}
	// The caller knows best which conversation it is in; hooks may have told of another.
	l := &lead{spec: a.spec, argv: a.argv, env: a.env, runAt: a.runAt, session: cmp.Or(pane.Getenv(call.Env, a.spec.Inherit.SessionVariable), a.Session)}
	if l.session == a.Session {
		l.mode, l.transcript = a.Mode, a.Transcript
	}
	return l
}

// permissions returns the arguments that reproduce the lead's mode as it is now.
func (l *lead) permissions() []string {
	mode := l.spec.ModeArgs(l.mode)
	if mode == nil && l.spec.Inherit.TranscriptFormat != "" {
		mode = l.spec.TranscriptMode(l.readTranscript())
	}
	return l.spec.Inherited(l.argv, mode)
}

// transcriptLag is how long a new run is given to reach the transcript. Claude Code writes it about
// 100 ms late, so a quick tool call would find the last run's mode, which may allow more.
const transcriptLag = 500 * time.Millisecond

// readTranscript returns the end of the lead's transcript, which restates the mode each turn.
func (l *lead) readTranscript() []byte {
	const tail = 16 << 20
	time.Sleep(time.Until(l.runAt.Add(transcriptLag)))
	path := l.transcript
	if path == "" && l.session != "" {
		home := l.spec.Home(func(name string) string { return pane.Getenv(l.env, name) })
		matches, _ := filepath.Glob(filepath.Join(home, strings.ReplaceAll(l.spec.Inherit.Transcript, "{session}", l.session)))
		path = append(matches, "")[0]
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	_, _ = file.Seek(-tail, io.SeekEnd) // a shorter file is read from its start
	data, _ := io.ReadAll(io.LimitReader(file, tail))
	return data
}

// accessFor returns what a worker is launched with for the level asked, or by default.
func accessFor(spec *agentspec.Spec, level string, l *lead) (agentspec.Access, error) {
	same := l != nil && l.spec.Name == spec.Name
	switch {
	case same && (level == "" || level == "inherit"):
		inherited := agentspec.Access{Args: l.permissions()}
		if spec.ReadOnly(inherited.Args) {
			inherited.Env = spec.Access[agentspec.Review].Env
		}
		return inherited, nil
	case level == "inherit" && l == nil:
		return agentspec.Access{}, ctl.InheritUnavailable.Errorf("no agent runs in the caller's pane; use --access review or workspace-write")
	case level == "inherit":
		return agentspec.Access{}, ctl.InheritUnavailable.Errorf("a %s worker cannot inherit from a %s lead; use --access review or workspace-write", spec.Name, l.spec.Name)
	case level == "" && l != nil && l.spec.ReadOnly(l.permissions()):
		level = agentspec.Review
	case level == "":
		level = agentspec.WorkspaceWrite
	}
	access, defined := spec.Access[level]
	if !defined && level == agentspec.Review {
		return access, ctl.InvalidRequest.Errorf("%s has no read-only mode; define access.review in its file, or use --access workspace-write", spec.Name)
	}
	return access, nil
}

// callerEnv returns the caller's environment, less what an agent added for its
// own commands. Where the agent replaced a value of the user's, that comes back.
func (w *Workspace) callerEnv(call Call) []string {
	env := call.Env
	if env == nil {
		env = w.opts.Env
	}
	lead := w.leadOf(call)
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, spec := range w.specs.Specs {
		if marker := spec.Environment.Marker; marker == "" || pane.Getenv(env, marker) == "" {
			continue
		}
		env = launch.Without(env, spec.Owns)
		if lead != nil && lead.spec.Name == spec.Name && pane.Getenv(lead.env, spec.Environment.Marker) == "" {
			env = append(env, launch.Without(lead.env, func(name string) bool { return !spec.Owns(name) })...)
		}
	}
	return env
}
