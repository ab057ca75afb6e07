package team

import (
	"errors"
	"syscall"
	"testing"
	"time"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

func TestJobFollowsOneRun(t *testing.T) {
	for _, provider := range []string{"full", "hooks"} {
		launching(t, provider, func(s *stage) {
			s.jobIs(ctl.Launching, "")
			running, attention, completed := s.wait("running", time.Hour), s.wait("attention", time.Hour), s.wait("completed", time.Hour)
			pass(time.Second)
			s.begins()
			running.gives(nil, time.Second)
			pass(time.Second)
			s.asks("Bash")
			attention.gives(nil, 2*time.Second)
			s.jobIs(ctl.WaitingApproval, "Bash")
			pass(time.Second)
			s.ends("答え")
			completed.gives(nil, 3*time.Second)
			s.jobIs(ctl.Succeeded, "答え")
			s.logged("pane-opened started approval-requested succeeded")
		})
	}
}

func TestJobKeepsItsOutcomeThroughAPersonsRun(t *testing.T) {
	finished(t, "full", func(s *stage) {
		s.seat.PersonTyped([]byte("mine\r"), nil)
		s.begins()
		s.jobIs(ctl.Succeeded, "first")
		s.ends("theirs")
		s.jobIs(ctl.Succeeded, "first")

		sent := s.submit("follow-up")
		s.begins()
		sent.gives(nil, 0)
		s.wait("completed", time.Minute).gives(errTimedOut, time.Minute)
		s.ends("second")
		s.jobIs(ctl.Succeeded, "second")
	})
}

func TestAnAnswerMayComeAfterTheStatus(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.begins()
		s.status("done", "", "")
		s.hook("stop", `,"answer":"late"`)
		s.jobIs(ctl.Succeeded, "late")
	})
}

func TestSilenceFailsALaunchButTheJobIsStillFollowed(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.wait("completed", time.Hour).gives(nil, launchLimit)
		s.jobIs(ctl.LaunchFailed, "has not started")
		s.begins()
		s.ends("after all")
		s.jobIs(ctl.Succeeded, "after all")
		s.logged("pane-opened failed started succeeded")
	})
}

func TestTimeAtAStartUpDialogIsNotTheLaunchs(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.status("blocked", "permission", "trust this folder")
		pass(time.Hour)
		s.jobIs(ctl.WaitingApproval, "trust")
		s.act(ctl.Approve).gives(ctl.AgentBlocked, 0)
		s.status("idle", "", "")
		s.wait("completed", time.Hour).gives(nil, launchLimit)
	})
}

func TestAnExitDecidesARunThatIsUnderWay(t *testing.T) {
	for name, c := range map[string]struct {
		provider string
		begun    bool
		exit     pane.Exit
		state    ctl.State
		text     string
	}{
		"before its task":   {"full", false, pane.Exit{}, ctl.LaunchFailed, "status 0: last / words"},
		"with an error":     {"full", true, pane.Exit{Code: 2}, ctl.Failed, "status 2: last / words"},
		"with no outcome":   {"full", true, pane.Exit{}, ctl.Disconnected, "status 0"},
		"killed":            {"full", true, pane.Exit{Code: 137, Signal: syscall.SIGKILL}, ctl.Disconnected, "SIGKILL"},
		"behind a wrapper":  {"full", true, pane.Exit{Code: 143}, ctl.Disconnected, "143"},
		"silent, and clean": {"silent", false, pane.Exit{}, ctl.Succeeded, ""},
		"silent, and not":   {"silent", false, pane.Exit{Code: 1}, ctl.Failed, "status 1"},
	} {
		t.Run(name, func(t *testing.T) {
			launching(t, c.provider, func(s *stage) {
				if c.begun {
					s.begins()
				}
				s.seat.Exited(c.exit, true)
				s.jobIs(c.state, c.text)
			})
		})
	}
	finished(t, "full", func(s *stage) {
		s.seat.Exited(pane.Exit{Code: 1}, true)
		s.jobIs(ctl.Succeeded, "first")
		s.wait("attention", time.Hour).gives(errTimedOut, 0)
	})
}

func TestClosingAPaneLosesOnlyARunThatIsUnderWay(t *testing.T) {
	closePane := func(s *stage) {
		s.seat.Close()
		s.seat.KeepScreen()
		s.ends("too late")
		result, err := s.team.Result(s.t.Context(), ctl.AgentResultRequest{JobID: s.job})
		if err != nil || result.Content.Text != "its screen" || s.team.jobs[0].term != nil {
			s.t.Fatalf("got %+v, %v", result, err)
		}
		s.submit("text").gives(ctl.JobLost, 0)
	}
	launching(t, "full", func(s *stage) {
		s.begins()
		s.asks("Bash")
		closePane(s)
		s.jobIs(ctl.Lost, "closed")
		s.logged("pane-opened started approval-requested disconnected pane-closed")
	})
	finished(t, "full", func(s *stage) {
		closePane(s)
		s.jobIs(ctl.Succeeded, "first")
	})
}

func TestARestoredJobResumesOnce(t *testing.T) {
	launching(t, "full", func(s *stage) {
		resume := func() (*Worker, error) { return s.team.PrepareResume(ctl.ResumeAgentRequest{JobID: s.job}, Caller{}) }
		refused := func() {
			s.t.Helper()
			if _, err := resume(); !errors.Is(err, ctl.InvalidRequest) {
				s.t.Fatalf("got %v", err)
			}
		}
		s.begins()
		refused()

		jobs, paneID := s.team.Save(), s.seat.paneID
		s.team = newTeam(s.t)
		shell := s.team.NewSeat(paneID, &fakeTerminal{team: s.team})
		s.team.Restore(jobs, map[string]*Seat{paneID: shell})
		s.jobIs(ctl.Disconnected, "agent resume")
		if d := shell.Describe(); d.StoppedJob != string(s.job) || !d.Unseen || !d.Agent.Resumes {
			s.t.Fatalf("the shell is described as %+v", d)
		}

		worker, err := resume()
		must(s.t, err)
		refused()
		if _, err := worker.Failed(errors.New("no such program")); !errors.Is(err, ctl.SpawnFailed) {
			s.t.Fatalf("got %v", err)
		}
		s.jobIs(ctl.Disconnected, "agent resume")

		worker, err = resume()
		must(s.t, err)
		if worker.PaneID != paneID || worker.Start.Argv[2] != "--resume=s-1" {
			s.t.Fatalf("got %+v", worker)
		}
		s.open(worker)
		s.jobIs(ctl.Launching, "")
		s.begins()
		s.ends("resumed")
		s.jobIs(ctl.Succeeded, "resumed")
		if shell.Describe().StoppedJob != "" {
			s.t.Error("the shell still offers to resume it")
		}
	})
}

func TestARunsEndClearsTheNoteAndIsUnseenUntilFocused(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.begins()
		s.seat.SetNote("testing")
		if note := s.team.List("", nil)[0].StatusNote; note != "testing" {
			s.t.Fatalf("the note is %q", note)
		}
		s.ends("done")
		before := s.seat.Describe()
		s.seat.SetFocused(true)
		if after := s.seat.Describe(); before.Note != "" || !before.Unseen || after.Unseen {
			s.t.Fatalf("%+v, and then %+v", before, after)
		}
	})
}

func TestAVariableOfTheUsersDropsTheOthersOnlyIfTheyNeedIt(t *testing.T) {
	for needsFirst, want := range map[bool]int{false: 1, true: 0} {
		spec := &agentspec.Spec{Name: "mine", Hooks: agentspec.Hooks{LaunchEnv: []string{"A=ours", "B=ours"}, LaunchEnvNeedsFirst: needsFirst}}
		hooks, err := newTeam(t).launchHooks(spec, []string{"A=theirs"})
		must(t, err)
		if len(hooks.Env) != want {
			t.Errorf("with needsFirst %t, the launch gets %q", needsFirst, hooks.Env)
		}
	}
}
