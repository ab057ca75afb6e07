package team

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/events"
	"github.com/mytty-go/mytty/mux/internal/failure"
	"github.com/mytty-go/mytty/mux/internal/guard"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

const (
	keysAndResume = `program = "fake"
launch.resume = ["--resume={session}", "{task}"]
input = { approve = ["1"], deny = ["escape"], interrupt = ["ctrl+g"], clear = ["ctrl+u"], dialog_delay_ms = 300 }
`
	hookEvents = `[hooks]
launch_args = ["--hooks"]
fields = { session = "session", answer = "answer", tool = "tool" }
events = [{ name = "prompt", moment = "prompt" }, { name = "ask", moment = "approval" }, { name = "stop", moment = "done" }]
`
)

var repeatsPrompts = strings.Replace(hookEvents, "fields = {", `fields = { prompt = "prompt", turn = "turn", tasks = "tasks",`, 1) + `passive_tasks = ["shell"]` + "\n"

// providers differ in how their agents report.
var providers = map[string]string{
	"full":   keysAndResume + `detect.status_app = "full"` + "\n" + hookEvents,
	"hooks":  keysAndResume + hookEvents,
	"silent": keysAndResume,
	"slow":   strings.Replace(keysAndResume, "input = {", "input = { repeat_return = true,", 1) + hookEvents,
	// These two repeat each prompt in a hook: one as it takes it, and the other as it queues it.
	"steered": keysAndResume + `detect.status_app = "steered"` + "\n" + repeatsPrompts + "dialog_waits = true",
	"queuing": keysAndResume + `detect = { status_app = "queuing", resting_status = "still running$" }` + "\n" + repeatsPrompts + "queues_prompts = true\nown_prompts = '^<woken>'",
}

// fakeTerminal records what is written to it. The test hangs if it is called under the team's lock.
type fakeTerminal struct {
	team *Team

	mu       sync.Mutex
	writes   []string
	stalled  bool
	noPastes bool
}

func (f *fakeTerminal) checkUnlocked() {
	// Another goroutine may have the lock for a moment. If ours has it, it never comes free.
	free := make(chan struct{})
	go f.team.locked(func() { close(free) })
	<-free
}

func (f *fakeTerminal) write(text string) error {
	f.checkUnlocked()
	f.mu.Lock()
	stalled := f.stalled
	if !stalled {
		f.writes = append(f.writes, text)
	}
	f.mu.Unlock()
	if stalled {
		time.Sleep(3 * time.Second)
		return &pane.DeliveryError{Total: len(text), Reason: pane.ErrStalled}
	}
	return nil
}

func (f *fakeTerminal) Paste(texts []string, enter bool) error {
	text := strings.Join(texts, "")
	if enter {
		text += "⏎"
	}
	return f.write(text)
}

func (f *fakeTerminal) Press(keys []string) error {
	return f.write("<" + strings.Join(keys, " ") + ">")
}

func (f *fakeTerminal) Explain(err error) error {
	if errors.Is(err, pane.ErrEnded) {
		return failure.PaneExited(nil)
	}
	return failure.WithCode(ctl.InputNotDelivered, err)
}

func (f *fakeTerminal) TakesPastes() bool {
	f.checkUnlocked()
	return !f.noPastes
}

func (f *fakeTerminal) Content() ctl.Content {
	f.checkUnlocked()
	return ctl.Content{Text: "its screen"}
}

func (f *fakeTerminal) Lines() []string {
	f.checkUnlocked()
	return []string{"last", "", "words"}
}

func (*fakeTerminal) Redrawn(_ context.Context, write func() error) error { return write() }

func (*fakeTerminal) Shows(*regexp.Regexp) bool                   { return true }
func (*fakeTerminal) Ready() error                                { return nil }
func (*fakeTerminal) AwaitText(context.Context, *regexp.Regexp)   {}
func (*fakeTerminal) AwaitOutputAfter(context.Context, time.Time) {}
func (*fakeTerminal) Shell() string                               { return "" }
func (*fakeTerminal) Foreground() []pane.Process                  { return nil }

// A stage is a team with one worker, whose part the test plays. Its clock is synctest's.
type stage struct {
	t        *testing.T
	team     *Team
	provider string
	term     *fakeTerminal
	seat     *Seat
	job      ctl.ID
}

type failOnLog struct{ t *testing.T }

func (f failOnLog) Write(line []byte) (int, error) {
	f.t.Errorf("%s", line)
	return len(line), nil
}

func newTeam(t *testing.T) *Team {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "agents"), 0o700))
	for name, text := range providers {
		must(t, os.WriteFile(filepath.Join(dir, "agents", name+".toml"), []byte(text), 0o600))
	}
	log := slog.New(slog.NewTextHandler(failOnLog{t}, nil))
	return New(Options{ConfigDir: dir, DataDir: dir, Events: &events.Log{}, Guard: guard.Guard{Log: log}, Changed: func() {}})
}

// launching runs a test on a worker that has just been started.
func launching(t *testing.T, provider string, test func(*stage)) {
	synctest.Test(t, func(t *testing.T) {
		s := &stage{t: t, team: newTeam(t), provider: provider}
		worker, err := s.team.PrepareSpawn(ctl.SpawnRequest{Provider: provider, Task: "work"}, Caller{})
		must(t, err)
		s.open(worker)
		test(s)
	})
}

// finished runs a test on a worker that has answered its task.
func finished(t *testing.T, provider string, test func(*stage)) {
	launching(t, provider, func(s *stage) {
		s.begins()
		s.ends("first")
		test(s)
	})
}

func (s *stage) open(worker *Worker) {
	s.term = &fakeTerminal{team: s.team}
	s.seat = s.team.NewSeat(worker.PaneID, s.term)
	s.seat.Open(worker)
	s.job = worker.Job.JobID
}

func (s *stage) status(state, kind, message string) {
	if strings.Contains(providers[s.provider], "status_app") {
		s.seat.ReportStatus(vt.Status{State: state, Kind: kind, Message: message}, pane.Position{})
	}
}

func (s *stage) hook(event, fields string) {
	hook, ok := s.team.ParseHook(s.provider, fmt.Sprintf(`{"hook_event_name":%q,"session":"s-1"%s}`, event, fields))
	if !ok {
		s.t.Fatalf("the hook %s is unknown", event)
	}
	s.seat.ReportHook(hook)
}

func (s *stage) begins() {
	s.hook("prompt", "")
	s.status("working", "", "")
}

func (s *stage) asks(tool string) {
	s.hook("ask", fmt.Sprintf(`,"tool":%q`, tool))
	s.status("blocked", "permission", tool)
}

func (s *stage) ends(answer string) {
	s.hook("stop", fmt.Sprintf(`,"answer":%q`, answer))
	s.status("done", "", "")
}

// A call is a request under way.
type call struct {
	t     *testing.T
	began time.Time
	done  chan struct{}
	err   error
	took  time.Duration
}

// start returns once the request has ended or is waiting.
func (s *stage) start(request func(context.Context) error) *call {
	c := &call{t: s.t, began: time.Now(), done: make(chan struct{})}
	go func() {
		defer close(c.done)
		c.err = request(s.t.Context())
		c.took = time.Since(c.began)
	}()
	synctest.Wait()
	return c
}

func (s *stage) send(r ctl.SendAgentRequest) *call {
	r.JobID = s.job
	return s.start(func(ctx context.Context) error { return s.team.Send(ctx, r) })
}

func (s *stage) submit(text string) *call {
	return s.send(ctl.SendAgentRequest{Text: text, PressEnter: true})
}

func (s *stage) act(action ctl.AgentAction) *call {
	return s.start(func(ctx context.Context) error { return s.team.Answer(ctx, s.job, action) })
}

var errTimedOut = errors.New("the wait timed out")

func (s *stage) wait(until string, limit time.Duration) *call {
	return s.start(func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		result, err := s.team.Wait(ctx, ctl.WaitAgentRequest{JobIDs: []ctl.ID{s.job}, Until: until})
		if result.TimedOut {
			return errTimedOut
		}
		return err
	})
}

// gives waits for the call, and checks how and when it ended.
func (c *call) gives(want error, after time.Duration) {
	c.t.Helper()
	<-c.done
	if !errors.Is(c.err, want) || c.took != after {
		c.t.Fatalf("got %v after %v, want %v after %v", c.err, c.took, want, after)
	}
}

// pass lets time go by, and all that it sets off happen.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// wrote checks the writes since its last call.
func (s *stage) wrote(want string) {
	s.t.Helper()
	synctest.Wait()
	s.term.mu.Lock()
	defer s.term.mu.Unlock()
	if got := strings.Join(s.term.writes, " | "); got != want {
		s.t.Fatalf("the terminal got %q, want %q", got, want)
	}
	s.term.writes = nil
}

// jobIs checks the job's state, and that its message or answer holds text.
func (s *stage) jobIs(state ctl.State, text string) {
	s.t.Helper()
	synctest.Wait()
	for _, job := range s.team.Save() {
		if job.ID == string(s.job) && (job.State != state || !strings.Contains(job.Message+job.Answer, text)) {
			s.t.Fatalf("the job is %s with %q and %q, want %s with %q", job.State, job.Message, job.Answer, state, text)
		} else if job.ID == string(s.job) {
			return
		}
	}
	s.t.Fatal("the job is gone")
}

func (s *stage) logged(want string) {
	s.t.Helper()
	var kinds []string
	for _, e := range s.team.opts.Events.After(0, true).Records {
		kinds = append(kinds, e.Kind)
	}
	if got := strings.Join(kinds, " "); got != want {
		s.t.Fatalf("the events are %q, want %q", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
