// Package saved is the file that a workspace is restored from.
//
// It holds no screen, no command and no environment. A field may be added
// within a version. Any other change needs a new Version, a migration in Load
// and a fixture beside the old one.
package saved

import (
	"fmt"

	"github.com/mytty-go/mytty/mux/internal/team"
)

// Version is the format that is written, and the newest that is read.
const Version = 1

// Workspace is the whole file.
type Workspace struct {
	Version  int    `json:"version"`
	WindowID string `json:"windowID,omitempty"`
	// Sequence is an event number that no client has seen exceeded.
	Sequence  uint64          `json:"sequence"`
	ActiveTab string          `json:"activeTab,omitempty"`
	Tabs      []Tab           `json:"tabs,omitempty"`
	Jobs      []team.SavedJob `json:"jobs,omitempty"`
}

// Tab is one layout, at the size it was last viewed.
type Tab struct {
	ID     string `json:"id"`
	Name   string `json:"name,omitempty"`
	Cols   int    `json:"cols"`
	Rows   int    `json:"rows"`
	Focus  string `json:"focus"`
	Zoomed bool   `json:"zoomed,omitempty"`
	Parks  string `json:"parks,omitempty"` // the tab whose finished panes it holds
	Layout *Node  `json:"layout"`
}

// Node is a Pane, or a split into First and Second.
type Node struct {
	Pane       *Pane   `json:"pane,omitempty"`
	SideBySide bool    `json:"sideBySide,omitempty"`
	Ratio      float64 `json:"ratio,omitempty"`
	First      *Node   `json:"first,omitempty"`
	Second     *Node   `json:"second,omitempty"`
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
}

// check refuses what parses but could not be shown.
func (w *Workspace) check() error {
	seen := map[string]bool{"": true}
	unique := func(id string) bool {
		defer func() { seen[id] = true }()
		return !seen[id]
	}
	var whole func(*Node) bool
	whole = func(n *Node) bool {
		if n != nil && n.Pane != nil {
			return unique(n.Pane.ID)
		}
		return n != nil && n.Ratio >= 0 && n.Ratio <= 1 && whole(n.First) && whole(n.Second)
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
