package saved

import (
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

	mu      sync.Mutex
	dir     string // empty if nothing is to be saved
	due     bool
	claimed uint64 // the event number in the file
	problem string
}

// Begin starts saving to a state folder, whose file has this event number.
func (s *Saver) Begin(dir string, sequence uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dir = dir
	s.claimed = sequence
	s.schedule(saveDelay)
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
		s.Guard.After(delay, "saving", s.save)
	}
}

// Claim returns once no later server can hand out this event number again.
func (s *Saver) Claim(sequence uint64) {
	s.mu.Lock()
	needsSave := sequence > s.claimed && s.dir != "" && s.problem == ""
	s.mu.Unlock()
	if needsSave {
		s.save()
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
	if dir != "" {
		s.store(dir, final)
	}
}

func (s *Saver) save() {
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
	s.store(dir, now)
}

func (s *Saver) store(dir string, now Workspace) {
	if reflect.DeepEqual(now, s.written) {
		return
	}
	if err := Store(dir, now); err != nil {
		s.written = Workspace{}
		s.failed("cannot save the workspace: " + err.Error())
		return
	}
	s.written = now
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claimed = now.Sequence
	s.problem = ""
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
