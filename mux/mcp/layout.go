package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mytty-go/mytty/ctl"
)

func (t tools) addLayout(server *sdk.Server) {
	add(server, "pane_arrange", takes, t.arrange,
		"Change where a pane is shown. Its program runs on. move: beside other, or with no other to a new tab. swap: with other. "+
			"share: give it percent of its split. zoom, unzoom: have it fill its tab, which takes the user's keyboard if they are in that tab. "+
			"layout: rearrange its whole tab. name_tab: name its tab.")
}

type arrangeInput struct {
	target
	Action    arrangeAction `json:"action"`
	Other     string        `json:"other,omitempty" jsonschema:"The second pane, for move and swap"`
	Direction direction     `json:"direction,omitempty" jsonschema:"For move: the side of other to go to"`
	Percent   int           `json:"percent,omitempty" jsonschema:"For share: 1 to 99"`
	Layout    tabLayout     `json:"layout,omitempty" jsonschema:"For layout. The main ones enlarge the tab's first pane"`
	Name      string        `json:"name,omitempty" jsonschema:"For name_tab. Without one, the tab takes its pane's title again"`
}

func (t tools) arrange(ctx context.Context, in arrangeInput) (sdk.Content, error) {
	var request ctl.Message
	switch in.Action {
	case "move":
		request = ctl.MoveRequest{PaneID: in.Pane, ToPaneID: in.Other, Direction: string(in.Direction), NewTab: in.Other == ""}
	case "swap":
		request = ctl.SwapRequest{PaneID: in.Pane, OtherPaneID: in.Other}
	case "share":
		if in.Percent == 0 {
			return nil, ctl.InvalidRequest.Errorf("share needs percent, from 1 to 99")
		}
		request = ctl.ResizeRequest{PaneID: in.Pane, Percent: in.Percent}
	case "zoom", "unzoom":
		request = ctl.ZoomRequest{PaneID: in.Pane, Off: in.Action == "unzoom"}
	case "layout":
		request = ctl.LayoutTabRequest{TabID: in.Pane, Layout: string(in.Layout)}
	default:
		request = ctl.RenameTabRequest{TabID: in.Pane, Name: in.Name}
	}
	return done, t.client.Call(ctx, request, &ctl.OK{})
}
