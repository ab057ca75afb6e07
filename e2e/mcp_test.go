package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// toolClient is the SDK's client, talking to a real `mytty mcp`.
type toolClient struct {
	*rig.Rig
	session *mcp.ClientSession
}

func connectMCP(r *rig.Rig) toolClient {
	r.T.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(r.T.Context(), &mcp.CommandTransport{Command: r.Command("mytty", "mcp")}, nil)
	rig.Must(r.T, err)
	r.T.Cleanup(func() { rig.Must(r.T, session.Close()) })
	return toolClient{r, session}
}

// try takes a tool's name, a space and its arguments.
func (c toolClient) try(ctx context.Context, call string) (*mcp.CallToolResult, error) {
	name, arguments, _ := strings.Cut(call, " ")
	return c.session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
}

func (c toolClient) text(call string, fails bool) string {
	c.T.Helper()
	result, err := c.try(c.T.Context(), call)
	rig.Must(c.T, err)
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != fails {
		c.T.Fatalf("%s: isError is %t: %s", call, result.IsError, text)
	}
	return text
}

// want makes a call that must succeed with a match for pattern, and returns that match's last group.
func (c toolClient) want(call, pattern string) string {
	c.T.Helper()
	text := c.text(call, false)
	check.Match(c.T, text, pattern)
	groups := regexp.MustCompile("(?m)" + pattern).FindStringSubmatch(text)
	return groups[len(groups)-1]
}

// pages follows the notes from from_byte=0 on, and joins the parts.
func (c toolClient) pages(call string) (whole string) {
	c.T.Helper()
	note := regexp.MustCompile(`\n\[Bytes .* from_byte=(\d+)\.\]$`)
	for from := "0"; ; {
		_, part, _ := strings.Cut(c.text(strings.TrimSuffix(call, "}")+`,"from_byte":`+from+"}", false), "\n")
		next := note.FindStringSubmatch(part)
		if next == nil {
			return whole + part
		}
		whole, from = whole+strings.TrimSuffix(part, next[0]), next[1]
	}
}

func TestMCPSaysWhichToolsAreHarmless(t *testing.T) {
	t.Parallel()
	c := connectMCP(rig.New(t))
	var readOnly, destructive []string
	for tool, err := range c.session.Tools(t.Context(), nil) {
		rig.Must(t, err)
		if tool.Annotations.ReadOnlyHint {
			readOnly = append(readOnly, tool.Name)
		} else if *tool.Annotations.DestructiveHint {
			destructive = append(destructive, tool.Name)
		}
	}
	check.Equal(t, strings.Join(readOnly, " "), "agent_result agent_wait events list pane_read pane_screenshot")
	check.Equal(t, strings.Join(destructive, " "), "agent_finish agent_spawn agent_steer pane_close pane_input pane_open session_exec session_send shell_run")
	check.Match(t, c.session.InitializeResult().Instructions, "outside your sandbox")
	c.want(`list {}`, "No server is running")
}

func TestMCPDrivesAPane(t *testing.T) {
	t.Parallel()
	c := connectMCP(rig.New(t))
	c.Write("app", `printf '\e[41m  \e[m\e[?1000;1006h%s OK\n' "$WORD"; read -r line; echo "got $line"; cat -v`)
	id := c.want(`pane_open {"argv":["bash","app"],"name":"app","cols":40,"rows":8,"env":["WORD=ready"]}`, `"pane":"(.+?)"`)
	c.want(`pane_read {"pane":"app","wait_text":"ready OK"}`, `"timedOut":false,"cursor":{"col":0,"row":1}`)
	c.want(`pane_input {"pane":"app","text":"<日本語> $HOME","enter":true}`, `^<日本語> \$HOME$`)
	c.want(`pane_read {"pane":"app","wait_text":"^got","grep":"got"}`, `}\ngot <日本語> \$HOME\z`)
	c.want(`pane_input {"pane":"app","mouse":{"action":"click","at":{"col":4,"row":2}}}`, `\[<0;5;3M`)
	c.want(`pane_input {"pane":"app","mouse":{"action":"scroll-up","on_text":"K"}}`, `\[<64;10;1M`)
	c.want(`pane_read {"pane":"app","wait_gone":"ready","timeout_seconds":0}`, `"timedOut":true`)
	c.want(`pane_read {"pane":"app","format":"ansi","lines":"0:1"}`, "\x1b.*41m")

	result, err := c.try(t.Context(), `pane_screenshot {"pane":"app"}`)
	rig.Must(t, err)
	shot := result.Content[0].(*mcp.ImageContent)
	picture, err := png.Decode(bytes.NewReader(shot.Data))
	rig.Must(t, err)
	red, green, _, _ := picture.At(5, 5).RGBA()
	check.Equal(t, fmt.Sprint(shot.MIMEType, picture.Bounds().Max, red > green), "image/png(400,160) true")

	c.want(`pane_input {"pane":"app","keys":["ctrl+c"]}`, "ready")
	c.want(`pane_read {"pane":"app","wait_until":"exit"}`, `"exitCode":130`)
	shell := c.want(`pane_open {"beside":"app","direction":"down"}`, `"pane":"(.+?)"`)
	check.Equal(t, c.Pane(shell).TabID, c.Pane(id).TabID)
	c.want(`list {}`, `{"panes":2,"jobs":0}\n{"pane":"`+id+`","name":"app"`)
	c.want(`pane_close {"pane":"app"}`, "ok")
	c.Fails(ctl.PaneNotFound, "read", id)
}

func TestMCPDialogueAndLongOutput(t *testing.T) {
	t.Parallel()
	c := connectMCP(rig.New(t))
	c.want(`session_exec {"name":"sh","command":"echo ready; exec sh","trigger":"ready\n"}`, `{"reason":"matched","running":true}\nready\z`)
	c.want(`session_send {"pane":"sh","text":"echo $((6*7))","trigger":"\\d\n"}`, `}\n42\z`)
	last := c.text(`session_send {"pane":"sh","text":"seq -f '日本語%g' 5000; exit 3"}`, false)
	check.Match(t, last, `(?s)"exitCode":3.*left out\. session_read.*日本語5000\z`)
	check.Equal(t, len(last) < 25_000 && !strings.ContainsRune(last, utf8.RuneError), true)
	c.want(`session_read {"pane":"sh"}`, `}\z`)
	c.want(`session_read {"pane":"sh","grep":"語7$"}`, `}\n日本語7\z`)

	var lines []string
	for i := range 5000 {
		lines = append(lines, fmt.Sprint("日本語", i+1))
	}
	whole := strings.Join(lines, "\n")
	check.Equal(t, c.pages(`session_read {"pane":"sh"}`), "ready\n42\n"+whole)
	c.want(`pane_open {"name":"long","argv":["seq","-f","日本語%g","5000"]}`, "pid")
	c.want(`pane_read {"pane":"long","wait_until":"exit","scrollback":true}`, `(?s)left out.*日本語5000\z`)
	check.Equal(t, c.pages(`pane_read {"pane":"long","scrollback":true}`), whole)
}

func TestMCPBadInput(t *testing.T) {
	t.Parallel()
	c := connectMCP(rig.New(t))
	check.Match(t, c.text(`pane_read {"pane":"cat"}`, true), "^server-not-running: ")
	c.want(`pane_open {"name":"cat","argv":["cat"]}`, "pid")
	for call, want := range map[string]string{
		`pane_read {}`:                                              "invalid-request: .*pane",
		`pane_read {"pane":7}`:                                      "invalid-request: .*string",
		`pane_read {"pane":"cat","colour":true}`:                    "invalid-request: .*colour",
		`pane_read {"pane":"cat","from_byte":-1}`:                   "invalid-request: .*from_byte",
		`pane_read {"pane":"cat","wait_text":"("}`:                  "invalid-pattern: ",
		`pane_screenshot {"pane":"dog"}`:                            "pane-not-found: ",
		`pane_input {"pane":"cat","keys":["a","nokey"]}`:            "invalid-key: ",
		`pane_input {"pane":"cat","text":"a","keys":["b"]}`:         "invalid-request: .*one of",
		`pane_open {"name":"cat"}`:                                  "name-taken: ",
		`pane_open {"beside":"cat","new_tab":true}`:                 "invalid-request: .*not both",
		`agent_spawn {"provider":"nobody","task":"work"}`:           "invalid-request: unknown provider",
		`agent_wait {"jobs":[]}`:                                    "invalid-request: ",
		`agent_steer {"job":"j","action":"fire"}`:                   "invalid-request: .*interrupt",
		`agent_steer {"job":"j","action":"deny","text":"because"}`:  "invalid-request: deny takes no text",
		`agent_steer {"job":"j","action":"send","text":"carry on"}`: "job-not-found: ",
	} {
		check.Match(t, c.text(call, true), "^"+want)
	}
	c.want(`pane_read {"pane":"cat","from_byte":99}`, `{"cursor":{"col":0,"row":0}}\z`)
}

// mcpWorker asks before each run, and takes y, n or a follow-up.
const mcpWorker = `#!/bin/bash
report() { printf '\e]7501;state=%s\a' "$1"; }
echo "access $1"
while report working; report "blocked:kind=permission:msg=$(seq -s , 535 | base64 | tr -d '\n')"; read -rsn1 key; do
  if [ "$key" = y ]; then echo edited >>README; report working; report done; else report working; report idle; fi
  read -r line; echo "next: $line"
done`

func TestMCPSteersAWorker(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Home+"/.config/mytty/agents/worker.toml", fmt.Sprintf(`program = %q
detect.status_app = "worker"
access = { review.args = ["look"], workspace-write.args = ["edit"] }
input = { approve = ["y"], deny = ["n"], interrupt = ["n"] }`, r.Write(r.Home+"/worker", mcpWorker)))
	check.Equal(t, r.Run("sh", "-c", rig.Need(t, "git")+" init -q && git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m Begin").Code, 0)
	c := connectMCP(r)
	pane := c.want(`agent_spawn {"provider":"worker","task":"work","label":"w","access":"workspace-write","worktree":"fix"}`, `"pane":"(.+?)"`)
	c.want(`agent_wait {"jobs":["w"]}`, `"timedOut":false}\n.*"state":"waiting-approval","message":"1,2,.*Cut short`)
	c.want(`agent_result {"job":"w","part":"message"}`, `^1,2,[\d,]+,535\b`)
	c.want(`agent_wait {"jobs":["w"],"until":"completed","timeout_seconds":0}`, `"timedOut":true`)
	cursor := c.want(`events {}`, `"cursor":(\d+)`)
	check.Match(t, c.text(`agent_steer {"job":"w","action":"send","text":"y"}`, true), "^agent-blocked: ")
	c.want(`agent_steer {"job":"w","action":"approve"}`, "ok")
	c.want(`agent_wait {"jobs":["w"],"until":"completed"}`, `"state":"succeeded"`)
	c.want(`events {"after":`+cursor+`}`, `"kind":"succeeded"`)
	c.want(`agent_result {"job":"w","part":"diff"}`, `^\+edited$`)
	c.want(`agent_steer {"job":"w","action":"send","text":"again"}`, "ok")
	c.want(`agent_wait {"jobs":["w"]}`, `"state":"waiting-approval"`)
	c.want(`agent_steer {"job":"w","action":"deny"}`, "ok")
	c.want(`agent_wait {"jobs":["w"],"until":"completed"}`, `"state":"disconnected"`)

	// Neither a client with no pane, nor one that only has another agent's variable, gets leave to write.
	r.Env = append(r.Env, "MYTTY_SURFACE_ID="+pane)
	for _, client := range []toolClient{c, connectMCP(r)} {
		other := client.want(`agent_spawn {"provider":"worker","task":"work"}`, `"pane":"(.+?)".*\nThe worker is read-only`)
		check.Match(t, r.Wait(other, "--text", "access").Content.Text, "access look")
		check.Equal(t, r.Pane(other).TabID == r.Pane(pane).TabID, false)
	}

	c.want(`agent_steer {"job":"w","action":"park"}`, "ok")
	check.Match(t, r.Pane(pane).TabTitle, "^done_")
	c.want(`agent_steer {"job":"w","action":"close"}`, "ok")
	r.Fails(ctl.PaneNotFound, "read", pane)
	c.want(`agent_result {"job":"w"}`, `(?s)"part":"screen"}\naccess edit.*next: again`)
}

func TestMCPTakesWorkersFromTaskToMerged(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Home+"/.config/mytty/agents/once.toml", `program = "sh"
launch.task = ["-c", "test -f file", "{task}"]
access.workspace-write.args = []`)
	r.Write(r.Home+"/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
	check.Equal(t, r.Run("sh", "-c", rig.Need(t, "git")+" init -q && git commit -q --allow-empty -m Begin").Code, 0)
	c := connectMCP(r)
	for _, name := range []string{"a", "b"} {
		c.want(fmt.Sprintf(`agent_spawn {"provider":"once","setup":"echo %s >file","task":"work","label":%[1]q,"worktree":%[1]q,"access":"workspace-write"}`, name), `"pane"`)
		c.want(`agent_next {}`, `"label":"`+name+`".*"state":"succeeded".*"remaining":0`)
	}
	c.want(`agent_next {}`, `^{"timedOut":false,"remaining":0}`)
	c.want(`agent_result {"job":"a","part":"stat"}`, `"overlaps":\[{"job":".*","label":"b","files":\["file"\]}\]}\n file \| 1 \+`)
	check.Match(t, c.text(`agent_finish {"jobs":["a","b"],"how":"merge"}`, true), `(?s)^merge-conflict: job b.*Finished: a`)
	c.want(`agent_finish {"jobs":["b"],"how":"update"}`, `"conflicts":\["file"\]`)
	r.Write("../work-worktrees/b/file", "both\n")
	c.want(`agent_finish {"jobs":["b"],"how":"squash","message":"Keep both"}`, `"commit":"\w{40}"`)
	check.Equal(t, r.Run("sh", "-c", "cat file; git log -1 --format=%s; git branch | wc -l | xargs").Stdout, "both\nKeep both\n1\n")
}

func TestMCPEventsComeInPages(t *testing.T) {
	t.Parallel()
	c := connectMCP(rig.New(t))
	pane := c.Open("--", "cat")
	for i := range 300 {
		rig.Must(t, c.Client().SetStatus(t.Context(), pane, fmt.Sprint("note ", i)))
	}
	var all string
	pages := 0
	for cursor, more := "0", true; more; pages++ {
		page := c.text(`events {"all":true,"after":`+cursor+`}`, false)
		all, cursor, more = all+page, regexp.MustCompile(`\d+`).FindString(page), strings.Contains(page, `"moreAfterCursor":true`)
	}
	check.Equal(t, pages > 1, true)
	check.Equal(t, strings.Count(all, `"message":"note `), 300)
}

func TestMCPCancellingEndsAWait(t *testing.T) {
	t.Parallel()
	c := connectMCP(rig.New(t))
	c.want(`session_exec {"name":"cat","command":"cat","timeout_seconds":0}`, "timeout")
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := c.try(ctx, `session_send {"pane":"cat","text":"first","trigger":"second"}`)
		ended <- err
	}()
	c.Wait("cat", "--text", "first")
	cancel()
	check.Equal(t, errors.Is(<-ended, context.Canceled), true)
	// A wait that lived on would match, and take the output with it.
	c.want(`pane_read {"pane":"cat","wait_stable_seconds":0.3}`, "first")
	c.Ctl("send", "cat", "second", "--enter")
	c.want(`pane_read {"pane":"cat","wait_stable_seconds":0.3}`, "second")
	c.want(`session_read {"pane":"cat"}`, `"running":true}\nfirst\nsecond\z`)
}

func TestMCPExitsAtEOFInMidWait(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--name", "cat", "--", "cat")
	cmd := r.Command("mytty", "mcp")
	stdin, err := cmd.StdinPipe()
	rig.Must(t, err)
	ended := make(chan rig.Result)
	go func() { ended <- rig.Finish(cmd) }()
	_, err = fmt.Fprintln(stdin, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"session_send","arguments":{"pane":"cat","text":"sent","timeout_seconds":600}}}`)
	rig.Must(t, err)
	r.Wait(pane, "--text", "sent")
	rig.Must(t, stdin.Close())
	res := <-ended
	check.Equal(t, fmt.Sprint(res.Code, res.Stderr), "0")
	check.Equal(t, r.Pane(pane).ExitCode, nil)
}
