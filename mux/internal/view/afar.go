package view

// What the web gateway asks. It has no cursor and no size, so each request names its pane.

import (
	"time"
)

// Watch turns a connection into Frames that have the layout or, if Pane is set, only that pane's screen.
// They are acknowledged as an Attach's are. It changes nothing, and does not count as attached.
type Watch struct {
	Format int    `json:"format"`
	Pane   string `json:"pane,omitempty"`
}

// AnswerRequest answers what a person was shown, and fails if the agent has moved on.
type AnswerRequest struct {
	Pane    string    `json:"pane"`
	Request int       `json:"request"`
	Since   time.Time `json:"since"`
	Op      Op        `json:"op"` // Approve, Deny, Dismiss or Reply

	// A Reply has text, or for each question the indexes of its options.
	Text  string  `json:"text,omitempty"`
	Picks [][]int `json:"picks,omitempty"`
}

// Reply is the Op that answers a question.
const Reply Op = "reply"

// FollowUpRequest gives a pane's agent a prompt. With no agent it fails, so no shell gets the text.
type FollowUpRequest struct {
	Pane string `json:"pane"`
	Text string `json:"text"`
}

// TypeRequest is a person's text and then their keys, by name.
type TypeRequest struct {
	Pane  string   `json:"pane"`
	Text  string   `json:"text,omitempty"`
	Paste bool     `json:"paste,omitempty"`
	Keys  []string `json:"keys,omitempty"`
}

func (Watch) MessageType() string           { return "viewWatch" }
func (AnswerRequest) MessageType() string   { return "viewAnswer" }
func (FollowUpRequest) MessageType() string { return "viewFollowUp" }
func (TypeRequest) MessageType() string     { return "viewType" }
