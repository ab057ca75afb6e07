package team

// Finding and reading an agent's own files. Nothing here holds the lock.

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/mux/internal/repo"
	"github.com/mytty-go/mytty/pane"
)

// transcriptOf returns the path of a conversation's transcript, or "".
func transcriptOf(spec *agentspec.Spec, env []string, session string) string {
	if session == "" || spec.Inherit.Transcript == "" {
		return ""
	}
	home := homeOf(spec, env)
	matches, _ := fs.Glob(os.DirFS(home), strings.ReplaceAll(spec.Inherit.Transcript, "{session}", session))
	if len(matches) == 0 {
		return ""
	}
	return filepath.Join(home, matches[0])
}

// findTranscript is for an agent with no hooks. It goes by the agent's file about its process, or else by what that has open.
func findTranscript(spec *agentspec.Spec, env []string, processes []pane.Process) (latest string) {
	home := homeOf(spec, env)
	if spec.Usage.SessionFile != "" {
		for _, process := range processes {
			data, _ := os.ReadFile(filepath.Join(home, strings.ReplaceAll(spec.Usage.SessionFile, "{pid}", strconv.Itoa(process.PID))))
			if session := spec.SessionIn(data); session != "" {
				return transcriptOf(spec, env, session)
			}
		}
		return ""
	}
	home, _ = filepath.EvalSymlinks(home) // as the system names open files
	pattern := strings.ReplaceAll(spec.Inherit.Transcript, "{session}", "*")
	var writtenAt time.Time
	for _, process := range processes {
		for _, path := range process.OpenFiles() {
			if fits, _ := filepath.Match(pattern, strings.TrimPrefix(path, home+"/")); !fits {
				continue
			}
			if info, err := os.Stat(path); err == nil && info.ModTime().After(writtenAt) {
				latest = path
				writtenAt = info.ModTime()
			}
		}
	}
	return latest
}

// A transcriptPart is the whole lines between two offsets.
type transcriptPart struct {
	start, end int64
	figures    []agentspec.Figures
}

// readTranscript reads from an offset, or from the start if the file has been cut shorter than that.
func readTranscript(spec *agentspec.Spec, path string, from int64) transcriptPart {
	part := transcriptPart{start: from, end: from}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == from {
		return part
	}
	if info.Size() < from {
		part = transcriptPart{}
	}
	file, err := os.Open(path)
	if err != nil {
		return part
	}
	defer file.Close()
	lines := bufio.NewReader(io.NewSectionReader(file, part.start, info.Size()-part.start))
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil { // one that is still being written is read next time
			return part
		}
		part.end += int64(len(line))
		if figures, ok := spec.FiguresIn(line); ok {
			part.figures = append(part.figures, figures)
		}
	}
}

// statusLineArgs returns what has a launch in dir report to us through its status line. In any doubt
// it returns nothing, since the user's own settings and status line matter more than a figure.
func statusLineArgs(spec *agentspec.Spec, args, env []string, dir string) []string {
	line := spec.Usage.StatusLine
	launch := strings.Join(slices.Concat(spec.Launch.Args, args), " ") + wrapperText(spec.Program, env)
	if line.Flag == "" || line.GivesWayTo(launch) {
		return nil
	}
	home := homeOf(spec, env)
	own := filepath.Join(home, line.File)
	checkout := repo.Of(dir)
	for _, project := range []string{dir, checkout.Root, checkout.Main} {
		for _, name := range line.ProjectFiles {
			path := filepath.Join(project, name)
			settings, _ := os.ReadFile(path)
			if project != "" && path != own && bytes.Contains(settings, []byte(line.Key)) {
				return nil
			}
		}
	}
	settings, err := os.ReadFile(own)
	if err != nil && !os.IsNotExist(err) {
		return nil
	}
	return spec.StatusLineArgs(bytes.TrimPrefix(settings, []byte("\ufeff")))
}

// wrapperText returns the program's text, if it is a short script, which may add flags of its own.
func wrapperText(program string, env []string) string {
	const longest = 256 << 10
	candidates := []string{program}
	for _, dir := range filepath.SplitList(pane.Getenv(env, "PATH")) {
		candidates = append(candidates, filepath.Join(dir, program))
	}
	for _, path := range candidates {
		info, err := os.Stat(path)
		if err != nil || !filepath.IsAbs(path) || !info.Mode().IsRegular() {
			continue
		}
		if info.Size() > longest {
			return ""
		}
		text, _ := os.ReadFile(path)
		return string(text)
	}
	return ""
}
