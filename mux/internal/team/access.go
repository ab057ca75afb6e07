package team

import (
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
)

// A grant is what a worker is launched with, and what its spawner should know about that.
type grant struct {
	agentspec.Access
	note string
}

const modeUnknown = "the worker is read-only, because its lead's permission mode may have been switched and the new one is not known yet; " +
	"spawn it after the lead's next prompt, or give --access"

// accessFor returns what a worker gets for the level asked, or by default. In doubt, that is the least.
func accessFor(spec *agentspec.Spec, level string, l *lead) (grant, error) {
	switch {
	case level == agentspec.Review || level == agentspec.WorkspaceWrite:
		return grantLevel(spec, level, "")
	case level == "" && l == nil:
		return grantLevel(spec, agentspec.WorkspaceWrite, "")
	case l == nil:
		return grant{}, ctl.InheritUnavailable.Errorf("no agent runs in the caller's pane; use --access review or workspace-write")
	case level == "inherit" && l.spec.Name != spec.Name:
		return grant{}, ctl.InheritUnavailable.Errorf("a %s worker cannot inherit from a %s lead; use --access review or workspace-write", spec.Name, l.spec.Name)
	}

	mode, known := l.currentMode()
	args := l.spec.Inherited(l.argv, mode.Args)
	isReadOnly := l.spec.ReadOnly(args)
	switch {
	case !known:
		return grantLevel(spec, agentspec.Review, modeUnknown)
	case l.spec.Name == spec.Name:
		inherited := grant{Access: agentspec.Access{Args: args}, note: mode.Narrowed}
		if isReadOnly {
			inherited.Env = spec.Access[agentspec.Review].Env
		}
		return inherited, nil
	case isReadOnly:
		return grantLevel(spec, agentspec.Review, mode.Narrowed)
	}
	return grantLevel(spec, agentspec.WorkspaceWrite, "")
}

func grantLevel(spec *agentspec.Spec, level, reason string) (grant, error) {
	access, defined := spec.Access[level]
	if !defined && level == agentspec.Review {
		return grant{}, ctl.InvalidRequest.Errorf("%s has no read-only mode; define access.review in its file, or use --access workspace-write", spec.Name)
	}
	notes := slices.DeleteFunc([]string{reason, access.Caveat}, func(note string) bool { return note == "" })
	return grant{Access: access, note: strings.Join(notes, "; ")}, nil
}

// A transcript is written a moment after the prompt that it records, and gives no signal.
const transcriptLimit, transcriptRetry = 2 * time.Second, 20 * time.Millisecond

// currentMode returns the lead's mode, which has no Args if it is still that of its launch.
// Every key that could switch it goes through us, so a mode is current if it was recorded after the last of those.
func (l *lead) currentMode() (mode agentspec.Mode, known bool) {
	if args := l.spec.ModeArgs(l.mode); args != nil {
		return agentspec.Mode{Args: args}, true
	}
	if l.spec.Inherit.TranscriptFormat == "" {
		return mode, l.touchedAt.IsZero()
	}
	for {
		mode = l.spec.LastMode(l.readTranscript())
		isCurrent := l.touchedAt.IsZero() || mode.At.After(l.touchedAt)
		// A run records its mode as it starts.
		recordIsComing := l.runAt.After(l.touchedAt) && time.Since(l.runAt) < transcriptLimit
		if mode.Args != nil && isCurrent || !recordIsComing {
			return mode, isCurrent
		}
		time.Sleep(transcriptRetry)
	}
}

// readTranscript returns the end of the lead's transcript, which restates the mode each turn.
func (l *lead) readTranscript() []byte {
	if l.transcript != "" {
		return readTail(l.transcript)
	}
	return readTail(transcriptOf(l.spec, l.env, l.session))
}

// readTail returns the end of a file, or nothing if it cannot be read.
func readTail(path string) []byte {
	const tail = 16 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	_, _ = file.Seek(-tail, io.SeekEnd) // a shorter file is read from its start
	data, _ := io.ReadAll(io.LimitReader(file, tail))
	return data
}
