package teams

import (
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestRespawnedPaneIsNoLongerItsJobs(t *testing.T) {
	l := newLead(t)
	job := l.Spawn("full", "hold", "--label", "held")
	pane := string(l.Await(job, "running", ctl.Running).PaneID)
	l.Wait(pane, "--text", "working")
	l.Ctl("respawn", pane, "--", "cat")
	contains(t, Text(l.Await(job, "completed", ctl.Lost).Message), "another program")
	contains(t, l.Result(job).Content.Text, "standin is up")
	equal(t, "title and provider", l.Pane(pane).Title+l.Pane(pane).Provider, "cat")

	for range 2 {
		l.Ctl("agent", "close", job)
		l.Fails(ctl.JobLost, "agent", "focus", job)
		equal(t, "pane", l.Pane(pane).PaneID, pane)
		l.EndServer(syscall.SIGTERM)
		l.Run("mytty", "server", "start")
	}
	resumed := rig.Reply[ctl.SpawnReply](l.Rig, "agent", "resume", job, "--task", "say back").Job
	l.Answers(job, "back")
	equal(t, "has the old pane", string(resumed.PaneID) == pane, false)
}

func TestRacingResumesStartOneAgent(t *testing.T) {
	l := newLead(t)
	job, _ := l.ready("full")
	l.Ctl("agent", "close", job)
	var resumed atomic.Int64
	var racers sync.WaitGroup
	for range 8 {
		racers.Go(func() {
			if _, err := l.Client().ResumeAgent(t.Context(), ctl.ResumeAgentRequest{JobID: ctl.ID(job), Task: "say back"}); err == nil {
				resumed.Add(1)
			}
		})
	}
	racers.Wait()
	equal(t, "resumes", resumed.Load(), 1)
	equal(t, "panes", len(rig.Reply[ctl.List](l.Rig, "list").Panes), 1)
	l.Answers(job, "back")
}
