package team

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
)

func TestEarlierAnswersKeepTheirNumbersPastTheLimits(t *testing.T) {
	j := &job{}
	for run := 1; run <= maxEarlierAnswers+5; run++ {
		j.earlier.add(strconv.Itoa(run))
	}
	if _, err := j.answerOf(5); !errors.Is(err, ctl.LimitExceeded) {
		t.Errorf("run 5: %v", err)
	}
	if answer, err := j.answerOf(6); err != nil || answer.Text != "6" {
		t.Errorf("run 6: %v, %v", answer, err)
	}
	huge := strings.Repeat("x", maxEarlierBytes+1)
	j.earlier.add(huge)
	if answer, err := j.answerOf(maxEarlierAnswers + 6); err != nil || answer.Text != huge || len(j.earlier.Texts) != 1 {
		t.Errorf("a huge answer is one of %d: %v", len(j.earlier.Texts), err)
	}
}
