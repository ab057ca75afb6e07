package team

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
)

// hears sends the hook for a prompt, in a numbered turn.
func (s *stage) hears(turn int, prompt string) {
	s.hook("prompt", fmt.Sprintf(`,"turn":"%d","prompt":%q`, turn, prompt))
}

// stops sends the hook for a turn's end, which the team may keep waiting.
func (s *stage) stops(turn int, answer, tasks string) *call {
	return s.start(func(context.Context) error {
		s.hook("stop", fmt.Sprintf(`,"turn":"%d","answer":%q,"tasks":[%s]`, turn, answer, tasks))
		return nil
	})
}

func atWork(t *testing.T, provider string, test func(*stage)) {
	launching(t, provider, func(s *stage) {
		s.status("working", "", "")
		s.hears(1, "work")
		test(s)
	})
}

func TestOnlyItsOwnTextConfirmsAPromptAndOnlyInARun(t *testing.T) {
	atWork(t, "steered", func(s *stage) {
		s.ends("first")
		sent := s.submit("/次の `task`")
		s.hears(2, "somebody else's")
		pass(time.Second)
		s.hears(2, " /次の `task` ")
		pass(time.Second)
		s.jobIs(ctl.Succeeded, "first")
		s.status("working", "", "")
		sent.gives(nil, 2*time.Second)
		s.jobIs(ctl.Running, "")
	})
}

func TestAnEarlierAnswerIsNotAQueuedPrompts(t *testing.T) {
	atWork(t, "steered", func(s *stage) {
		s.submit("next").gives(nil, typingGap+reportLimit)
		settled := s.wait("settled", time.Hour)
		s.ends("first")
		pass(time.Second)
		s.status("working", "", "")
		s.hears(2, "next")
		pass(time.Minute)
		s.ends("second")
		settled.gives(nil, time.Second+time.Minute)
		s.jobIs(ctl.Succeeded, "second")
	})
}

func TestAQueuedPromptThatNoRunTakesIsWithdrawnAndTheJobSaysSo(t *testing.T) {
	atWork(t, "steered", func(s *stage) {
		s.submit("next").gives(nil, typingGap+reportLimit)
		s.status("idle", "", "")
		s.wait("settled", time.Hour).gives(nil, reportLimit)
		s.jobIs(ctl.Disconnected, "follow-up")
		s.wrote("next | ⏎ | <ctrl+u>")
	})
	atWork(t, "steered", func(s *stage) {
		s.submit("next").gives(nil, typingGap+reportLimit)
		s.ends("first")
		s.seat.Exited(pane.Exit{}, true)
		s.jobIs(ctl.Disconnected, "follow-up")
		if result, _ := s.team.Result(s.t.Context(), ctl.AgentResultRequest{JobID: s.job}); result.Result != nil {
			s.t.Errorf("the answer is %q", result.Result.Text)
		}
	})
}

func TestADialogWaitsForASendThatHasPasted(t *testing.T) {
	atWork(t, "steered", func(s *stage) {
		sent := s.submit("next")
		s.start(func(context.Context) error {
			s.hook("ask", `,"tool":"Bash"`)
			return nil
		}).gives(nil, typingGap)
		s.wrote("next | ⏎")
		s.status("blocked", "permission", "")
		sent.gives(nil, typingGap+reportLimit)
	})
	atWork(t, "steered", func(s *stage) {
		s.hook("ask", `,"tool":"Bash"`)
		sent := s.submit("next")
		pass(time.Second)
		s.status("blocked", "permission", "")
		sent.gives(ctl.AgentBlocked, time.Second)
		s.wrote("")
	})
}

func TestRefusedTextIsNeverJoinedToTheNextPrompt(t *testing.T) {
	atWork(t, "steered", func(s *stage) {
		sent := s.submit("refused")
		s.status("blocked", "permission", "a dialog that no hook tells of")
		sent.gives(ctl.AgentBlocked, typingGap)
		s.status("working", "", "")
		s.submit("too soon").gives(ctl.AgentBlocked, 0)
		s.ends("first")
		s.wrote("refused | <ctrl+u>")
		s.jobIs(ctl.Succeeded, "first")
		s.submit("clean")
		s.wrote("clean⏎")
	})
}

func TestAPromptNeverOvertakesOneThatIsQueued(t *testing.T) {
	atWork(t, "queuing", func(s *stage) {
		s.submit("b")
		pass(typingGap)
		s.hears(1, "b")
		s.submit("c")
		pass(typingGap)
		ending := s.stops(1, "a", "")
		pass(time.Second)
		s.hears(1, "c")
		ending.gives(nil, time.Second)
		s.wrote("b | ⏎ | c | ⏎")

		s.submit("d")
		pass(time.Second)
		s.wrote("")
		s.stops(2, "b", "")
		pass(reportLimit - time.Millisecond)
		s.wrote("")
		s.stops(3, "c", "")
		s.status("done", "", "")
		s.wrote("d⏎")
		pass(typingGap)
	})
}

func TestWithAShellLeftRunningAQueuedPromptStillHoldsTheRun(t *testing.T) {
	atWork(t, "queuing", func(s *stage) {
		s.submit("b")
		pass(typingGap)
		s.hears(1, "b")
		s.stops(1, "a", `{"type":"shell"}`)
		s.jobIs(ctl.Running, "")
		s.stops(2, "b's", `{"type":"shell"}`)
		s.jobIs(ctl.Running, "")
		s.status("working", "", "1 shell still running")
		s.jobIs(ctl.Succeeded, "b's")
	})
}

func TestJobFollowsARunThatItsWorkerStarts(t *testing.T) {
	for name, c := range map[string]struct {
		typed, prompt string
		want          ctl.State
	}{
		"by itself":                {"", "a timer went off", ctl.WaitingApproval},
		"a person's":               {"mine\r", "mine", ctl.Succeeded},
		"after a person's command": {"/help\r", "<woken>", ctl.WaitingApproval},
	} {
		t.Run(name, func(t *testing.T) {
			atWork(t, "queuing", func(s *stage) {
				s.ends("first")
				s.seat.PersonTyped([]byte(c.typed), nil)
				s.status("working", "", "")
				s.hears(2, c.prompt)
				s.asks("Bash")
				s.jobIs(c.want, "")
			})
		})
	}
}

func TestALateStatusDoesNotEndTheNextTurn(t *testing.T) {
	for _, statusesBetween := range [][]string{{"done", "working"}, {}} {
		atWork(t, "steered", func(s *stage) {
			s.stops(1, "first", "").gives(nil, 0)
			s.hears(2, "next")
			for _, state := range statusesBetween {
				s.status(state, "", "")
				s.jobIs(ctl.Running, "")
			}
			s.stops(2, "second", "").gives(nil, 0)
			s.status("done", "", "")
			s.jobIs(ctl.Succeeded, "second")
		})
	}
}

func TestAReturnThatStartsNoRunIsPressedOnceMore(t *testing.T) {
	finished(t, "slow", func(s *stage) {
		sent := s.submit("next")
		s.wrote("next⏎")
		pass(reportLimit)
		s.wrote("⏎")
		s.begins()
		sent.gives(nil, reportLimit)

		s.ends("second")
		sent = s.submit("again")
		s.begins()
		sent.gives(nil, 0)
		pass(time.Minute)
		s.wrote("again⏎")
	})
}
