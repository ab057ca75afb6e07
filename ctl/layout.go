package ctl

import "context"

// ZoomRequest has a pane fill its tab, or with Off shows all of that tab's panes again.
// The pane gets the focus within its tab, and the tab that is shown stays the same.
type ZoomRequest struct {
	PaneID string `json:"paneID"`
	Off    bool   `json:"off,omitempty"`
}

// SwapRequest exchanges the places of two panes, in one tab or two.
type SwapRequest struct {
	PaneID      string `json:"paneID"`
	OtherPaneID string `json:"otherPaneID"`
}

// MoveRequest moves a pane beside ToPaneID, or with NewTab to a tab of its own.
type MoveRequest struct {
	PaneID    string `json:"paneID"`
	ToPaneID  string `json:"toPaneID,omitempty"`
	Direction string `json:"direction,omitempty"` // as for a split
	NewTab    bool   `json:"newTab,omitempty"`
}

// RespawnRequest ends a pane's program and starts another in the same place, with the same id.
// The name, pinned size, user and directory stay, unless Start gives others.
type RespawnRequest struct {
	PaneID string `json:"paneID"`
	Start
}

// ListTabsRequest asks for every tab.
type ListTabsRequest struct {
	Boxes bool `json:"boxes,omitempty"` // also say where the panes are
}

// Tabs is every tab, in order.
type Tabs struct {
	Tabs []Tab `json:"tabs"`
}

// Tab describes one tab. Calls name a tab by its TabID, or by any pane in it.
type Tab struct {
	TabID        string   `json:"tabID"`
	Number       int      `json:"number"` // within its project, from 0; it stays when other tabs close
	Title        string   `json:"title"`
	PaneIDs      []string `json:"paneIDs"` // left to right and top to bottom
	IsActive     bool     `json:"isActive,omitempty"`
	ZoomedPaneID string   `json:"zoomedPaneID,omitempty"`
	Project      string   `json:"project,omitempty"` // its name, unless it is the default one
	Boxes        []Box    `json:"boxes,omitempty"`   // one for each of PaneIDs
}

// Box is a pane's place in its tab, border included.
type Box struct {
	Col  int `json:"col"`
	Row  int `json:"row"`
	Cols int `json:"cols"`
	Rows int `json:"rows"`
}

// RenameTabRequest names a tab. With no name, it takes its focused pane's title again.
type RenameTabRequest struct {
	TabID string `json:"tabID"`
	Name  string `json:"name"`
}

// MoveTabRequest gives a tab another number. If that is taken, those between shift by one.
type MoveTabRequest struct {
	TabID  string `json:"tabID"`
	Number int    `json:"number"`
	// Free takes any number up to 9999 that no other tab has, and shifts none.
	Free bool `json:"free,omitempty"`
}

// RotateTabRequest gives each pane of a tab the place of the one before it.
type RotateTabRequest struct {
	TabID string `json:"tabID"`
}

// CloseTabRequest closes every pane of a tab.
type CloseTabRequest struct {
	TabID string `json:"tabID"`
}

// LayoutTabRequest rearranges a tab's panes, and keeps their order.
type LayoutTabRequest struct {
	TabID string `json:"tabID"`
	// Layout is even-horizontal, even-vertical, main-horizontal, main-vertical or tiled;
	// or equalize, which keeps the splits and evens out their shares.
	Layout string `json:"layout"`
}

func (ZoomRequest) MessageType() string      { return "zoom" }
func (SwapRequest) MessageType() string      { return "swap" }
func (MoveRequest) MessageType() string      { return "move" }
func (RespawnRequest) MessageType() string   { return "respawn" }
func (ListTabsRequest) MessageType() string  { return "listTabs" }
func (Tabs) MessageType() string             { return "tabs" }
func (RenameTabRequest) MessageType() string { return "renameTab" }
func (MoveTabRequest) MessageType() string   { return "moveTab" }
func (RotateTabRequest) MessageType() string { return "rotateTab" }
func (CloseTabRequest) MessageType() string  { return "closeTab" }
func (LayoutTabRequest) MessageType() string { return "layoutTab" }

// SplitPane is Split with all of its request, such as the new pane's share.
func (c *Client) SplitPane(ctx context.Context, request SplitRequest) (NewPane, error) {
	return call[NewPane](ctx, c, request)
}

// ResizePane is Resize with all of its request: it may also unpin a pane, or change its share.
func (c *Client) ResizePane(ctx context.Context, request ResizeRequest) error {
	return c.do(ctx, request)
}

// Zoom has a pane fill its tab, or shows the others again.
func (c *Client) Zoom(ctx context.Context, request ZoomRequest) error { return c.do(ctx, request) }

// Swap exchanges the places of two panes.
func (c *Client) Swap(ctx context.Context, pane, other string) error {
	return c.do(ctx, SwapRequest{pane, other})
}

// Move moves a pane, whose program runs on.
func (c *Client) Move(ctx context.Context, request MoveRequest) error { return c.do(ctx, request) }

// Respawn returns once a pane's old program and its descendants are gone, and the new one has started.
func (c *Client) Respawn(ctx context.Context, pane string, start Start) (NewPane, error) {
	return call[NewPane](ctx, c, RespawnRequest{pane, start})
}

// Tabs returns every tab.
func (c *Client) Tabs(ctx context.Context) ([]Tab, error) {
	reply, err := call[Tabs](ctx, c, ListTabsRequest{})
	return reply.Tabs, err
}

// RenameTab names a tab. An empty name brings its automatic title back.
func (c *Client) RenameTab(ctx context.Context, tab, name string) error {
	return c.do(ctx, RenameTabRequest{tab, name})
}

// MoveTab gives a tab another number.
func (c *Client) MoveTab(ctx context.Context, tab string, number int) error {
	return c.do(ctx, MoveTabRequest{TabID: tab, Number: number})
}

// CloseTab returns once the programs of a tab's panes, and their descendants, are gone.
func (c *Client) CloseTab(ctx context.Context, tab string) error {
	return c.do(ctx, CloseTabRequest{tab})
}

// LayoutTab rearranges a tab's panes, as "tiled" for example.
func (c *Client) LayoutTab(ctx context.Context, tab, layout string) error {
	return c.do(ctx, LayoutTabRequest{tab, layout})
}
