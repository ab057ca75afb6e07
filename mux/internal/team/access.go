package team

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
)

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
		pattern := strings.ReplaceAll(l.spec.Inherit.Transcript, "{session}", l.session)
		if matches, _ := filepath.Glob(filepath.Join(homeOf(l.spec, l.env), pattern)); len(matches) > 0 {
			path = matches[0]
		}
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
	isSameProvider := l != nil && l.spec.Name == spec.Name
	switch {
	case isSameProvider && (level == "" || level == "inherit"):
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
