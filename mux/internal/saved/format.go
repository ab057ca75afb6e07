// Package saved is the files that a workspace is restored from.
//
// The workspace's own holds no screen, no command and no environment. A field may be added
// within a version. Any other change needs a new Version, a migration in Load
// and a fixture beside the old one.
package saved

import (
	"fmt"
	"time"

	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/team"
)

// Version is the format that is written, and the newest that is read.
const Version = 1

// Workspace is the whole file. Tabs and jobs are in the forms that their owners define.
type Workspace struct {
	Version  int    `json:"version"`
	WindowID string `json:"windowID,omitempty"`
	// Sequence is an event number that no client has seen exceeded.
	Sequence uint64 `json:"sequence"`
	tabs.Saved[Pane]
	Jobs []team.SavedJob `json:"jobs,omitempty"`
	// Archive has more jobs, or older states of these. Load and Saver deal with it, so their callers see only Jobs.
	Archive Archive `json:"archive,omitzero"`

	SavedAt  time.Time `json:"-"` // set by Load
	archived archive
}

// Pane is where a shell is to start.
type Pane struct {
	ID        string `json:"id"`
	Name      string `json:"name,omitempty"`
	Directory string `json:"directory"`
	User      string `json:"user,omitempty"`
	Cols      int    `json:"cols,omitempty"` // if pinned
	Rows      int    `json:"rows,omitempty"`
	Keep      bool   `json:"keep,omitempty"`
	Origin    string `json:"origin,omitempty"` // the entry of a project file that opened it

	Agent *team.SavedAgent `json:"agent,omitempty"`
}

// check refuses what parses but could not be shown.
func (w *Workspace) check() error {
	seen := map[string]bool{"": true}
	unique := func(id string) bool {
		defer func() { seen[id] = true }()
		return !seen[id]
	}
	var whole func(*tabs.SavedNode[Pane]) bool
	whole = func(n *tabs.SavedNode[Pane]) bool {
		if n != nil && n.Pane != nil {
			return unique(n.Pane.ID)
		}
		return n != nil && n.Ratio >= 0 && n.Ratio <= 1 && whole(n.First) && whole(n.Second)
	}
	for i, p := range w.Projects {
		if !unique(p.ID) || !names.IsLabel(p.Name) {
			return fmt.Errorf("project %d is incomplete", i)
		}
	}
	for i, t := range w.Tabs {
		if !unique(t.ID) || !whole(t.Layout) {
			return fmt.Errorf("tab %d is incomplete", i)
		}
	}
	for i, j := range w.Jobs {
		if !unique(j.ID) || j.Provider == "" {
			return fmt.Errorf("job %d is incomplete", i)
		}
	}
	return nil
}
