package teams

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

var (
	soakKills = flag.Int("kills", 12, "how often TestKillsAtRandomMoments kills the server")
	soakSeed  = flag.Uint64("seed", 1, "for its moments and sizes")
)

// counter prints 1, 2, 3… for ever, so many lines at a time, except while a file named hold is there.
const counter = `n=0; while :; do [ -e hold ] || { seq -f %%.0f $((n+1)) $((n+%[1]d)); n=$((n+%[1]d)); }; sleep %[2]s; done`

// A soak is work that goes on while servers die.
type soak struct {
	Lead
	client *ctl.Client
	ending atomic.Bool
	loads  sync.WaitGroup

	streamed                      map[string]*atomic.Int64 // lines, by pane
	exits, jobs, resizes, inDoubt atomic.Int64
	slowest                       time.Duration // that a stream caught up
}

func TestKillsAtRandomMoments(t *testing.T) {
	s := &soak{Lead: newLead(t)}
	s.client = s.Client()
	flood := s.Open("--", "sh", "-c", fmt.Sprintf(counter, 20_000, "0.03"))
	steady := s.Open("--", "sh", "-c", fmt.Sprintf(counter, 50, "0.005"))
	s.streamed = map[string]*atomic.Int64{flood: {}, steady: {}}
	pids, keeper := []int{s.Pane(flood).PID, s.Pane(steady).PID}, s.Status().KeeperPID

	following, stopFollowing := context.WithCancel(t.Context())
	var followers sync.WaitGroup
	defer followers.Wait()
	defer stopFollowing()
	for _, follow := range []func() error{
		func() error { return s.followOutput(following, flood) },
		func() error { return s.followOutput(following, steady) },
		func() error { return s.followEvents(following) },
	} {
		followers.Go(func() {
			if err := follow(); following.Err() == nil {
				t.Errorf("a follower ended: %v", err)
			}
		})
	}
	defer s.finishLoads()
	sizes := rand.New(rand.NewPCG(*soakSeed, 1))
	s.repeat(func(n int) error { return s.resize([]string{flood, steady}[n%2], sizes) })
	s.repeat(s.runProgram)
	for _, provider := range []string{"full", "status-only", "hooks-only"} {
		s.repeat(func(n int) error { return s.runJob(provider, fmt.Sprint(provider, "-", n)) })
	}

	moments := rand.New(rand.NewPCG(*soakSeed, 2))
	kills := 0
	for kills < *soakKills && !t.Failed() {
		time.Sleep(time.Duration(moments.Int64N(int64(250 * time.Millisecond))))
		kills += s.replaceAtRandom(moments, keeper)
		s.checkHistory(flood)
		s.checkHistory(steady)
	}
	s.finishLoads()

	check.Equal(t, []int{s.Pane(flood).PID, s.Pane(steady).PID, s.Status().Panes}, append(pids, 2))
	check.Eventually(t, func() error { // the two counters and the server
		return check.Same(len(strings.Fields(s.Run("pgrep", "-P", strconv.Itoa(keeper)).Stdout)), 3)
	})
	t.Logf("%d kills, under %d numbered lines, %d resizes, %d exits and %d jobs; %d requests were left in doubt; streams caught up within %v",
		kills, s.streamed[flood].Load()+s.streamed[steady].Load(), s.resizes.Load(), s.exits.Load(), s.jobs.Load(), s.inDoubt.Load(), s.slowest)
}

// replaceAtRandom returns how many servers it killed.
func (s *soak) replaceAtRandom(moments *rand.Rand, keeper int) (kills int) {
	switch moments.IntN(10) {
	case 0:
		check.Equal(s.T, s.Run("mytty", "server", "restart"), rig.Result{})
		return 0
	case 1: // and the next one too, as it takes over
		first := s.Status().PID
		rig.Must(s.T, syscall.Kill(first, syscall.SIGKILL))
		var next int
		check.Eventually(s.T, func() error {
			next, _ = strconv.Atoi(strings.TrimSpace(s.Run("pgrep", "-n", "-x", "-P", strconv.Itoa(keeper), "mytty").Stdout))
			return check.Same(next == 0 || next == first, false)
		})
		_ = syscall.Kill(next, syscall.SIGKILL)
		check.Eventually(s.T, func() error { return check.Same(check.Alive(next), false) })
		return 2
	default:
		s.KillServer()
		return 1
	}
}

func (s *soak) repeat(step func(n int) error) {
	s.loads.Go(func() {
		for n := 0; !s.ending.Load(); n++ {
			if err := step(n); err != nil {
				s.T.Error(err)
				return
			}
		}
	})
}

func (s *soak) finishLoads() {
	s.ending.Store(true)
	s.loads.Wait()
}

// isInDoubt reports the one failure that a kill may cause.
func (s *soak) isInDoubt(err error) bool {
	inDoubt := errors.Is(err, ctl.ServerNotRunning) && strings.Contains(err.Error(), "may have been carried out")
	if inDoubt {
		s.inDoubt.Add(1)
	}
	return inDoubt
}

// checkHistory also lets the pane's stream catch up, since on a slow machine it would fall off the end of the log.
func (s *soak) checkHistory(pane string) {
	lines := strings.Split(s.Read(pane, "--scrollback"), "\n")
	first, _ := strconv.Atoi(lines[0])
	for i, line := range lines[:len(lines)-1] { // the last may be unfinished
		if line != strconv.Itoa(first+i) {
			s.T.Fatalf("the history has %q", lines[max(i-2, 0):i+2])
		}
	}
	s.awaitStreamed(pane, int64(first+len(lines)-2))
}

// awaitStreamed holds the counters meanwhile, or a reader that is slower than they are would lag further each time.
func (s *soak) awaitStreamed(pane string, due int64) {
	began, from := time.Now(), s.streamed[pane].Load()
	if from >= due {
		return
	}
	hold := s.Write("hold", "")
	check.Eventually(s.T, func() error {
		if now := s.streamed[pane].Load(); now < due {
			return fmt.Errorf("the stream went from line %d to %d, and the history has %d", from, now, due)
		}
		return nil
	})
	rig.Must(s.T, os.Remove(hold))
	s.slowest = max(s.slowest, time.Since(began))
}

func (s *soak) followOutput(ctx context.Context, pane string) error {
	stream, err := s.client.Stream(ctx, ctl.StreamRequest{PaneID: pane, Offset: new(int64(0))})
	if err != nil {
		return err
	}
	defer stream.Close()
	var due []byte
	var line int64
	_, err = stream.Each(func(out ctl.Output) error {
		for len(due) < len(out.Data) {
			line++
			due = append(strconv.AppendInt(due, line, 10), "\r\n"...)
		}
		if !bytes.HasPrefix(due, out.Data) {
			return fmt.Errorf("at offset %d, after %d missed, %.200q is not %.200q", out.Offset, out.Missed, out.Data, due)
		}
		due = due[len(out.Data):]
		s.streamed[pane].Store(line)
		return nil
	})
	return err
}

func (s *soak) followEvents(ctx context.Context) error {
	for cursor := uint64(0); ; {
		events, err := s.client.Events(ctx, ctl.EventsRequest{AfterSequence: new(cursor), All: true})
		if err != nil {
			return err
		}
		for _, e := range events.Records {
			if cursor++; e.Sequence != cursor || events.Gap {
				return fmt.Errorf("event %d came where %d was due", e.Sequence, cursor)
			}
		}
	}
}

func (s *soak) resize(pane string, sizes *rand.Rand) error {
	cols, rows := 20+sizes.IntN(100), 5+sizes.IntN(40)
	if err := s.client.Resize(s.T.Context(), pane, cols, rows); s.isInDoubt(err) {
		return nil
	} else if err != nil {
		return err
	}
	s.resizes.Add(1)
	time.Sleep(time.Duration(sizes.Int64N(int64(100 * time.Millisecond)))) // for a kill to fall in
	panes, err := s.client.List(s.T.Context())
	hasSize := func(p ctl.Pane) bool { return p.PaneID == pane && p.Cols == cols && p.Rows == rows }
	if !slices.ContainsFunc(panes, hasSize) {
		return fmt.Errorf("%s is not %dx%d in %+v, %w", pane, cols, rows, panes, err)
	}
	return nil
}

func (s *soak) runProgram(n int) error {
	ctx, name, code := s.T.Context(), fmt.Sprint("exit-", n), n%100
	_, err := s.client.NewTab(ctx, ctl.Start{Name: name, Argv: []string{"sh", "-c", fmt.Sprintf("sleep 0.0%d; echo %s; exit %d", n%10, name, code)}})
	mayBeMissing := s.isInDoubt(err)
	if err != nil && !mayBeMissing {
		return err
	}
	end, err := s.client.Wait(ctx, ctl.WaitRequest{PaneID: name, Until: "exit", TimeoutSeconds: new(60.0)})
	if mayBeMissing && errors.Is(err, ctl.PaneNotFound) {
		return nil
	}
	if err != nil || end.ExitCode == nil || *end.ExitCode != code || end.Content.Text != name {
		return fmt.Errorf("%s ended with %+v, %w", name, end, err)
	}
	s.exits.Add(1)
	return s.closePane(name)
}

func (s *soak) closePane(pane string) error {
	err := s.client.ClosePane(s.T.Context(), pane)
	for s.isInDoubt(err) {
		if err = s.client.ClosePane(s.T.Context(), pane); errors.Is(err, ctl.PaneNotFound) {
			return nil
		}
	}
	return err
}

func (s *soak) runJob(provider, label string) error {
	ctx, id := s.T.Context(), ctl.ID(label)
	began, err := s.client.Events(ctx, ctl.EventsRequest{TimeoutSeconds: new(0.0)})
	if err != nil {
		return err
	}
	_, err = s.client.SpawnAgent(ctx, ctl.SpawnRequest{Provider: provider, Label: label, Task: "ask " + label})
	mayBeMissing := s.isInDoubt(err)
	if err != nil && !mayBeMissing {
		return err
	}
	job, err := s.approveUntilDone(id)
	if mayBeMissing && errors.Is(err, ctl.JobNotFound) {
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	result, resultErr := s.client.AgentResult(ctx, id)
	events, eventsErr := s.client.Events(ctx, ctl.EventsRequest{AfterSequence: &began.LatestSequence})
	var kinds []string
	var own []ctl.Event
	for _, e := range events.Records {
		if e.JobID == string(job.JobID) && e.Kind != "idle" {
			kinds = append(kinds, e.Kind)
			own = append(own, e)
		}
	}
	hasAnswer := provider == "status-only" || result.Result != nil && result.Result.Text == "allowed "+label
	err = errors.Join(resultErr, eventsErr, check.Same(kinds, []string{"started", "approval-requested", "running", "succeeded"}), check.Same(hasAnswer, true))
	if err != nil {
		return fmt.Errorf("%s, which shows\n%s\n%w\nof %+v", label, result.Content.Text, err, own)
	}
	s.jobs.Add(1)
	return s.closePane(string(job.PaneID))
}

// approveUntilDone does as a lead would: after an approval that is in doubt, it looks again.
func (s *soak) approveUntilDone(id ctl.ID) (ctl.Job, error) {
	for ctx := s.T.Context(); ; {
		now, err := s.client.WaitAgent(ctx, ctl.WaitAgentRequest{JobID: id, Until: "settled", TimeoutSeconds: new(60.0)})
		if err != nil || now.Job.State == ctl.Succeeded {
			return now.Job, err
		}
		if now.TimedOut || now.Job.State != ctl.WaitingApproval {
			return now.Job, fmt.Errorf("it is %s: %s", now.Job.State, Text(now.Job.Message))
		}
		if err := s.client.ActOnAgent(ctx, id, ctl.Approve); err != nil && !s.isInDoubt(err) {
			return now.Job, err
		}
	}
}
