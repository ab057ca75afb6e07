package saved

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mytty-go/mytty/mux/internal/atomicfile"
	"github.com/mytty-go/mytty/mux/internal/guard"
	"github.com/mytty-go/mytty/pane"
)

// Screens keeps each pane's screen and history in a file, for a user who has asked for that.
type Screens struct {
	StateDir string // if empty, nothing is kept
	Guard    guard.Guard
	// IsWanted is asked before each save. While it is false, the files are removed.
	IsWanted func() bool
	// Panes returns those that are restored, by id. One that is nil keeps the file that it has.
	Panes func() map[string]*pane.Pane

	due   atomic.Bool
	delay atomic.Int64 // a time.Duration

	writing  sync.Mutex
	written  map[*pane.Pane]int64 // how much each had printed
	finished bool
}

// Saves are at least leastScreenDelay apart, and take no more than one part in screenSpacing of the time.
const leastScreenDelay, screenSpacing = time.Second, 50

func (s *Screens) folder() string { return filepath.Join(s.StateDir, "screens") }

// Load returns what was kept of a pane, or nil.
func (s *Screens) Load(paneID string) []byte {
	screen, _ := os.ReadFile(filepath.Join(s.folder(), filepath.Base(paneID))) // a pane need not have one
	return screen
}

// Changed has the screens saved soon. It never waits.
func (s *Screens) Changed() {
	if s.StateDir == "" || !s.due.CompareAndSwap(false, true) {
		return
	}
	s.Guard.After(max(time.Duration(s.delay.Load()), leastScreenDelay), "saving screens", func() {
		isWanted := s.IsWanted() // unlocked, since it reads a file, and Finish must not wait for that
		s.writing.Lock()
		defer s.writing.Unlock()
		s.due.Store(false)
		began := time.Now()
		s.save(isWanted)
		s.delay.Store(int64(screenSpacing * time.Since(began)))
	})
}

// Finish saves the screens a last time or, without keep, removes them.
func (s *Screens) Finish(keep bool) {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.save(keep && s.IsWanted())
	s.finished = true
}

func (s *Screens) save(isWanted bool) {
	if s.finished || s.StateDir == "" {
		return
	}
	if !isWanted {
		s.written = nil
		os.RemoveAll(s.folder())
		return
	}
	panes, written := s.Panes(), map[*pane.Pane]int64{}
	for id, p := range panes {
		if p == nil {
			continue
		}
		printed := p.Info().Printed
		if last, isThere := s.written[p]; !isThere || last != printed {
			if err := atomicfile.Write(filepath.Join(s.folder(), filepath.Base(id)), p.Screen()); err != nil {
				s.Guard.Log.Warn("cannot save a screen", "error", err)
				continue
			}
		}
		written[p] = printed
	}
	s.written = written
	entries, _ := os.ReadDir(s.folder())
	for _, entry := range entries {
		if _, isRestored := panes[entry.Name()]; !isRestored {
			os.Remove(filepath.Join(s.folder(), entry.Name()))
		}
	}
}
