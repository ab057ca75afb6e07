package mcp

import (
	"cmp"
	"context"
	"errors"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/names"
)

func (t tools) addPanes(server *sdk.Server) {
	add(server, "pane_open", runsAny, t.open,
		"Open a terminal pane that runs a command, or a shell, and return its id at once. "+
			"It appears beside your own pane if you have one, else in a background tab. The user's focus does not move.")
	add(server, "pane_input", runsAny, t.input,
		"Type text, press keys or use the mouse in a pane: one of the three in a call. "+
			"Returns the screen after the program's first reaction; for anything slower, wait with pane_read.")
	add(server, "pane_read", looks, t.read,
		"Read a pane's screen or history as text. Give one of wait_until, wait_text, wait_gone, wait_port and wait_stable_seconds to wait for that first.")
	add(server, "pane_screenshot", looks, t.screenshot,
		"Get a PNG of a pane, to judge colour and layout. For its words, pane_read costs less. A cell is 10 by 20 pixels.")
	add(server, "pane_close", ends, t.close,
		"Close a pane or a session, ending its program and every process that it started.")
}

type target struct {
	Pane string `json:"pane" jsonschema:"A pane's id or name, or a session's name"`
}

// setting is where and how a new program runs.
type setting struct {
	Directory string   `json:"cwd,omitempty" jsonschema:"The directory to start in; by default yours"`
	Env       []string `json:"env,omitempty" jsonschema:"Variables to add, each as NAME=value"`
}

type openInput struct {
	Command string   `json:"command,omitempty" jsonschema:"Shell text to run. An interactive shell has the pane afterwards"`
	Argv    []string `json:"argv,omitempty" jsonschema:"In place of command: a program and its arguments, run with no shell"`
	Name    string   `json:"name,omitempty" jsonschema:"A name to use in place of the id"`
	setting
	Beside    string    `json:"beside,omitempty" jsonschema:"The pane to split, if not your own. Its directory is then the default"`
	Direction direction `json:"direction,omitempty" jsonschema:"The side of that pane to open on"`
	Percent   int       `json:"percent,omitempty" jsonschema:"The new pane's share of the split, from 1 to 99"`
	Replace   string    `json:"replace,omitempty" jsonschema:"In place of a new pane: end this one's program and run there, as to restart a server. It keeps its id and directory"`
	NewTab    bool      `json:"new_tab,omitempty" jsonschema:"Open in a background tab and split nothing"`
	Cols      int       `json:"cols,omitempty" jsonschema:"With rows, a fixed size"`
	Rows      int       `json:"rows,omitempty" jsonschema:"With cols, a fixed size"`
}

type openFacts struct {
	Pane string `json:"pane"`
	PID  int    `json:"pid"`
}

func (t tools) open(ctx context.Context, in openInput) (sdk.Content, error) {
	if in.NewTab && in.Beside != "" {
		return nil, ctl.InvalidRequest.Errorf("give beside or new_tab, not both")
	}
	start := ctl.Start{Command: in.Command, Argv: in.Argv, Name: in.Name, Directory: in.Directory, Env: in.Env, Cols: in.Cols, Rows: in.Rows}
	if in.Replace != "" {
		if in.NewTab || in.Beside != "" {
			return nil, ctl.InvalidRequest.Errorf("replace keeps the pane where it is, so give neither beside nor new_tab")
		}
		opened, err := t.client.Respawn(ctx, in.Replace, start)
		return reply(openFacts{opened.PaneID, opened.PID}, ""), err
	}
	if in.Beside == "" && !in.NewTab {
		in.Beside, start.Directory = t.ownPane(ctx).PaneID, cmp.Or(in.Directory, t.client.Caller.Directory)
	}
	if in.Beside == "" {
		opened, err := t.client.NewTab(ctx, start)
		return reply(openFacts{opened.PaneID, opened.PID}, ""), err
	}
	opened, err := t.client.SplitPane(ctx, ctl.SplitRequest{PaneID: in.Beside, Direction: string(in.Direction), Percent: in.Percent, Start: start})
	return reply(openFacts{opened.PaneID, opened.PID}, ""), err
}

type inputInput struct {
	target
	Text  string      `json:"text,omitempty" jsonschema:"Text to type, exactly as it is"`
	Enter bool        `json:"enter,omitempty" jsonschema:"Press Return after the text"`
	Paste bool        `json:"paste,omitempty" jsonschema:"Send the text as a paste, so that an editor or a shell takes its lines as they are"`
	Keys  []string    `json:"keys,omitempty" jsonschema:"Keys to press in turn: a character, enter, escape, tab, space, backspace, forward-delete, up, down, left, right, home, end, pageup, pagedown, f1 to f12, or a chord such as ctrl+c"`
	Mouse *mouseInput `json:"mouse,omitempty" jsonschema:"For a program that listens to the mouse. Columns and rows count from 0"`
}

type mouseInput struct {
	Action mouseAction `json:"action"`
	At     *ctl.Point  `json:"at,omitempty" jsonschema:"The cell to aim at"`
	OnText string      `json:"on_text,omitempty" jsonschema:"In place of at: aim at the first match of this pattern"`
	To     *ctl.Point  `json:"to,omitempty" jsonschema:"Where a drag ends"`
}

func (t tools) input(ctx context.Context, in inputInput) (_ sdk.Content, err error) {
	switch text, keys, m := in.Text != "" || in.Enter, len(in.Keys) > 0, in.Mouse; {
	case text && !keys && m == nil:
		err = t.client.Send(ctx, ctl.SendRequest{PaneID: in.Pane, Text: in.Text, Paste: in.Paste, PressEnter: in.Enter})
	case keys && !text && m == nil:
		err = t.client.SendKeys(ctx, in.Pane, in.Keys...)
	case m != nil && !text && !keys:
		err = t.client.Mouse(ctx, ctl.MouseRequest{PaneID: in.Pane, Action: string(m.Action), At: m.At, Text: m.OnText, To: m.To})
	default:
		err = ctl.InvalidRequest.Errorf("give exactly one of text, keys and mouse; enter goes with text")
	}
	if err != nil {
		return nil, err
	}
	content, err := t.client.Read(ctx, ctl.ReadRequest{PaneID: in.Pane})
	if err != nil {
		// The input may have closed the pane. An error here would invite sending it twice.
		return &sdk.TextContent{Text: "The input was delivered, but the screen cannot be read: " + err.Error()}, nil
	}
	return reply(screenFacts{Cursor: cursor(content)}, paging{}.tail(content.Text, "pane_read with from_byte=0 starts from the top.")), nil
}

// selection is the lines to keep of a longer text.
type selection struct {
	Grep  string `json:"grep,omitempty" jsonschema:"Keep only lines that match this pattern"`
	Lines string `json:"lines,omitempty" jsonschema:"Then keep the last N lines, or A:B from line A up to but not including B, counting from 0"`
}

type readInput struct {
	target
	Until  paneUntil `json:"wait_until,omitempty" jsonschema:"Wait for the pane's command to exit, its shell's prompt, a program that asks for input, or an agent in it to be idle or to need attention"`
	Text   string    `json:"wait_text,omitempty" jsonschema:"Wait until the screen, or anything printed meanwhile, matches this pattern. What is already there counts, a typed command too"`
	Gone   string    `json:"wait_gone,omitempty" jsonschema:"Wait until the screen no longer matches this pattern"`
	Stable float64   `json:"wait_stable_seconds,omitempty" jsonschema:"Wait until the screen has not changed for this long"`
	Port   int       `json:"wait_port,omitempty" jsonschema:"Wait until one of the pane's processes listens on this TCP port"`
	New    bool      `json:"only_new,omitempty" jsonschema:"Count only text that is printed from now on"`
	Fail   string    `json:"fail_text,omitempty" jsonschema:"Also stop waiting at text that matches this pattern"`
	OrExit bool      `json:"or_exit,omitempty" jsonschema:"Also stop waiting when the pane's command ends"`
	timeLimit
	Scrollback bool       `json:"scrollback,omitempty" jsonschema:"Include the history, with wrapped lines joined"`
	Format     textFormat `json:"format,omitempty" jsonschema:"ansi keeps colours and styles as escape sequences"`
	selection
	Context int `json:"context,omitempty" jsonschema:"With grep, also keep this many lines on each side"`
	paging
}

type screenFacts struct {
	TimedOut *bool      `json:"timedOut,omitempty"`
	ExitCode *int       `json:"exitCode,omitempty"`
	State    *ctl.State `json:"agentState,omitempty"`
	Cursor   ctl.Point  `json:"cursor"`
	// These come only where the screen may not show why a wait ended.
	Reason   string       `json:"reason,omitempty"`
	Match    string       `json:"match,omitempty"`
	Activity ctl.Activity `json:"activity,omitempty"`
}

func cursor(c ctl.Content) ctl.Point { return ctl.Point{Col: c.CursorColumn, Row: c.CursorRow} }

const maxMatch = 1000

// shows allows for soft wraps, and for the blanks that rows lose.
func shows(screen ctl.Content, text string) bool {
	squeeze := strings.NewReplacer("\n", "", " ", "").Replace
	return strings.Contains(squeeze(screen.Text), squeeze(text))
}

func (t tools) read(ctx context.Context, in readInput) (sdk.Content, error) {
	var facts screenFacts
	var content ctl.Content
	waits := in.Until != "" || in.Text != "" || in.Gone != "" || in.Stable != 0 || in.Port != 0 || in.New || in.Fail != "" || in.OrExit
	if waits {
		end, err := t.client.Wait(ctx, ctl.WaitRequest{
			PaneID: in.Pane, Until: string(in.Until), Text: in.Text, Gone: in.Gone, StableSeconds: in.Stable, TimeoutSeconds: in.seconds(),
			Port: in.Port, New: in.New, FailText: in.Fail, OrExit: in.OrExit,
		})
		if err != nil {
			return nil, err
		}
		facts, content = screenFacts{TimedOut: &end.TimedOut, ExitCode: end.ExitCode, State: end.State, Activity: end.Activity}, end.Content
		if in.Fail != "" || in.OrExit {
			facts.Reason = end.Reason
		}
		if end.Match != nil && !shows(content, end.Match.Text) {
			facts.Match = names.Cut(end.Match.Text, maxMatch)
		}
	}
	request := ctl.ReadRequest{PaneID: in.Pane, Scrollback: in.Scrollback, Join: in.Scrollback, Grep: in.Grep, Lines: in.Lines, Format: string(in.Format), Context: in.Context}
	if !waits || request != (ctl.ReadRequest{PaneID: in.Pane}) {
		// Of a pane that closed as the wait ended, only that wait's screen is left.
		if now, err := t.client.Read(ctx, request); err == nil {
			content = now
		} else if !waits || !errors.Is(err, ctl.PaneNotFound) {
			return nil, err
		}
	}
	facts.Cursor = cursor(content)
	return reply(facts, in.tail(content.Text, "Narrow it with grep or lines, or start from the top with from_byte=0.")), nil
}

// maxImage stays, in base64, within the 5 MB that model APIs take for a picture.
const maxImage = 3_500_000

func (t tools) screenshot(ctx context.Context, in target) (sdk.Content, error) {
	data, err := t.client.Screenshot(ctx, in.Pane, "png")
	if len(data) > maxImage {
		return nil, ctl.LimitExceeded.Errorf("the picture is %d bytes and the limit is %d; use pane_read, or a smaller pane", len(data), maxImage)
	}
	return &sdk.ImageContent{Data: data, MIMEType: "image/png"}, err
}

var done = &sdk.TextContent{Text: `{"ok":true}`}

func (t tools) close(ctx context.Context, in target) (sdk.Content, error) {
	return done, t.client.ClosePane(ctx, in.Pane)
}
