package view

import (
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/vt"
)

// Requests are those that only the TUI and the web gateway make, each on a connection of its own.
var Requests = []ctl.RequestKind{
	{Request: ScrollbackRequest{}},
	{Request: SearchRequest{}, Waits: true},
	{Request: HangUpRequest{}},
	{Request: AnswerRequest{}},
	{Request: FollowUpRequest{}},
	{Request: TypeRequest{}},
}

// ScrollbackRequest asks for a Scrollback.
type ScrollbackRequest struct {
	Pane string `json:"pane"`
	// Whole asks for the history even behind a full-screen program.
	Whole bool `json:"whole,omitempty"`
	// Last, if set, is the most lines of history that are wanted.
	Last int `json:"last,omitempty"`
}

// Scrollback is a pane's history and then its screen, as packed vt.Lines.
type Scrollback struct {
	Lines  [][]byte  `json:"lines"`
	Cols   int       `json:"cols"`
	Rows   int       `json:"rows"`
	Cursor vt.Cursor `json:"cursor"`
}

// SearchRequest looks through the history and screen of every pane.
type SearchRequest struct {
	Term string `json:"term"`
}

// Hits are the lines that were found, by pane and then the newest first.
type Hits struct {
	Hits []Hit `json:"hits"`
	More bool  `json:"more,omitempty"` // some were left out
}

// A Hit is one line. It is known by its text, since rows move when the pane scrolls or is resized.
type Hit struct {
	Pane    string `json:"pane"`
	Excerpt string `json:"excerpt"`
	Hash    uint64 `json:"hash"` // as package query makes it
}

// HangUpRequest asks what would become of the programs in some panes if a person closed them. It changes nothing.
type HangUpRequest struct {
	Panes []string `json:"panes"`
}

// HangUp is those programs' command lines, less the panes' own shells.
type HangUp struct {
	Ends   []string `json:"ends"`
	RunsOn []string `json:"runsOn"`
}

func (ScrollbackRequest) MessageType() string { return "viewScrollback" }
func (Scrollback) MessageType() string        { return "viewScrollback" }
func (SearchRequest) MessageType() string     { return "viewSearch" }
func (Hits) MessageType() string              { return "viewHits" }
func (HangUpRequest) MessageType() string     { return "viewHangUp" }
func (HangUp) MessageType() string            { return "viewHangUp" }
