package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A wire is a connection used as a script with netcat would.
type wire struct {
	*net.UnixConn
	t       testing.TB
	replies *bufio.Reader
}

func dialWire(r *rig.Rig) *wire {
	r.T.Helper()
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: r.Socket})
	rig.Must(r.T, err)
	r.T.Cleanup(func() { conn.Close() })
	rig.Must(r.T, conn.SetDeadline(time.Now().Add(time.Minute)))
	return &wire{conn, r.T, bufio.NewReader(conn)}
}

func (w *wire) write(text string) {
	w.t.Helper()
	_, err := io.WriteString(w, text)
	rig.Must(w.t, err)
}

func (w *wire) reply() string {
	w.t.Helper()
	line, err := w.replies.ReadString('\n')
	rig.Must(w.t, err)
	return strings.TrimSuffix(line, "\n")
}

func (w *wire) ask(request string) string {
	w.t.Helper()
	w.write(request + "\n")
	return w.reply()
}

// shaped checks a reply, with UUID, NUMBER and TIME standing for what varies.
func shaped(t testing.TB, reply, shape string) {
	t.Helper()
	check.Match(t, reply, "^"+strings.NewReplacer(
		"UUID", `[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}`, "NUMBER", `\d+`, "TIME", `\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`,
	).Replace(regexp.QuoteMeta(shape))+"$")
}

func TestMyttyRequestsWorkAsTheyAre(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Env = append(r.Env, "FROM=server")
	runMytty(r, "server", "start")
	w := dialWire(r)
	var opened ctl.NewPane
	reply := w.ask(`{"type":"newTab","workingDirectory":"` + r.Dir + `","command":"echo $FROM; read a; echo got $a; cat"}`)
	shaped(t, reply, `{"type":"pane","paneID":"UUID","pid":NUMBER}`)
	rig.Must(t, json.Unmarshal([]byte(reply), &opened))
	ask := func(request, shape string) {
		t.Helper()
		shaped(t, w.ask(strings.ReplaceAll(request, "PANE", strings.ToLower(opened.PaneID))), shape)
	}
	const ok = `{"type":"ok"}`
	r.Wait(opened.PaneID, "--text", "server")
	ask(`{"type":"send","paneID":"PANE","text":"<a&","pressEnter":false}`, ok)
	ask(`{"type":"sendKey","paneID":"PANE","key":"b","modifiers":["shift"]}`, ok)
	ask(`{"type":"send","paneID":"PANE","text":"","pressEnter":true}`, ok)
	r.Wait(opened.PaneID, "--text", "got")
	const content = `"content":{"paneID":"UUID","text":"server\n<a&B\ngot <a&B","cursorRow":3,"cursorColumn":0}}`
	ask(`{"type":"read","paneID":"PANE"}`, `{"type":"content",`+content)
	ask(`{"type":"wait","paneID":"PANE","until":"idle","timeoutSeconds":0.01}`, `{"type":"waitResult","state":null,"timedOut":true,`+content)
	ask(`{"type":"setPaneStatus","paneID":"PANE","status":"busy"}`, ok)
	ask(`{"type":"rename","paneID":"PANE","name":"one"}`, ok)
	check.Match(t, w.ask(`{"type":"list"}`), `"statusNote":"busy"`)
	ask(`{"type":"setPaneStatus","paneID":"PANE","status":null}`, ok)
	shaped(t, regexp.MustCompile(`"command":"\w+"`).ReplaceAllString(w.ask(`{"type":"list"}`), `"command":""`),
		`{"type":"list","panes":[{"paneID":"UUID","windowID":"UUID","tabID":"UUID","tabTitle":"one","title":"one","command":"",`+
			`"workingDirectory":"`+r.Dir+`","isActive":true,"pid":NUMBER,"cols":200,"rows":50,"name":"one"}]}`)
	ask(`{"type":"split","paneID":"PANE","direction":"down","workingDirectory":null,"command":null}`, `{"type":"pane","paneID":"UUID","pid":NUMBER}`)
	ask(`{"type":"focus","paneID":"PANE"}`, ok)
	ask(`{"type":"parkPane","paneID":"PANE"}`, ok)
	ask(`{"type":"events"}`, `{"type":"events","records":[],"latestSequence":4,"timedOut":false}`)
	ask(`{"type":"events","afterSequence":4,"timeoutSeconds":0}`, `{"type":"events","records":[],"latestSequence":4,"timedOut":true}`)
	ask(`{"type":"closePane","paneID":"PANE"}`, ok)
	ask(`{"type":"events","afterSequence":4,"all":true}`, `{"type":"events","records":[{"sequence":5,"paneID":"UUID","provider":"","runID":null,`+
		`"kind":"pane-closed","occurredAt":"TIME","synthesized":false}],"latestSequence":5,"timedOut":false}`)
}

func TestHalfClosedClientGetsItsReplies(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "cat")
	w := dialWire(r)
	// The last request has no newline.
	w.write(`{"type":"serverStatus"}` + "\r\n\n" + `{"type":"wait","paneID":"` + pane + `","text":"later"}` + "\n" + `{"type":"list"}`)
	rig.Must(t, w.CloseWrite())
	check.Match(t, w.reply(), `^{"type":"serverStatus"`)
	r.Ctl("send", pane, "later")
	check.Match(t, w.reply(), `^{"type":"waitResult".*"timedOut":false`)
	check.Match(t, w.reply(), `^{"type":"list"`)
	_, err := w.replies.ReadByte()
	check.Equal(t, err, io.EOF)
}

func TestGarbageFailsAndDisturbsNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	dialWire(r).write(`{"type":"send","paneID":"`) // and never finishes
	w := dialWire(r)
	for _, request := range []string{
		"hello", "\x00\xff\xfe", "{", "{}", "[]", "null", "7", `"list"`, `{"type":7}`, `{"type":"dance"}`, `{"type":"list"}{"type":"list"}`,
		`{"type":"send","text":"x"}`, `{"type":"send","paneID":"` + p.ID + `","text":7}`, `{"type":"wait","paneID":"` + p.ID + `"}`,
		`{"type":"split","paneID":"` + p.ID + `","direction":"sideways"}`, `{"type":"events","afterSequence":-1}`,
		`{"type":"events","timeoutSeconds":-1}`, `{"type":"resize","paneID":"` + p.ID + `"}`, `{"type":"newTab","cols":-1,"rows":5}`,
		`{"type":"newTab","env":["NOVALUE"]}`, strings.Repeat("[", 100_000),
	} {
		check.Match(t, w.ask(request), `^{"type":"failure","code":"invalid-request","message":".+"}$`)
	}
	check.Match(t, w.ask(`{"type":"newTab","argv":[""]}`), `"code":"new-tab-failed"`)
	check.Match(t, w.ask(`{"type":"newTab","argv":["cat","\u0000"]}`), `"code":"new-tab-failed"`)

	_, _ = io.WriteString(w, strings.Repeat("x", 33<<20)) // the server hangs up part way
	check.Match(t, w.reply(), `"code":"limit-exceeded"`)
	check.Equal(t, len(listPanes(r)), 1)
	p.ExpectNothing()
}
