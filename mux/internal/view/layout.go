package view

import (
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/vt"
)

// Layout is everything around the screens.
type Layout struct {
	Projects []Project `json:"projects"` // those that have a tab; the first release's server gives none
	Tabs     []Tab     `json:"tabs"`     // of every project, in order
	Panes    []Pane    `json:"panes"`    // of every tab, in order
	Question *Question `json:"question,omitempty"`
}

// Shown returns the panes that are on the screen.
func (l *Layout) Shown() (shown []Pane) {
	for _, p := range l.Panes {
		if p.Shown {
			shown = append(shown, p)
		}
	}
	return shown
}

// FillIn adds what the first release's server leaves out.
func (l *Layout) FillIn() {
	l.Projects = []Project{{Name: "default", IsDefault: true, Active: true}}
	for i, t := range l.Tabs {
		l.Tabs[i].Number = i
		if t.Active {
			l.Projects[0].Focus = t.Focus
		}
	}
}

// Project is a set of tabs.
type Project struct {
	Name      string `json:"name"`
	Directory string `json:"directory,omitempty"`
	Focus     string `json:"focus"` // a pane in it
	IsDefault bool   `json:"isDefault,omitempty"`
	Active    bool   `json:"active,omitempty"`
}

// Tab is one entry of a project's tab bar.
type Tab struct {
	Project int    `json:"project,omitempty"` // an index into the layout's
	Number  int    `json:"number"`
	Title   string `json:"title"`
	Named   bool   `json:"named,omitempty"` // someone gave it that title
	Focus   string `json:"focus"`           // a pane in it
	Active  bool   `json:"active,omitempty"`
	Zoomed  bool   `json:"zoomed,omitempty"`
	Synced  bool   `json:"synced,omitempty"` // typing goes to all its panes
}

// Pane is what there is to say about a pane, and its place if it is shown.
type Pane struct {
	ID       string `json:"id"`
	Tab      int    `json:"tab"` // an index into the layout's
	Title    string `json:"title"`
	Name     string `json:"name,omitempty"`
	Note     string `json:"note,omitempty"`
	Focused  bool   `json:"focused,omitempty"`
	Attended bool   `json:"attended,omitempty"` // it has the keyboard of some terminal that has the focus
	Unseen   bool   `json:"unseen,omitempty"`   // it finished or called since it was last attended
	Busy     bool   `json:"busy,omitempty"`     // closing it would end more than an idle shell
	ExitCode *int   `json:"exitCode,omitempty"` // set once nothing runs in it
	Outcome  *int   `json:"outcome,omitempty"`  // the exit code of a long command that finished since it was last attended
	Agent    `json:"agent,omitzero"`

	Progress vt.Progress `json:"progress,omitzero"`

	Directory  string `json:"directory,omitempty"`
	Repository string `json:"repository,omitempty"`
	Branch     string `json:"branch,omitempty"`

	Shown  bool        `json:"shown,omitempty"`
	Box    layout.Rect `json:"box,omitzero"`
	Bare   bool        `json:"bare,omitempty"`   // the box has no border
	Floats bool        `json:"floats,omitempty"` // over the others, in a popup
	// Its own size differs from the room in its box if it is pinned, or another client set it.
	Cols   int  `json:"cols,omitempty"`
	Rows   int  `json:"rows,omitempty"`
	Pinned bool `json:"pinned,omitempty"`
}

// Inner returns where the pane's screen is drawn.
func (p Pane) Inner() layout.Rect {
	if p.Bare {
		return p.Box
	}
	return p.Box.Inner()
}

// Agent is the agent in a pane. A pane without one has no State.
type Agent struct {
	Provider string    `json:"provider"`
	State    ctl.State `json:"state"`
	Since    time.Time `json:"since"`
	Message  string    `json:"message,omitempty"` // what it asks, why it ended, or how its answer begins
	Request  int       `json:"request,omitempty"`
	Startup  bool      `json:"startup,omitempty"` // the dialog is one that only its own pane may answer
	Lead     string    `json:"lead,omitempty"`    // the pane that spawned it
	Resumes  bool      `json:"resumes,omitempty"` // it has stopped, and its conversation can be taken up again

	Questions []ctl.Question `json:"questions,omitempty"`
	TakesText bool           `json:"takesText,omitempty"` // its question is answered at its prompt

	// A teammate's dialog is in its lead's pane, and that lead then seems to be waiting too.
	AsksInLead bool `json:"asksInLead,omitempty"`
	MayRelay   bool `json:"mayRelay,omitempty"`

	Job   string     `json:"job,omitempty"`
	Usage *ctl.Usage `json:"usage,omitempty"`
	Work  Work       `json:"work,omitzero"`
}

// Work is what a worker whose run is over has changed in its worktree.
type Work struct {
	Measured bool   `json:"measured"`
	Added    int    `json:"added"`
	Removed  int    `json:"removed"`
	Overlaps string `json:"overlaps,omitempty"` // the other workers that changed one of its files
}

// Question is a change that waits for a person's yes.
type Question struct {
	N    int    `json:"n"`
	Text string `json:"text"`
}
