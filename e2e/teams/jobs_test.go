package teams

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestEveryOutcomeOfARun(t *testing.T) {
	forReporters(t, func(t *testing.T, l Lead, provider string) {
		job, pane := l.ready(provider)
		runs := map[ctl.ID]bool{l.Result(job).Job.RunID: true}
		for _, step := range []struct {
			prompt  string
			first   ctl.State
			action  string
			outcome ctl.State
		}{
			{"ask rm", ctl.WaitingApproval, "approve", ctl.Succeeded},
			{"ask rm", ctl.WaitingApproval, "deny", ctl.Disconnected},
			{"ask rm", ctl.WaitingApproval, "interrupt", ctl.Disconnected},
			{"question which", ctl.WaitingInput, "deny", ctl.Disconnected},
			{"hold", "", "interrupt", ctl.Disconnected},
			{"fail no credit", "", "", ctl.Failed},
		} {
			l.Send(job, step.prompt)
			if step.first != "" {
				l.Await(job, "attention", step.first)
				equal(t, "completed while waiting", l.waitBriefly(job, "--until", "completed").TimedOut, true)
				equal(t, "the pane's state", *l.Wait(pane, "--until", "attention").State, step.first)
			}
			if step.action != "" {
				l.Ctl("agent", step.action, job)
			}
			end := l.Await(job, "completed", step.outcome)
			equal(t, "has a message", end.Message != nil, step.outcome != ctl.Succeeded)
			runs[end.RunID] = true
		}
		equal(t, "distinct runs", len(runs), 7)
		equal(t, "events", l.Kinds(pane), "started succeeded started approval-requested running succeeded "+
			"started approval-requested disconnected started approval-requested disconnected "+
			"started input-requested disconnected started disconnected started failed")
		l.Fails(ctl.InvalidRequest, "agent", "approve", job)
		l.Fails(ctl.InvalidRequest, "agent", "deny", job)
		l.Ctl("agent", "interrupt", job)
		equal(t, "state after a needless interrupt", l.Result(job).Job.State, ctl.Failed)
	})
}

func TestSendKeyAnswersARequestOnce(t *testing.T) {
	forReporters(t, func(t *testing.T, l Lead, provider string) {
		job := l.Spawn(provider, "question which")
		pane := string(l.Await(job, "attention", ctl.WaitingInput).PaneID)
		l.Fails(ctl.InvalidRequest, "agent", "approve", job)
		l.Fails(ctl.AgentBlocked, "agent", "send", job, "the first", "--enter")
		l.Ctl("send-key", pane, "1")
		l.Await(job, "settled", ctl.Succeeded)

		// A key that the dialog ignores leaves the request standing.
		l.Send(job, "ask rm")
		l.Await(job, "attention", ctl.WaitingApproval)
		l.Ctl("send-key", pane, "z")
		l.Await(job, "attention", ctl.WaitingApproval)
	})
}

func TestFiftyWorkersAtOnce(t *testing.T) {
	l := newLead(t)
	l.Ctl("close-pane", l.Open("--", "true"))
	client, ctx := l.Client(), t.Context()
	jobs := make([]ctl.Job, 50)
	var all sync.WaitGroup
	for i := range jobs {
		all.Go(func() {
			var err error
			provider := []string{"full", "status-only", "hooks-only"}[i%3]
			if jobs[i], err = client.SpawnAgent(ctx, ctl.SpawnRequest{Provider: provider, Task: fmt.Sprint("ask step-", i)}); err != nil {
				t.Error(err)
			}
		})
	}
	// One cursor follows them all, as a lead's loop does.
	kinds, runs := map[string][]string{}, map[string]string{}
	for cursor, finished := uint64(0), 0; finished < len(jobs); {
		events, err := client.Events(ctx, ctl.EventsRequest{AfterSequence: &cursor, TimeoutSeconds: new(60.0)})
		if err != nil || events.TimedOut || events.Gap {
			t.Fatalf("after %d finished: %+v, %v", finished, events, err)
		}
		for _, e := range events.Records {
			if e.Kind == "idle" {
				continue
			}
			kinds[e.JobID+e.PaneID] = append(kinds[e.JobID+e.PaneID], e.Kind)
			if other, seen := runs[Text(e.RunID)]; seen && other != e.JobID {
				t.Errorf("jobs %s and %s share a run", other, e.JobID)
			}
			if runs[Text(e.RunID)] = e.JobID; e.Kind == "approval-requested" {
				if err := client.ActOnAgent(ctx, ctl.ID(e.JobID), ctl.Approve); err != nil {
					t.Fatalf("approving %s after %v: %v", e.Provider, kinds[e.JobID+e.PaneID], err)
				}
			} else if ctl.State(e.Kind).Completed() {
				finished++
			}
		}
		cursor = events.LatestSequence
	}
	all.Wait()
	for i, job := range jobs {
		equal(t, "events", strings.Join(kinds[string(job.JobID+job.PaneID)], " "), "started approval-requested running succeeded")
		result, err := client.AgentResult(ctx, job.JobID)
		rig.Must(t, err)
		if want := fmt.Sprint("allowed step-", i); job.Provider == "status-only" {
			contains(t, result.Content.Text, want+"\n")
		} else if result.Result == nil || result.Result.Text != want || Text(result.Job.SessionID) != "session-"+string(job.PaneID) {
			t.Errorf("worker %d has %+v in session %s", i, result.Result, Text(result.Job.SessionID))
		}
	}
}

// The pane prints nothing here, so only the hook's own arrival can wake the waiters.
func TestWaitersWakeOnTheChangeItself(t *testing.T) {
	l := newLead(t)
	job := l.Spawn("hooks-only", "hold")
	pane := l.PaneOf(job)
	l.Wait(pane, "--text", "working")
	cursor := fmt.Sprint(l.Events(0).LatestSequence)
	var waiters sync.WaitGroup
	for _, args := range [][]string{
		{"agent", "wait", job, "--until", "completed", "--timeout-seconds", "600"},
		{"wait", pane, "--until", "idle", "--timeout-seconds", "600"},
		{"events", "--after", cursor, "--timeout", "600"},
	} {
		waiters.Go(func() { contains(t, l.Run("mytty-ctl", args...).Stdout, `"succeeded"`) })
	}
	l.Wait(pane, "--stable", "0.5")
	client := l.Client()
	client.Caller.PaneID = pane
	rig.Must(t, client.Call(t.Context(), ctl.HookRequest{Provider: "hooks-only", Payload: `{"hook_event_name":"Stop"}`}, &ctl.OK{}))
	waiters.Wait()
}

func TestWaitForSeveral(t *testing.T) {
	l := newLead(t)
	slow, quick := l.Spawn("full", "hold", "--label", "slow"), l.Spawn("full", "ask rm", "--label", "quick")
	first := rig.Reply[ctl.AgentWaitResult](l.Rig, "agent", "wait", "slow", strings.ToLower(quick), "--until", "settled", "--any")
	equal(t, "the first", string(first.Job.JobID), quick)
	equal(t, "jobs listed", len(first.Jobs), 2)
	equal(t, "all timed out", l.waitBriefly("slow", "quick", "--until", "settled").TimedOut, true)
	l.Await(slow, "running", ctl.Running)
	l.release(slow)
	both := rig.Reply[ctl.AgentWaitResult](l.Rig, "agent", "wait", "slow", "quick", "--until", "settled")
	equal(t, "states", fmt.Sprint(both.Jobs[0].State, " ", both.Jobs[1].State), "succeeded waiting-approval")

	l.Spawn("full", "hold", "--label", "slow")
	contains(t, l.Fails(ctl.JobNotFound, "agent", "result", "slow"), "2 jobs")
	l.Fails(ctl.JobNotFound, "agent", "result", slow[:8])
	l.Fails(ctl.JobNotFound, "agent", "wait", quick, "nobody", "--until", "running")
	l.Fails(ctl.InvalidRequest, "agent", "wait", quick, "--until", "idle")
	l.Fails(ctl.InvalidRequest, "agent", "wait", quick)
}

func TestBackgroundTasks(t *testing.T) {
	t.Parallel()
	for _, provider := range []string{"full", "hooks-only"} {
		t.Run(provider, func(t *testing.T) {
			l := newLead(t)
			busy, server := l.Spawn(provider, "background subagent"), l.Spawn(provider, "background shell")
			l.Answers(server, "left a shell")
			l.Send(server, "say next")
			l.Answers(server, "next")

			l.Wait(l.PaneOf(busy), "--text", "left a subagent")
			equal(t, "with a sub-agent at work", l.Result(busy).Job.State, ctl.Running)
			l.release(busy)
			contains(t, l.Answer(busy), "prompt 1")
		})
	}
}

func TestProcessAloneGivesSynthesizedStates(t *testing.T) {
	l := newLead(t)
	good, bad, open := l.Spawn("silent", "exit 0"), l.Spawn("silent", "exit 3"), l.Spawn("silent", "hold")
	l.Await(good, "completed", ctl.Succeeded)
	contains(t, Text(l.Await(bad, "completed", ctl.Failed).Message), "status 3: standin is up / working / giving up")
	l.Fails(ctl.IntegrationMissing, "agent", "wait", open, "--until", "attention")
	l.Fails(ctl.IntegrationMissing, "wait", l.PaneOf(open), "--until", "attention")
	l.Wait(l.PaneOf(open), "--text", "working")
	l.Ctl("agent", "interrupt", open)
	l.Await(open, "completed", ctl.Disconnected)
	l.Send(open, "exit 0")
	l.Await(open, "completed", ctl.Succeeded)
	for _, e := range l.Events(0).Records {
		equal(t, e.Kind+" is synthesized", e.Synthesized, true)
	}
	contains(t, l.Fails(ctl.IntegrationMissing, "agent", "wait", l.Spawn("gemini", "x"), "--until", "attention"), "integration enable gemini")
}

func TestTitleEndsTheRunOfASilentAgent(t *testing.T) {
	l := newLead(t)
	l.provide("silent", "program = 'silent'\ndetect = { working_title = 'busy', idle_title = 'resting' }"+common)
	job := l.Spawn("silent", "hold")
	pane := l.PaneOf(job)
	for run := 1; run <= 2; run++ {
		l.Wait(pane, "--text", `working\z`)
		equal(t, "state", l.Result(job).Job.State, ctl.Running)
		l.release(job)
		l.Await(job, "completed", ctl.Succeeded)
		l.Send(job, "hold")
	}
}

func TestLaunchFailures(t *testing.T) {
	l := newLead(t)
	l.provide("absent", `program = "no-such-agent"`)
	missing := rig.Reply[ctl.SpawnReply](l.Rig, "agent", "spawn", "--provider", "absent", "--task", "x").Job
	equal(t, "state", missing.State, ctl.LaunchFailed)
	contains(t, Text(missing.Message), "no-such-agent")
	l.Await(string(missing.JobID), "completed", ctl.LaunchFailed)
	l.Ctl("agent", "close", string(missing.JobID))

	broken := l.Spawn("full", "x", "--model", "broken")
	contains(t, Text(l.Await(broken, "completed", ctl.LaunchFailed).Message), "no such model")
	l.Fails(ctl.PaneExited, "agent", "send", broken, "again", "--enter")
	equal(t, "attention can never come", rig.Reply[ctl.AgentWaitResult](l.Rig, "agent", "wait", broken, "--until", "attention", "--timeout-seconds", "600").TimedOut, true)
	equal(t, "events for a lead that watches only those", len(l.Events(0).Records), 2)
}

func TestSilenceAtLaunchFailsTheJobButKeepsTrackingIt(t *testing.T) {
	if testing.Short() {
		t.Skip("takes 30 s")
	}
	l := newLead(t)
	job := l.Spawn("full", "hold", "--model", "mute")
	failed := rig.Reply[ctl.AgentWaitResult](l.Rig, "agent", "wait", job, "--until", "completed").Job
	equal(t, "state", failed.State, ctl.LaunchFailed)
	contains(t, l.Result(job).Content.Text, "standin is up")
	l.Fails(ctl.AgentBlocked, "agent", "send", job, "hello", "--enter")
	l.Ctl("send-key", string(failed.PaneID), "t")
	l.Wait(string(failed.PaneID), "--text", "working")
	l.release(job)
	l.Wait(string(failed.PaneID), "--until", "idle")
	equal(t, "state", l.Result(job).Job.State, ctl.Succeeded)
}

func TestStartUpDialogIsNeverAnsweredForTheUser(t *testing.T) {
	l := newLead(t)
	job := l.Spawn("full", "say trusted", "--model", "untrusted")
	pane := string(l.Await(job, "settled", ctl.WaitingApproval).PaneID)
	for _, args := range [][]string{{"approve", job}, {"deny", job}, {"send", job, "yes", "--enter", "--force"}} {
		contains(t, l.Fails(ctl.AgentBlocked, append([]string{"agent"}, args...)...), "startup/trust")
	}
	l.Ctl("send-key", pane, "t")
	l.Await(job, "completed", ctl.Succeeded)
}

func TestLostKilledAndClosed(t *testing.T) {
	l := newLead(t)
	lost, killed := l.Spawn("full", "hold"), l.Spawn("full", "hold")
	done, _ := l.ready("full")
	l.Wait(l.PaneOf(lost), "--text", "working")
	l.Await(killed, "running", ctl.Running)

	cursor := l.Events(0).LatestSequence
	l.Ctl("close-pane", l.PaneOf(lost))
	l.Ctl("agent", "close", done)
	var missed []string
	for _, e := range l.Events(cursor, "--all").Records {
		missed = append(missed, e.Kind+" "+e.JobID)
	}
	if want := []string{"disconnected " + lost, "pane-closed " + lost, "pane-closed " + done}; !slices.Equal(missed, want) {
		t.Errorf("the missed events are %q, want %q", missed, want)
	}
	l.Await(lost, "completed", ctl.Lost)
	contains(t, l.Result(lost).Content.Text, "working")
	l.Ctl("agent", "close", lost)
	for _, action := range []string{"approve", "deny", "interrupt", "focus", "park"} {
		l.Fails(ctl.JobLost, "agent", action, lost)
	}
	l.Fails(ctl.JobLost, "agent", "send", lost, "hello", "--enter")
	l.Answers(done, "ready")

	l.Ctl("signal", l.PaneOf(killed), "KILL")
	contains(t, Text(l.Await(killed, "completed", ctl.Disconnected).Message), "SIGKILL")
}

func TestStatusNoteLastsForOneRun(t *testing.T) {
	l := newLead(t)
	job, pane := l.ready("full")
	l.Ctl("status", "--pane", pane, "between runs")
	l.Send(job, "hold")
	equal(t, "at the start", l.Result(job).Job.StatusNote, "")
	l.Ctl("status", "--pane", pane, "testing")
	equal(t, "during", l.Result(job).Job.StatusNote, "testing")
	l.release(job)
	equal(t, "at the end", l.Await(job, "completed", ctl.Succeeded).StatusNote, "")
}

func TestFocusAndPark(t *testing.T) {
	l := newLead(t)
	shell := l.Open()
	job, pane := l.ready("full", "--anchor", shell, "--direction", "down", "--label", "helper")
	if p := l.Pane(pane); p.IsActive || p.TabID != l.Pane(shell).TabID || p.Title != "helper" || p.Provider != "full" || p.AgentState != ctl.Succeeded {
		t.Errorf("the worker's pane is %+v", p)
	}
	l.Ctl("agent", "park", job)
	contains(t, l.Pane(pane).TabTitle, "done_")
	l.Fails(ctl.AlreadyParked, "agent", "park", job)
	l.Ctl("agent", "focus", job)
	equal(t, "focused", l.Pane(pane).IsActive, true)
}

func TestHiddenAndFocusedWorkersFinishAlike(t *testing.T) {
	l := newLead(t)
	l.Attach()
	hidden, focused := l.Spawn("full", "hold"), l.Spawn("full", "hold")
	l.Ctl("agent", "focus", focused)
	for _, job := range []string{hidden, focused} {
		l.release(job)
		pane := string(l.Await(job, "completed", ctl.Succeeded).PaneID)
		equal(t, "the pane's state", *l.Wait(pane, "--until", "idle").State, ctl.Succeeded)
		equal(t, "unseen", l.Pane(pane).Unseen, job == hidden)
	}
}

// A hook gives up on a stalled server, and its agent goes on to the next.
func TestHooksThatGaveUpAreAppliedInOrder(t *testing.T) {
	l := newLead(t)
	job := l.Spawn("hooks-only", "hold")
	pane := l.PaneOf(job)
	l.Wait(pane, "--text", "working")
	server := l.Status().PID
	l.Pause(server)
	const requests = 20
	for _, event := range append(slices.Repeat([]string{"PermissionRequest", "PostToolUse"}, requests), "Stop") {
		conn, err := net.Dial("unix", l.Socket)
		if err == nil {
			payload := fmt.Sprintf(`{"hook_event_name":%q,"prompt_id":"1"}`, event)
			_, err = fmt.Fprintf(conn, `{"type":"agentHook","caller":{"paneID":%q},"provider":"hooks-only","payload":%q}`+"\n", pane, payload)
			conn.Close()
		}
		if err != nil {
			t.Error(err)
		}
	}
	rig.Must(t, syscall.Kill(server, syscall.SIGCONT))
	l.Await(job, "completed", ctl.Succeeded)
	equal(t, "events", l.Kinds(pane), "started"+strings.Repeat(" approval-requested running", requests)+" succeeded")
}
