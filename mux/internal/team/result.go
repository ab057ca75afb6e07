package team

import (
	"context"
	"slices"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// earlierAnswers are those of a job's runs before the one that it follows.
type earlierAnswers struct {
	Dropped int      `json:"dropped,omitempty"`
	Texts   []string `json:"texts"` // oldest first
}

// A job is written out whole at each change, so it holds only so many. The last is always there.
const maxEarlierAnswers, maxEarlierBytes = 100, 256 << 10

func (e *earlierAnswers) count() int { return e.Dropped + len(e.Texts) }

func (e *earlierAnswers) add(answer string) {
	e.Texts = append(slices.Clip(e.Texts), answer)
	size := 0
	for _, text := range e.Texts {
		size += len(text)
	}
	for len(e.Texts) > maxEarlierAnswers || len(e.Texts) > 1 && size > maxEarlierBytes {
		size -= len(e.Texts[0])
		e.Texts = e.Texts[1:]
		e.Dropped++
	}
}

// answerOf takes 0 for the run that the job follows.
func (j *job) answerOf(run int) (*ctl.Answer, error) {
	text := j.answer
	switch {
	case run < 0 || run > j.runNumber():
		return nil, ctl.InvalidRequest.Errorf("there is no run %d; the job has had %d, and the first is 1", run, j.runNumber())
	case run == 0 || run > j.earlier.count():
	case run <= j.earlier.Dropped:
		return nil, ctl.LimitExceeded.Errorf("only the answers from run %d on are kept; the job's transcript has the rest", j.earlier.Dropped+1)
	default:
		text = j.earlier.Texts[run-1-j.earlier.Dropped]
	}
	if text == "" {
		return nil, nil
	}
	return &ctl.Answer{Text: text}, nil
}

// Result returns a job's screen and answer, or the part that is asked for.
func (t *Team) Result(ctx context.Context, r ctl.AgentResultRequest) (result ctl.AgentResult, err error) {
	j, err := t.lookUp(r.JobID)
	if err != nil {
		return result, err
	}
	if r.Part == "screen" && r.Run != 0 {
		return result, ctl.InvalidRequest.Errorf("only the answers of earlier runs are kept, and not their screens")
	}
	wantsScreen := r.Part != "answer" && r.Run == 0
	if wantsScreen {
		t.awaitDrawing(ctx, j)
	}
	var term Terminal
	t.locked(func() {
		result.Job = j.wire()
		if r.Part != "screen" {
			result.Result, err = j.answerOf(r.Run)
		}
		if wantsScreen {
			result.Content = j.screen
			term = j.term
		}
	})
	if term != nil {
		result.Content = term.Content()
	}
	return result, err
}

// awaitDrawing allows for an agent that reports a state a moment before it draws it. It takes the lock.
func (t *Team) awaitDrawing(ctx context.Context, j *job) {
	var seat *Seat
	var changedAt time.Time
	t.locked(func() {
		if j.agent() != nil {
			seat = j.seat
			changedAt = seat.awaitDialog(ctx)
		}
	})
	if seat != nil {
		seat.term.AwaitOutputAfter(ctx, changedAt)
	}
}
