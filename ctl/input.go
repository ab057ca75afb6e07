package ctl

import "context"

// SendRequest writes literal input to a pane.
type SendRequest struct {
	PaneID     string `json:"paneID"`
	Text       string `json:"text"`
	Data       []byte `json:"data,omitempty"`  // follows Text; for bytes that are not UTF-8
	Paste      bool   `json:"paste,omitempty"` // bracket it, if the program asked for that
	PressEnter bool   `json:"pressEnter,omitempty"`
}

// SendKeyRequest presses Key, then each of Keys, all with Modifiers held.
type SendKeyRequest struct {
	PaneID    string   `json:"paneID"`
	Key       string   `json:"key,omitempty"`
	Keys      []string `json:"keys,omitempty"`
	Modifiers []string `json:"modifiers,omitempty"`
}

func (SendRequest) MessageType() string    { return "send" }
func (SendKeyRequest) MessageType() string { return "sendKey" }

// Send returns once the program's terminal has taken all of the input.
func (c *Client) Send(ctx context.Context, request SendRequest) error { return c.do(ctx, request) }

// SendKeys presses keys such as "escape", "q" or "ctrl+c", encoded for the program's modes.
func (c *Client) SendKeys(ctx context.Context, pane string, keys ...string) error {
	return c.do(ctx, SendKeyRequest{PaneID: pane, Keys: keys})
}

// Point is a cell of a pane, counting from 0.
type Point struct {
	Col int `json:"col"`
	Row int `json:"row"`
}

// MouseRequest uses the mouse at a point, or on the first match of a pattern.
type MouseRequest struct {
	PaneID string `json:"paneID"`
	Action string `json:"action"` // click, right-click, double-click, scroll-up, scroll-down or drag
	At     *Point `json:"at,omitempty"`
	Text   string `json:"text,omitempty"`
	To     *Point `json:"to,omitempty"` // where a drag ends
}

func (MouseRequest) MessageType() string { return "mouse" }

// Mouse fails with InputNotDelivered if the program is not listening to the mouse.
func (c *Client) Mouse(ctx context.Context, request MouseRequest) error { return c.do(ctx, request) }
