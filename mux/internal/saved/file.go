package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mytty-go/mytty/mux/internal/atomicfile"
	"github.com/mytty-go/mytty/mux/internal/team"
)

const fileName = "workspace.json"

// ErrLeftAlone says that the file is not ours to replace.
var ErrLeftAlone = errors.New("it is left as it is, and this workspace will not be saved")

// Load reads the workspace in a state folder, which is empty if there is none.
// A damaged file is set aside, and the error says where.
func Load(dir string) (Workspace, error) {
	path := filepath.Join(dir, fileName)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "."+fileName) { // a write that was cut off
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Workspace{}, nil
	} else if err != nil {
		return Workspace{}, fmt.Errorf("%w; %w", err, ErrLeftAlone)
	}
	w, err := parse(bytes.TrimPrefix(data, []byte("\ufeff")))
	switch {
	case w.Version > Version:
		return Workspace{}, fmt.Errorf("%s is from a newer mytty (format %d, not %d); %w", path, w.Version, Version, ErrLeftAlone)
	case err != nil:
		return Workspace{Sequence: w.Sequence}, SetAside(dir, fmt.Errorf("the saved workspace is damaged (%w)", err))
	}
	if info, err := os.Stat(path); err == nil {
		w.SavedAt = info.ModTime()
	}
	if err := w.completeJobs(dir); err != nil {
		return w, SetAside(dir, fmt.Errorf("some saved jobs are lost (%w)", err))
	}
	return w, nil
}

// completeJobs adds those in the archive. One that was still at work last changed, as far as is known, with the file.
func (w *Workspace) completeJobs(dir string) (err error) {
	var older []team.SavedJob
	w.archived, older, err = readArchive(dir, w.Archive)
	w.Jobs = latest(append(older, w.Jobs...))
	for i, job := range w.Jobs {
		if job.ChangedAt.IsZero() || !job.State.Completed() {
			w.Jobs[i].ChangedAt = w.SavedAt
		}
	}
	return err
}

// parse fills in what it can, even with an error.
func parse(data []byte) (w Workspace, err error) {
	if err := json.Unmarshal(data, &w); err != nil {
		return w, err
	} else if w.Version < 1 {
		return w, errors.New("it has no version")
	}
	return w, w.check()
}

// SetAside keeps the file under another name, and returns the reason with that name added.
func SetAside(dir string, reason error) error {
	path := filepath.Join(dir, fileName)
	suffix := time.Now().Format(".20060102-150405.000") + ".damaged"
	aside := path + suffix
	setArchivesAside(dir, suffix)
	if err := os.Rename(path, aside); err != nil {
		return fmt.Errorf("%w, and cannot be moved (%w); %w", reason, err, ErrLeftAlone)
	}
	return fmt.Errorf("%w; the file is kept as %s", reason, aside)
}

// Store replaces the workspace in a state folder.
func Store(dir string, w Workspace) error {
	w.Version = Version
	data, err := json.Marshal(w)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, fileName), append(data, '\n'))
}
