package ctl

import "context"

// Span is a run of one row that has one style. Plain blanks between spans are left out.
type Span struct {
	Row   int    `json:"row"`
	Col   int    `json:"col"`
	Width int    `json:"width"` // in columns
	Text  string `json:"text"`
	Style Style  `json:"style"`
}

// Style is how a Span is drawn. A colour is empty for the default, a name such
// as "red" or "bright-red", a palette number from "16" to "255", or "#rrggbb".
type Style struct {
	FG             string `json:"fg,omitempty"`
	BG             string `json:"bg,omitempty"`
	Bold           bool   `json:"bold,omitempty"`
	Dim            bool   `json:"dim,omitempty"`
	Italic         bool   `json:"italic,omitempty"`
	Blink          bool   `json:"blink,omitempty"`
	Reverse        bool   `json:"reverse,omitempty"`
	Hidden         bool   `json:"hidden,omitempty"`
	Strike         bool   `json:"strike,omitempty"`
	Overline       bool   `json:"overline,omitempty"`
	Underline      string `json:"underline,omitempty"` // single, double, curly, dotted or dashed
	UnderlineColor string `json:"underlineColor,omitempty"`
	Link           string `json:"link,omitempty"`
}

// ScreenshotRequest asks for a picture of a pane.
type ScreenshotRequest struct {
	PaneID string `json:"paneID"`
	Format string `json:"format"` // png or svg
}

// Image is a picture file's content.
type Image struct {
	Data []byte `json:"data"`
}

// AnimateRequest asks for a recording as a GIF.
type AnimateRequest struct {
	Cast string `json:"cast"`           // asciicast v2
	Keys bool   `json:"keys,omitempty"` // show its input below the screen
}

func (AnimateRequest) MessageType() string    { return "animate" }
func (ScreenshotRequest) MessageType() string { return "screenshot" }
func (Image) MessageType() string             { return "image" }

// Screenshot returns a picture of a pane, as "png" or "svg".
func (c *Client) Screenshot(ctx context.Context, pane, format string) ([]byte, error) {
	image, err := call[Image](ctx, c, ScreenshotRequest{pane, format})
	return image.Data, err
}

// Animate returns a GIF of a recording.
func (c *Client) Animate(ctx context.Context, request AnimateRequest) ([]byte, error) {
	image, err := call[Image](ctx, c, request)
	return image.Data, err
}
