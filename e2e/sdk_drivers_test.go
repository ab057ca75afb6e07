//go:build sdks

package e2e

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A driver is one of the clients. Each step is a word and its arguments, and gives text or a failure.
type driver struct {
	*rig.Rig
	step func(args ...string) (string, error)
}

func (d driver) do(args ...string) string {
	d.T.Helper()
	text, err := d.step(args...)
	rig.Must(d.T, err)
	return text
}

func (d driver) fails(code ctl.Code, args ...string) string {
	d.T.Helper()
	_, err := d.step(args...)
	if !errors.Is(err, code) {
		d.T.Fatalf("%q gave %v, not %s", args, err, code)
	}
	return err.Error()
}

var clientNames = []string{"go", "python", "asyncio", "node"}

func inEachClient(t *testing.T, scenario func(t *testing.T, d driver)) {
	t.Parallel()
	for _, name := range clientNames {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(t, newDriver(rig.New(t), name, ""))
		})
	}
}

func newDriver(r *rig.Rig, name, host string) driver {
	if name == "go" {
		g := &goClient{Client: r.Client(), r: r}
		if host != "" {
			g.Client = &ctl.Client{Host: host, SSHArgs: []string{"-F", r.Dir + "/ssh_config"}}
		} else if !rig.Exists(r.Socket) {
			g.startsServer = func() { runMytty(r, "server", "start") } // the library would look for mytty beside the test
		}
		return driver{Rig: r, step: g.step}
	}
	argv := []string{rig.Need(r.T, "python3"), "-W", "error", "driver.py", name, host}
	if name == "node" {
		argv = []string{rig.Need(r.T, "node"), "driver.mjs", host}
		installJS(r)
	} else {
		installPython(r)
	}
	rig.Must(r.T, os.CopyFS(r.Dir, os.DirFS("sdks")))
	cmd := r.Command(argv[0], argv[1:]...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	rig.Must(r.T, cmd.Start())
	r.T.Cleanup(func() {
		stdin.Close()
		if err := cmd.Wait(); err != nil || complaints.Len() > 0 {
			r.T.Errorf("the driver ended with %v:\n%s", err, &complaints)
		}
	})
	replies := json.NewDecoder(bufio.NewReader(stdout))
	return driver{Rig: r, step: func(args ...string) (string, error) {
		var reply struct{ Code, Text string }
		if err := cmp.Or(json.NewEncoder(stdin).Encode(args), replies.Decode(&reply)); err != nil || reply.Code == "" {
			return reply.Text, err
		}
		return "", ctl.Code(reply.Code).Errorf("%s", reply.Text)
	}}
}

func packagePath(ending string) string {
	return filepath.Join(os.Getenv("MYTTY_TEST_PACKAGES"), "mytty-"+ctl.Version+ending)
}

func succeeds(r *rig.Rig, program string, args ...string) string {
	r.T.Helper()
	res := r.Run(rig.Need(r.T, program), args...)
	if res.Code != 0 {
		r.T.Fatalf("%s %q exited %d:\n%s%s", program, args, res.Code, res.Stdout, res.Stderr)
	}
	return res.Stdout
}

// installPython and installJS only unpack the archives, which is quick. TestSDKInstalls uses the package managers.
func installPython(r *rig.Rig) {
	succeeds(r, "python3", "-m", "zipfile", "--extract", packagePath("-py3-none-any.whl"), "site")
	r.Env = append(r.Env, "PYTHONPATH="+r.Dir+"/site")
}

func installJS(r *rig.Rig) {
	r.Write("package.json", `{"type":"module"}`)
	rig.Must(r.T, os.MkdirAll(r.Dir+"/node_modules/mytty", 0o700))
	succeeds(r, "tar", "-xzf", packagePath(".tgz"), "--strip-components=1", "-C", "node_modules/mytty")
	rig.Must(r.T, os.Symlink(os.Getenv("MYTTY_TEST_NODE_TOOLS")+"/vitest", r.Dir+"/node_modules/vitest"))
}

// goClient is the reference that the others are held to.
type goClient struct {
	*ctl.Client
	r            *rig.Rig
	startsServer func()
	stream       *ctl.Stream
	pty          *ctl.PTY
	job          ctl.ID
	cursor       uint64
	unread       []ctl.Event
}

func (g *goClient) step(args ...string) (string, error) {
	op, a, b, c := args[0], append(args, "")[1], append(args, "", "")[2], append(args, "", "", "")[3]
	if g.startsServer != nil && strings.Contains("open pty.create session.exec worker.spawn", op) {
		g.startsServer()
	}
	ctx := context.Background()
	switch family, _, _ := strings.Cut(op, "."); family {
	case "pty", "commands":
		return g.ptyStep(ctx, op, a, b)
	case "worker", "workers":
		return g.workerStep(ctx, op, a)
	case "stream", "events":
		return g.followStep(ctx, op, a)
	}
	return g.paneStep(ctx, op, a, b, c)
}

func (g *goClient) paneStep(ctx context.Context, op, pane, b, c string) (string, error) {
	seconds, _ := strconv.ParseFloat(cmp.Or(c, "30"), 64)
	var turn ctl.SessionResult
	switch op {
	case "open":
		start := ctl.Start{Name: pane, Cols: 40, Rows: 10, Env: []string{"GIVEN=値"}}
		if b != "" {
			start.Argv = []string{"sh", "-c", b}
		}
		_, err := g.NewTab(ctx, start)
		return "", err
	case "run":
		var result ctl.RunResult
		err := g.Call(ctx, ctl.RunRequest{PaneID: pane, Command: b}, &result)
		return fmt.Sprint(*cmp.Or(result.ExitCode, new(-1)), " ", result.Output), err
	case "send":
		return "", g.Send(ctx, ctl.SendRequest{PaneID: pane, Text: b, PressEnter: true})
	case "press":
		return "", g.Call(ctx, ctl.SendKeyRequest{PaneID: pane, Keys: strings.Fields(b)}, &ctl.OK{})
	case "click":
		return "", g.Call(ctx, ctl.MouseRequest{PaneID: pane, Action: "click", Text: b}, &ctl.OK{})
	case "expect":
		_, err := g.Expect(ctx, ctl.ExpectRequest{PaneID: pane, Text: b, TimeoutSeconds: &seconds})
		return "", err
	case "wait":
		result, err := g.Wait(ctx, ctl.WaitRequest{PaneID: pane, Text: b, TimeoutSeconds: &seconds})
		return cmp.Or(result.Match, &ctl.Match{Text: "timed out"}).Text, err
	case "read":
		content, err := g.Read(ctx, ctl.ReadRequest{PaneID: pane})
		return content.Text, err
	case "screenshot":
		image, err := g.Screenshot(ctx, pane, filepath.Ext(b)[1:])
		g.r.Write(b, string(image))
		return "", err
	case "record":
		g.record(ctx, pane, b, c)
		return "", nil
	case "close":
		return "", g.ClosePane(ctx, pane)
	case "session.exec":
		err := g.Call(ctx, ctl.SessionExecRequest{Name: pane, Command: b, PTY: true, SessionWait: ctl.SessionWait{Trigger: c}}, &turn)
		return turn.Trigger.Reason, err
	}
	err := g.Call(ctx, ctl.SessionSendRequest{PaneID: pane, Text: b, SessionWait: ctl.SessionWait{Trigger: c}}, &turn)
	return turn.Output, err
}

func (g *goClient) record(ctx context.Context, pane, path, text string) {
	stream, err := g.Stream(ctx, ctl.StreamRequest{PaneID: pane})
	rig.Must(g.r.T, err)
	defer stream.Close()
	rig.Must(g.r.T, g.Send(ctx, ctl.SendRequest{PaneID: pane, Text: text, PressEnter: true}))
	var cast, seen strings.Builder
	err = stream.Record(&cast, func(out ctl.Output) error {
		if seen.Write(out.Data); strings.Contains(seen.String(), text) {
			return io.EOF
		}
		return nil
	})
	check.Equal(g.r.T, err, io.EOF)
	file := ctl.Image{Data: []byte(cast.String())}
	if strings.HasSuffix(path, ".gif") {
		rig.Must(g.r.T, g.Call(ctx, ctl.AnimateRequest{Cast: cast.String()}, &file))
	}
	g.r.Write(path, string(file.Data))
}

func (g *goClient) ptyStep(ctx context.Context, op, a, b string) (_ string, err error) {
	pid, _ := strconv.Atoi(a)
	switch op {
	case "pty.create":
		lifetime, _ := time.ParseDuration(a + "s")
		g.pty, err = g.CreatePTY(ctx, ctl.PTYOptions{Directory: "/", Env: []string{"ABC=123"}, Lifetime: lifetime})
		return fmt.Sprint(cmp.Or(g.pty, &ctl.PTY{}).PID), err
	case "pty.connect":
		g.pty, err = g.ConnectPTY(ctx, pid)
		return "", err
	case "pty.send":
		return "", g.pty.Send(ctx, []byte(b))
	case "pty.resize":
		return "", g.pty.Resize(ctx, 150, 40)
	case "pty.wait":
		var output []byte
		code, err := g.pty.Wait(ctx, func(out ctl.Output) { output = append(output, out.Data...) })
		return fmt.Sprintf("%d %s", code, output), err
	case "pty.kill":
		killed, err := g.KillPTY(ctx, pid)
		return fmt.Sprint(killed), err
	}
	panes, err := g.List(ctx)
	var pids []string
	for _, p := range panes {
		if p.Activity != "exited" {
			pids = append(pids, fmt.Sprint(p.PID))
		}
	}
	return strings.Join(pids, " "), err
}

func (g *goClient) workerStep(ctx context.Context, op, a string) (string, error) {
	var reply ctl.AgentResult
	switch op {
	case "worker.spawn":
		err := g.Call(ctx, ctl.SpawnRequest{Provider: "stand-in", Task: a}, &reply)
		g.job = reply.Job.JobID
		return "", err
	case "worker.wait":
		err := g.Call(ctx, ctl.WaitAgentRequest{JobID: g.job, Until: a}, &reply)
		return fmt.Sprint(reply.Job.State, " ", *cmp.Or(reply.Job.Message, new("")), " ", reply.Job.StartedAt.Year() > 2000), err
	case "worker.approve":
		return "", g.Call(ctx, ctl.AgentActionRequest{Action: ctl.Approve, JobID: g.job}, &ctl.OK{})
	case "worker.result":
		err := g.Call(ctx, ctl.AgentResultRequest{JobID: g.job}, &reply)
		return reply.Content.Text, err
	}
	var states []string
	for {
		var next ctl.AgentNext
		if err := g.Call(ctx, ctl.NextAgentRequest{}, &next); err != nil || next.Job == nil {
			return strings.Join(states, " "), err
		}
		states = append(states, string(next.Job.State))
	}
}

func (g *goClient) followStep(ctx context.Context, op, a string) (_ string, err error) {
	switch op {
	case "stream":
		g.stream, err = g.Stream(g.r.T.Context(), ctl.StreamRequest{PaneID: a, Offset: new(int64(0))})
		return "", err
	case "stream.rest":
		var got, missed int64
		code, err := g.stream.Each(func(out ctl.Output) error {
			got, missed = got+int64(len(out.Data)), missed+out.Missed
			return nil
		})
		return fmt.Sprint(got, missed, code), err
	case "events":
		now, err := g.Events(ctx, ctl.EventsRequest{})
		g.unread = nil
		g.cursor, _ = strconv.ParseUint(cmp.Or(a, fmt.Sprint(now.LatestSequence)), 10, 64)
		return "", err
	}
	for len(g.unread) == 0 {
		reply, err := g.Events(ctx, ctl.EventsRequest{AfterSequence: &g.cursor, All: true})
		g.cursor, g.unread = reply.LatestSequence, reply.Records
		if err != nil || reply.Gap {
			return "gap", err
		}
	}
	first := g.unread[0]
	g.unread = g.unread[1:]
	return first.Kind, nil
}
