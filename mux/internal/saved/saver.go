package saved

import (
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"time"

	"github.com/mytty-go/mytty/mux/internal/guard"
)

const (
	saveDelay = 400 * time.Millisecond
	saveRetry = 2 * time.Second
	// sequenceLead is how many event numbers a save claims in advance.
	sequenceLead = 1000
)

// Saver keeps the file up to date. It saves nothing until Begin.
type Saver struct {
	Guard guard.Guard
	// Capture returns the workspace as it is now, with its latest event number.
	Capture func() Workspace
	// Warn is told when saving begins to fail.
	Warn func(problem string)

	writing sync.Mutex // held from a capture until it is on the disk
	written Workspace
	archive archive

	mu      sync.Mutex
	dir     string // empty if nothing is to be saved
	due     bool
	claimed uint64 // the event number in the file
	problem string
}

// Begin starts saving to a state folder, from which old was loaded.
func (s *Saver) Begin(dir string, old Workspace) {
	s.writing.Lock()
	s.archive = old.archived
	s.writing.Unlock()
	s.mu.Lock()
	s.dir = dir
	s.claimed = old.Sequence
	s.schedule(saveDelay)
	s.mu.Unlock()
	// Most of the jobs may have to move to an archive. That is this start's work, and no later change's.
	if len(old.Jobs) > 0 {
		s.Flush()
	}
}

// Changed has the workspace saved soon. It never waits, and may be called under any lock.
func (s *Saver) Changed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.schedule(saveDelay)
}

func (s *Saver) schedule(delay time.Duration) {
	if s.dir != "" && !s.due {
		s.due = true
		s.Guard.After(delay, "saving", s.Flush)
	}
}

// Claim returns once no later server can hand out this event number again.
func (s *Saver) Claim(sequence uint64) {
	s.mu.Lock()
	needsSave := sequence > s.claimed && s.dir != "" && s.problem == ""
	s.mu.Unlock()
	if needsSave {
		s.Flush()
	}
}

// Problem says why the last save failed, if it did.
func (s *Saver) Problem() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.problem
}

// Finish calls last, writes what it returns, and saves nothing after that.
func (s *Saver) Finish(last func() Workspace) {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	dir := s.dir
	s.dir = ""
	s.mu.Unlock()
	final := last()
	if dir == "" {
		return
	}
	err := s.store(dir, final)
	if isEmpty := len(final.Tabs)+len(final.Jobs) == 0; err != nil && isEmpty {
		// Removing takes no room, and may make enough for the event number.
		os.Remove(filepath.Join(dir, fileName))
		removeArchives(dir, "")
		err = s.store(dir, final)
	}
	if err != nil {
		s.Warn("cannot save the workspace: " + err.Error())
	}
}

// Flush returns once the workspace is on the disk as it is now, or that has failed.
func (s *Saver) Flush() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	dir, claimed := s.dir, s.claimed
	s.due = false
	s.mu.Unlock()
	if dir == "" {
		return
	}
	now := s.Capture()
	if now.Sequence > claimed {
		now.Sequence += sequenceLead
	} else {
		now.Sequence = claimed
	}
	if err := s.store(dir, now); err != nil {
		s.failed("cannot save the workspace: " + err.Error())
	}
}

func (s *Saver) store(dir string, now Workspace) error {
	archive, inline, err := s.archive.take(dir, now.Jobs)
	now.Jobs = inline
	now.Archive = archive.Archive
	if err == nil && reflect.DeepEqual(now, s.written) {
		return nil
	}
	if err == nil {
		err = Store(dir, now)
	}
	if err != nil {
		s.written = Workspace{}
		if isNew := archive.File != "" && archive.File != s.archive.File; isNew {
			os.Remove(filepath.Join(dir, archive.File))
		}
		return err
	}
	s.written = now
	s.archive = archive
	removeArchives(dir, archive.File)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claimed = now.Sequence
	s.problem = ""
	return nil
}

func (s *Saver) failed(problem string) {
	s.mu.Lock()
	isNews := s.problem == ""
	if isNews {
		s.problem = problem
	}
	s.schedule(saveRetry)
	s.mu.Unlock()
	if isNews {
		s.Warn(problem)
	}
}
