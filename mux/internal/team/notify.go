package team

// A lead that asked for it is prompted when its workers settle. A courier, one for each lead, waits for the moment.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

const (
	// typingPause is how long after a person's last key a notice may come.
	typingPause = 2 * time.Second
	// commandPause is that after they have sent what began no run, which may have opened a menu.
	commandPause = 30 * time.Second

	noticeTries = 3
)

func (j *job) owesNotice() bool { return j.notifies && j.hasNews() && j.news() != j.notified }

func (t *Team) owedTo(leadPane string) []*job { return those(t.workersOf(leadPane), (*job).owesNotice) }

// notifyLeadOf takes nil for no job.
func (t *Team) notifyLeadOf(j *job) {
	if j == nil || !j.owesNotice() || t.couriers[j.leadPane] {
		return
	}
	leadPane := j.leadPane
	t.couriers[leadPane] = true
	t.opts.Guard.Go("notifying a lead", func() { t.runCourier(leadPane) })
}

// resumeNotices takes up those that an earlier courier did not get to.
func (t *Team) resumeNotices(leadPane string) {
	for _, j := range t.owedTo(leadPane) {
		t.notifyLeadOf(j)
	}
}

// runCourier takes the lock.
func (t *Team) runCourier(leadPane string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer delete(t.couriers, leadPane)
	for failures := 0; len(t.owedTo(leadPane)) > 0; {
		var s *Seat
		t.unlocked(func() { s = t.opts.SeatOf(leadPane) })
		if s == nil {
			return
		}
		owed := s.awaitNoticeTime()
		if len(owed) == 0 {
			continue
		}
		news := make([]string, len(owed))
		for i, j := range owed {
			news[i] = j.news()
		}
		sub := submission{seat: s, agent: s.agent, text: noticeOf(owed), enter: true}
		var err error
		t.unlocked(func() { err = sub.run(context.Background()) })
		if err != nil && !errors.Is(err, ctl.HumanTyping) {
			failures++
		}
		if err != nil && failures < noticeTries {
			continue
		}
		if err != nil {
			s.callForAttention("notification", "its workers have settled, and it did not take the prompt that says so")
		}
		failures = 0
		for i, j := range owed {
			j.markNotified(news[i])
			t.touchJob(j, true)
		}
		s.touch()
	}
}

// awaitNoticeTime returns the workers to tell of once the seat's agent is idle and left alone, or none if it is no longer wanted here.
func (s *Seat) awaitNoticeTime() []*job {
	t := s.team
	isOff := func() bool { return s.closed || len(t.owedTo(s.paneID)) == 0 }
	isIdle := func() bool {
		a := s.liveAgent()
		return a != nil && a.spec.Program != "" && !a.away && a.atRest() && !a.box.holdsText()
	}
	for {
		t.await(context.Background(), func() bool { return isOff() || isIdle() })
		if isOff() {
			return nil
		}
		pause := typingPause
		if !s.agent.box.isUntouched() {
			pause = commandPause
		}
		left := pause - time.Since(s.agent.typedAt)
		if left <= 0 {
			return t.owedTo(s.paneID)
		}
		t.awaitFor(context.Background(), left, func() bool { return isOff() || !isIdle() })
	}
}

// noticeOf has nothing that a worker said, which would reach the lead as its user's word.
func noticeOf(jobs []*job) string {
	const most = 5
	var parts []string
	for _, j := range jobs[:min(len(jobs), most)] {
		parts = append(parts, fmt.Sprintf("%q (%s)", j.name(), j.state))
	}
	if len(jobs) > most {
		parts = slices.Concat(parts, []string{fmt.Sprintf("and %d more", len(jobs)-most)})
	}
	return "mytty: news from your workers: " + strings.Join(parts, ", ") + ". Collect it with `mytty-ctl agent next`."
}
