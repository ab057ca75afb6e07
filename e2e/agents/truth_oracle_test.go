//go:build agents

package agents

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
)

// A plan is one prompt, what the model is to do about it, and what became of it.
type plan struct {
	tag, text string
	driver    *driver
	episode   int

	delay time.Duration  // before the model's first step
	first mockmodel.Step // if it is blank, the model answers at once
	woken mockmodel.Step // its step when a background command ends, before it answers again

	seen       chan struct{} // closed when it first reaches the model
	arrival    atomic.Int64  // counts from 1, in the order that prompts got there
	answeredAt atomic.Pointer[time.Time]
	refused    atomic.Bool
}

func (p *plan) answer() string      { return "回答 " + strings.ToLower(p.tag) }
func (p *plan) wokenAnswer() string { return p.answer() + ", woken" }

// oracle is the model's side of the truth test. Prompts are told apart by their tags.
type oracle struct {
	mu       sync.Mutex
	plans    map[string]*plan
	arrivals int64
}

var (
	tagPattern = regexp.MustCompile(`W\d+N\d+Z`)
	// ownWords are what the CLIs say in the user's name.
	ownWords = regexp.MustCompile(`^\s*(\[Request interrupted|<[a-z_-]+>|This session is being continued|Another language model|Continue from where)`)
	// asksForSummary is each CLI's request to compact the conversation.
	asksForSummary = regexp.MustCompile(`(?i)summary of the conversation|CONTEXT CHECKPOINT COMPACTION`)
	// padding is what mytty may add: the workers' rules, and what keeps text from being run.
	padding = regexp.MustCompile(`(?s)You are a worker in a mytty pane.*did and found\.|[\s\\]`)
)

func (o *oracle) add(p *plan) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.plans[p.tag] = p
}

// audit checks every prompt in a request, and returns the plan of the latest.
func (o *oracle) audit(prompts []string) (latest *plan) {
	o.mu.Lock()
	defer o.mu.Unlock()
	inRequest := map[*plan]bool{}
	for _, prompt := range prompts {
		rest, tags := prompt, tagPattern.FindAllString(prompt, -1)
		for i, tag := range tags {
			p := o.plans[tag]
			if inRequest[p] {
				p.driver.suspect(doubled, "the model got %s twice", tag)
			}
			// A CLI may join the prompts that it has queued, each on lines of its own.
			isGlued := i > 0 && (p.episode != latest.episode || !strings.Contains(prompt, "\n"+p.text) && !strings.Contains(prompt, "\n "+p.text) && !strings.Contains(prompt, "\n\\"+p.text))
			if isGlued || !strings.Contains(rest, p.text) || p.refused.Load() {
				p.driver.suspect(altered, "for %.200q, refused %t, the model got %.400q", p.text, p.refused.Load(), prompt)
			}
			rest = strings.Replace(rest, p.text, "", 1)
			inRequest[p] = true
			latest = p
			if p.arrival.Load() == 0 {
				o.arrivals++
				p.arrival.Store(o.arrivals)
				close(p.seen)
			}
		}
		isTheCLIs := len(tags) == 0 && (ownWords.MatchString(prompt) || asksForSummary.MatchString(prompt))
		if latest != nil && !isTheCLIs && padding.ReplaceAllString(rest, "") != "" {
			latest.driver.suspect(altered, "the model got text that nobody sent: %.400q", rest)
		}
	}
	return latest
}

func (o *oracle) script(turn mockmodel.Turn) mockmodel.Step {
	p := o.audit(slices.Concat(turn.Earlier, []string{turn.Prompt}))
	if p == nil || asksForSummary.MatchString(turn.Prompt) {
		return mockmodel.Step{Text: "Nothing of note has happened."}
	}
	said := slices.Concat([]string{turn.Prompt}, turn.Outputs)
	woke := slices.IndexFunc(said, func(text string) bool { return strings.Contains(text, "<task-notification>") })
	text := p.answer()
	switch {
	case woke == len(said)-1:
		return p.driver.sleeper.Load().woken
	case woke >= 0:
		p = p.driver.sleeper.Load()
		text = p.wokenAnswer()
	case len(turn.Outputs) == 0:
		time.Sleep(p.delay) // the model's thinking
		if p.first != (mockmodel.Step{}) {
			return p.first
		}
	case p.first.Question != "":
		text = fmt.Sprint(text, " ", turn.Outputs)
	}
	p.answeredAt.Store(new(time.Now()))
	return mockmodel.Step{Text: text}
}
