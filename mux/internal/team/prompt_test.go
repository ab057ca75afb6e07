package team

import (
	"context"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

const dialogDelay = 300 * time.Millisecond

func TestSendReturnsWhenTheAgentTakesIt(t *testing.T) {
	for _, provider := range []string{"full", "hooks"} {
		finished(t, provider, func(s *stage) {
			sent := s.submit("次へ")
			s.wrote("次へ⏎")
			pass(time.Second)
			s.begins()
			sent.gives(nil, time.Second)
			s.jobIs(ctl.Running, "")
		})
	}
}

func TestSendWaitsForTheJobsOwnTask(t *testing.T) {
	launching(t, "full", func(s *stage) {
		sent := s.submit("second")
		s.status("idle", "", "")
		pass(5 * time.Second)
		s.wrote("")
		s.begins()
		s.wrote("second")
		pass(typingGap)
		s.wrote("⏎")
		s.hook("prompt", "")
		sent.gives(nil, 5*time.Second+typingGap)
	})
}

func TestSendsGoOneAtATimeAndInOrder(t *testing.T) {
	finished(t, "full", func(s *stage) {
		s.submit("a")
		s.submit("b")
		last := s.submit("c")
		s.wrote("a⏎")
		s.begins()
		s.wrote("b")
		pass(typingGap)
		s.hook("prompt", "")
		pass(typingGap)
		s.wrote("⏎ | c | ⏎")
		// An agent at work may keep a prompt, and say nothing.
		last.gives(nil, 2*typingGap+reportLimit)
	})
}

func TestTextThatWasNotTakenIsClearedBeforeTheNext(t *testing.T) {
	finished(t, "full", func(s *stage) {
		s.submit("lost").gives(ctl.InputNotDelivered, takeLimit)
		s.jobIs(ctl.Succeeded, "first")
		s.submit("again")
		s.wrote("lost⏎ | <ctrl+u> | again⏎")
		s.begins()
		s.ends("second")
		s.submit("clean")
		s.wrote("clean⏎")
	})
}

func TestAnInterruptedPromptIsClearedUnlessSomeoneAddedToIt(t *testing.T) {
	interrupted := func(test func(*stage)) {
		launching(t, "full", func(s *stage) {
			s.begins()
			s.status("idle", "", "")
			test(s)
		})
	}
	interrupted(func(s *stage) {
		s.submit("next")
		s.wrote("<ctrl+u> | next⏎")
	})
	interrupted(func(s *stage) {
		s.seat.PersonTyped([]byte("mine"), nil)
		s.send(ctl.SendAgentRequest{Text: "next", PressEnter: true, Force: true})
		s.wrote("next⏎")
	})
}

func TestStagedTextIsSubmittedByABareReturn(t *testing.T) {
	finished(t, "full", func(s *stage) {
		s.submit(" ").gives(ctl.InvalidRequest, 0)
		s.send(ctl.SendAgentRequest{Text: "half"}).gives(nil, 0)
		s.jobIs(ctl.Succeeded, "first")
		sent := s.submit("")
		s.wrote("half | ⏎")
		s.begins()
		sent.gives(nil, 0)
		s.submit("").gives(ctl.InvalidRequest, 0)
	})
}

func TestAPersonsDraftBlocksSends(t *testing.T) {
	for typed, isDraft := range map[string]bool{
		"a": true, "漢": true, " ": true, "\x1b[A": true, "ab\x7f": true, "a\rb": true,
		"": false, "a\x7f": false, "\x7f\x7f": false, "abc\x15": false, "abc\x03": false, "abc\r": false, "\x1b[D": false,
	} {
		finished(t, "full", func(s *stage) {
			s.seat.PersonTyped([]byte(typed), nil)
			sent := s.submit("text")
			if isDraft {
				sent.gives(ctl.HumanTyping, 0)
				s.wrote("")
			} else {
				s.wrote("text⏎")
			}
		})
	}
}

func TestKeysAtADialogAreNoDraftAndLeaveOneAlone(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.begins()
		s.seat.PersonTyped(nil, []byte("half"))
		s.asks("Bash")
		s.act(ctl.Approve).gives(ctl.HumanTyping, dialogDelay)
		s.seat.PersonTyped([]byte("1\r"), nil)
		s.ends("done")
		s.submit("text").gives(ctl.HumanTyping, 0)
		s.seat.PersonTyped([]byte("\x7f\x7f\x7f\x7f"), nil)
		s.submit("text")
		s.wrote("text⏎")
	})
}

func TestSendNeverAnswersADialog(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.begins()
		sent := s.submit("during")
		pass(typingGap / 2)
		s.asks("Bash")
		sent.gives(ctl.AgentBlocked, typingGap)
		s.submit("after").gives(ctl.AgentBlocked, 0)
		s.wrote("during")
	})
}

func TestWithoutPastesReturnIsHeldBackAndLinesAreRefused(t *testing.T) {
	finished(t, "full", func(s *stage) {
		s.term.noPastes = true
		s.submit("one")
		s.wrote("one")
		pass(typingGap)
		s.wrote("⏎")
		s.begins()
		s.submit("two\nlines").gives(ctl.InputNotDelivered, 0)
		s.wrote("")
	})
}

func TestACommandIsNotIdleUntilItHasHadTimeToStartARun(t *testing.T) {
	finished(t, "full", func(s *stage) {
		submitted, err := s.seat.Offer(s.t.Context(), "/help", true)
		if !submitted || err != nil {
			s.t.Fatalf("got %t, %v", submitted, err)
		}
		s.start(func(ctx context.Context) error {
			_, err := s.seat.AwaitAgent(ctx, false)
			return err
		}).gives(nil, reportLimit)
	})
}

func TestSendsBehindAStalledOneFailWithIt(t *testing.T) {
	finished(t, "full", func(s *stage) {
		s.term.stalled = true
		for _, sent := range []*call{s.submit("a"), s.submit("b"), s.submit("c")} {
			sent.gives(ctl.InputNotDelivered, 3*time.Second)
		}
		s.term.stalled = false
		s.submit("later")
		s.wrote("<ctrl+u> | later⏎")
	})
}

func TestSendEndsWithItsAgent(t *testing.T) {
	finished(t, "full", func(s *stage) {
		sent := s.submit("text")
		pass(time.Second)
		s.seat.Exited(pane.Exit{}, true)
		sent.gives(ctl.InputNotDelivered, time.Second)
		s.submit("more").gives(ctl.PaneExited, 0)
	})
}

func TestApprovalWaitsForTheDialogAndIsPressedOnce(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.begins()
		s.act(ctl.Approve).gives(ctl.InvalidRequest, 0)
		s.asks("Bash")
		first, second := s.act(ctl.Approve), s.act(ctl.Approve)
		s.wrote("")
		pass(dialogDelay)
		s.wrote("<1>")
		s.asks("Edit")
		first.gives(nil, dialogDelay)
		// The second was for the request that its sender knew of.
		second.gives(ctl.InvalidRequest, 2*dialogDelay)
		s.act(ctl.Deny).gives(ctl.InputNotDelivered, takeLimit)
		s.wrote("<escape>")
	})
}

func TestAnInterruptIsRepeatedUntilItWorks(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.begins()
		stopped := s.act(ctl.Interrupt)
		pass(reportLimit + time.Second)
		s.status("idle", "", "")
		stopped.gives(nil, reportLimit+time.Second)
		s.act(ctl.Interrupt).gives(nil, 0)
		s.wrote("<ctrl+g> | <ctrl+g>")
		s.jobIs(ctl.Disconnected, "interrupted")
	})
}

func TestAKeyAtADialogHidesItsRequestOnlyForAMoment(t *testing.T) {
	launching(t, "full", func(s *stage) {
		s.begins()
		s.asks("Bash")
		s.seat.BeforeKeys(s.t.Context(), []vt.Key{{Code: 'x'}})
		s.wait("attention", time.Minute).gives(nil, reportLimit)
	})
}

func TestWithOnlyHooksTheKeyIsTheNews(t *testing.T) {
	for typed, want := range map[string]ctl.State{"1": ctl.Running, "\r": ctl.Running, "\x1b": ctl.Disconnected, "x": ctl.WaitingApproval} {
		launching(t, "hooks", func(s *stage) {
			s.begins()
			s.asks("Bash")
			s.seat.PersonTyped([]byte(typed), nil)
			s.jobIs(want, "")
		})
	}
}
