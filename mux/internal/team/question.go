package team

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mytty-go/mytty/agentspec"
	"github.com/mytty-go/mytty/ctl"
)

// questions returns what the agent asks now, if it has said.
func (a *agent) questions() (questions []ctl.Question) {
	if a.State != ctl.WaitingInput {
		return nil
	}
	for _, menu := range a.Menus() {
		question := ctl.Question{Text: menu.Question, Several: menu.MultiSelect, Options: []string{}}
		for _, option := range menu.Options {
			question.Options = append(question.Options, option.Label)
		}
		questions = append(questions, question)
	}
	return questions
}

// A stroke is one key, or a paste.
type stroke struct{ key, paste string }

// A menuReply is an answer on its way to the menu that an agent shows.
type menuReply struct {
	seat    *Seat
	agent   *agent
	request int
	shown   *Shown
	text    string
	// pick returns the indexes of options for each question. It is for a reply without text.
	pick func([]ctl.Question) ([][]int, error)
}

// AnswerQuestion works the menu that a job's agent shows, and waits to see it close.
func (t *Team) AnswerQuestion(ctx context.Context, r ctl.AnswerAgentRequest) error {
	if (len(r.Options) > 0) == (strings.TrimSpace(r.Text) != "") {
		return ctl.InvalidRequest.Errorf("give either options or --text")
	}
	_, s, a, err := t.findWorker(r.JobID)
	if err != nil {
		return err
	}
	reply := menuReply{seat: s, agent: a, text: r.Text}
	reply.pick = func(questions []ctl.Question) ([][]int, error) { return pickByLabels(questions, r.Options) }
	t.locked(func() { reply.request = a.Request })
	return reply.run(ctx)
}

// run takes the lock.
func (reply menuReply) run(ctx context.Context) error {
	s, a, t := reply.seat, reply.agent, reply.seat.team
	return s.term.Explain(a.steering.do(ctx, func() error {
		t.mu.Lock()
		defer t.mu.Unlock()
		if err := reply.shown.check(a); err != nil {
			return err
		}
		isOpen := func() bool { return a.State == ctl.WaitingInput && a.Request == reply.request }
		s.awaitDialog(ctx)
		if !isOpen() {
			return ctl.InvalidRequest.Errorf("the agent is not asking a question, or no longer the same one; it is %s", a.State)
		}
		strokes, err := reply.strokes()
		if err != nil {
			return err
		}
		for _, next := range strokes {
			// Once the menu has closed, a key would land in the prompt.
			if !isOpen() {
				return ctl.InputNotDelivered.Errorf("the question closed before the whole answer was given; read the agent's screen")
			}
			t.unlocked(func() { err = s.strike(ctx, next) })
			if err != nil {
				return err
			}
		}
		if !t.awaitFor(ctx, takeLimit, func() bool { return !isOpen() }) {
			s.outdateShown(a)
			return ctl.InputNotDelivered.Errorf("the keys were pressed but the question is still open; read the agent's screen")
		}
		return nil
	}))
}

// strike writes a stroke and lets the menu redraw, since the next is meant for what it then shows. The lock is not held.
func (s *Seat) strike(ctx context.Context, next stroke) error {
	return s.term.Redrawn(ctx, func() error {
		if next.paste != "" {
			return s.term.Paste([]string{next.paste}, false)
		}
		return s.term.Press([]string{next.key})
	})
}

func (reply menuReply) strokes() ([]stroke, error) {
	menu, questions := reply.agent.spec.Input.Menu, reply.agent.questions()
	if len(questions) == 0 || !menu.Numbered {
		return nil, ctl.InvalidRequest.Errorf("the agent has not said what its options are; read its screen, and answer with send-key")
	}
	if reply.text != "" {
		return strokesForText(questions, reply.text)
	}
	picks, err := reply.pick(questions)
	if err != nil {
		return nil, err
	}
	return strokesForPicks(menu, questions, picks)
}

func strokesForPicks(menu agentspec.MenuKeys, questions []ctl.Question, picks [][]int) (strokes []stroke, _ error) {
	press := func(keys ...string) {
		for _, key := range keys {
			strokes = append(strokes, stroke{key: key})
		}
	}
	for i, question := range questions {
		if len(picks) != len(questions) || !isAnswerTo(question, picks[i]) {
			return nil, errNeedsOption(question)
		}
		for _, index := range picks[i] {
			press(strconv.Itoa(index + 1))
		}
		if question.Several {
			press(menu.Next...)
		}
	}
	if len(questions) > 1 || questions[0].Several {
		press(menu.Submit...)
	}
	return strokes, nil
}

func isAnswerTo(question ctl.Question, picks []int) bool {
	for i, index := range picks {
		if index < 0 || index >= len(question.Options) || slices.Contains(picks[:i], index) {
			return false
		}
	}
	return len(picks) == 1 || len(picks) > 1 && question.Several
}

func errNeedsOption(question ctl.Question) error {
	return ctl.InvalidRequest.Errorf("%q needs one of: %s", question.Text, strings.Join(question.Options, ", "))
}

func pickByLabels(questions []ctl.Question, labels []string) (all [][]int, _ error) {
	for i, question := range questions {
		// Each later question needs a label too.
		picks := pick(question, labels[:max(len(labels)-(len(questions)-1-i), 0)])
		if len(picks) == 0 {
			return nil, errNeedsOption(question)
		}
		labels = labels[len(picks):]
		all = append(all, picks)
	}
	if len(labels) > 0 {
		return nil, ctl.InvalidRequest.Errorf("%q answers no question; give one option for each, in turn", labels[0])
	}
	return all, nil
}

// pick returns the indexes of as many of the first labels as the question takes.
func pick(question ctl.Question, labels []string) (indexes []int) {
	for _, label := range labels {
		i := slices.Index(question.Options, label)
		if i < 0 {
			i = slices.IndexFunc(question.Options, func(option string) bool { return strings.EqualFold(option, strings.TrimSpace(label)) })
		}
		if i < 0 || slices.Contains(indexes, i) {
			break
		}
		indexes = append(indexes, i)
		if !question.Several {
			break
		}
	}
	return indexes
}

// strokesForText uses the entry after the options, which takes an answer of one's own.
func strokesForText(questions []ctl.Question, text string) ([]stroke, error) {
	if len(questions) > 1 || questions[0].Several {
		return nil, ctl.InvalidRequest.Errorf("--text answers a lone question that takes one answer; give options, or deny this and send a follow-up")
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		return nil, ctl.InvalidRequest.Errorf("an answer is one line")
	}
	return []stroke{{key: strconv.Itoa(len(questions[0].Options) + 1)}, {paste: text}, {key: "enter"}}, nil
}
