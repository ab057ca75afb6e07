package web

// What travels on a WebSocket, as JSON. page/wire.js has the same types.

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// A hello is a page's first message.
type hello struct {
	Secret string `json:"secret"`
}

// An ask is any later one. It has one of the fields after ID, and gets a reply unless that is Watch or Painted.
type ask struct {
	ID      int     `json:"id"`
	Watch   *string `json:"watch"` // the pane whose screen it wants from now on, or none if empty
	Painted bool    `json:"painted"`

	Ping    bool                    `json:"ping"`
	History *view.ScrollbackRequest `json:"history"`
	Review  ctl.ID                  `json:"review"` // a job

	Answer   *view.AnswerRequest   `json:"answer"`
	FollowUp *view.FollowUpRequest `json:"followUp"`
	Type     *view.TypeRequest     `json:"type"`
}

// news is a message to a page. It has one field.
type news struct {
	Workspace *workspace `json:"workspace,omitempty"`
	Screen    *screen    `json:"screen,omitempty"`
	Away      string     `json:"away,omitempty"` // why the server cannot be shown, until the next Workspace
	Reply     *reply     `json:"reply,omitempty"`
}

type reply struct {
	ID      int     `json:"id"`
	Error   string  `json:"error,omitempty"`
	History []row   `json:"history,omitempty"`
	Review  *review `json:"review,omitempty"`
}

type review struct {
	Answer string `json:"answer"`
	Diff   string `json:"diff"`
	Note   string `json:"note,omitempty"` // why there is no diff, or not all of it
}

type workspace struct {
	ReadOnly bool     `json:"readOnly"`
	Panes    []pane   `json:"panes"` // by project and tab
	Inbox    []string `json:"inbox"` // ids
}

type pane struct {
	ID       string `json:"id"`
	Project  string `json:"project"`
	Title    string `json:"title"`
	Note     string `json:"note,omitempty"`
	Branch   string `json:"branch,omitempty"`
	ExitCode *int   `json:"exitCode,omitempty"`
	Cols     int    `json:"cols"`

	Progress vt.Progress `json:"progress,omitzero"`
	Agent    view.Agent  `json:"agent,omitzero"`
}

// A screen is the rows that changed. The first for a pane has them all.
type screen struct {
	Pane   string      `json:"pane"`
	Height int         `json:"height"`
	Rows   map[int]row `json:"rows"`
	Cursor vt.Cursor   `json:"cursor"`
}

type row []run

// A run has one style. It is either ASCII as Text, or other characters that are each Width columns wide.
type run struct {
	Text  string   `json:"text,omitempty"`
	Cells []string `json:"cells,omitempty"`
	Width int      `json:"width,omitempty"`
	ctl.Style
}
