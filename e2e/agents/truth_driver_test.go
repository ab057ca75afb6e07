//go:build agents

package agents

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/teams"
)

const (
	// A wait is late if it returns this long after the model's answer, and never returns past patience.
	promptness = 10 * time.Second
	patience   = 45 * time.Second
)

// A driver is the lead of one worker. It plays one episode after another, each of which leaves the worker at rest.
type driver struct {
	*world
	client   *ctl.Client
	truth    *oracle
	tally    *tally
	number   int
	provider string
	random   *rand.Rand

	job      ctl.ID
	pane     string
	cursor   uint64
	made     int
	episode  int
	accepted []*plan // in this episode
	refused  []*plan
	sleeper  atomic.Pointer[plan]  // the last that left a shell running
	found    atomic.Pointer[fault] // by the model
}

// A fault ends an episode, by a panic, and costs the worker.
type fault struct{ kind, detail string }

func (d *driver) fail(kind, format string, args ...any) {
	panic(fault{kind, fmt.Sprintf(format, args...)})
}

// suspect is fail for the model's goroutines.
func (d *driver) suspect(kind, format string, args ...any) {
	d.found.CompareAndSwap(nil, &fault{kind, fmt.Sprintf(format, args...)})
}

func (d *driver) must(err error) {
	if err != nil {
		d.fail(wrongState, "%v", err)
	}
}

func (d *driver) drive() {
	deck := d.deck()
	for d.tally.sent.Load() < int64(*turns) {
		d.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		for _, e := range deck {
			if d.job == "" {
				d.play(episode{name: "spawn", play: (*driver).spawn})
			}
			if d.job != "" && d.tally.sent.Load() < int64(*turns) {
				d.play(e)
			}
		}
	}
}

func (d *driver) deck() (deck []episode) {
	for _, e := range episodes {
		isChosen := *only == "" || slices.Contains(strings.Split(*only, ","), e.name)
		if isChosen && (e.provider == "" || e.provider == d.provider) {
			deck = append(deck, slices.Repeat([]episode{e}, e.weight)...)
		}
	}
	return deck
}

func (d *driver) play(e episode) {
	d.episode++
	d.accepted, d.refused = nil, nil
	d.tally.count(d.tally.episodes, e.name)
	defer func() {
		value := recover()
		f, isFault := value.(fault)
		if value != nil && !isFault {
			panic(value)
		}
		if found := d.found.Swap(nil); found != nil {
			f, isFault = *found, true
		}
		if isFault {
			d.report(e, f)
		}
	}()
	d.checkEvents(e.play(d))
	d.checkPrompts()
}

func (d *driver) report(e episode, f fault) {
	d.tally.addFault(f.kind, fmt.Sprintf("%s, %s: %.200s", d.provider, e.name, f.detail))
	result, _ := d.client.AgentResult(d.T.Context(), d.job)
	screen := regexp.MustCompile(`\n+`).ReplaceAllString(result.Content.Text, "\n")
	lines := strings.Split(screen, "\n")
	d.T.Errorf("%s, %s, at %s in %s: %s: %s\nevents: %s\n%s", d.provider, e.name, time.Now().Format("15:04:05.000"), d.pane,
		f.kind, f.detail, d.takeEvents(), strings.Join(lines[max(len(lines)-14, 0):], "\n"))
	_ = d.client.ActOnAgent(d.T.Context(), d.job, ctl.CloseAgent)
	d.found.Store(nil)
	d.job = ""
}

// oddTexts have the tag in place of %s.
var oddTexts = []string{
	"%s rename the key :name", "%s listen on :80", "!touch %s", "/help %s", "%s ends in a backslash\\", "%s look at @README", "%s costs $5 or $skill",
	"? %s", "# %s", "- %s is a list item", "& %s", "%s see /usr", "%s issue #12", "%s it's \"quoted\", `ticked` and $(expanded)", "%s\n\n\nblank lines", "%s 👨‍👩‍👧 :tada:",
}

// newPlan returns a prompt that is plain, CJK, odd or long.
func (d *driver) newPlan() *plan {
	d.made++
	p := &plan{tag: fmt.Sprintf("W%dN%dZ", d.number, d.made), driver: d, episode: d.episode, seen: make(chan struct{})}
	switch d.random.IntN(8) {
	case 0, 1:
		p.text = p.tag + " テストを直してください。请修复测试。한국어 🎉"
	case 2, 3:
		p.text = fmt.Sprintf(oddTexts[d.random.IntN(len(oddTexts))], p.tag)
	case 4:
		p.text = p.tag + strings.Repeat("\na line of a long prompt, with 日本語 and enough other words to fill a row", 2+d.random.IntN(80))
	default:
		p.text = p.tag + " do the next thing"
	}
	d.truth.add(p)
	d.tally.sent.Add(1)
	return p
}

func (d *driver) upTo(limit time.Duration) time.Duration {
	return time.Duration(d.random.Int64N(int64(limit)))
}

func (d *driver) send(p *plan) *plan {
	if !d.trySend(p) {
		d.fail(lost, "%s was refused for no reason", p.tag)
	}
	return p
}

// trySend allows for a clear refusal.
func (d *driver) trySend(p *plan) (accepted bool) {
	err := d.client.SendAgent(d.T.Context(), ctl.SendAgentRequest{JobID: d.job, Text: p.text, PressEnter: true})
	switch {
	case err == nil:
		d.accepted = append(d.accepted, p)
	case errors.Is(err, ctl.AgentBlocked):
		p.refused.Store(true)
		d.refused = append(d.refused, p)
		d.tally.refused.Add(1)
	default:
		d.fail(lost, "%.100q: %v", p.text, err)
	}
	return err == nil
}

func (d *driver) awaitSeen(p *plan) {
	select {
	case <-p.seen:
	case <-time.After(patience):
		d.fail(lost, "%.100q never reached the model", p.text)
	}
}

func (d *driver) wait(until string) ctl.Job {
	result, err := d.client.WaitAgent(d.T.Context(), ctl.WaitAgentRequest{JobID: d.job, Until: until, TimeoutSeconds: new(patience.Seconds())})
	d.must(err)
	if result.TimedOut {
		d.fail(never, "the job stays %s", result.Job.State)
	}
	return result.Job
}

func (d *driver) expect(until string, state ctl.State) ctl.Job {
	job := d.wait(until)
	if job.State != state {
		d.fail(wrongState, "it is %s (%.200s), not %s", job.State, teams.Text(job.Message), state)
	}
	return job
}

func (d *driver) answer() string {
	result, err := d.client.AgentResult(d.T.Context(), d.job)
	d.must(err)
	if result.Result == nil {
		return ""
	}
	return result.Result.Text
}

// expectAnswer waits for the answer to a prompt, and returns it.
func (d *driver) expectAnswer(p *plan) string {
	d.expect("settled", ctl.Succeeded)
	answeredAt := p.answeredAt.Load()
	switch {
	case answeredAt == nil:
		d.fail(early, "it succeeded before the model answered %s", p.tag)
	case time.Since(*answeredAt) > promptness:
		d.fail(late, "by %v", time.Since(*answeredAt))
	}
	got := d.answer()
	if !strings.HasPrefix(got, p.answer()) {
		d.fail(wrongAnswer, "%q, not %q", got, p.answer())
	}
	return got
}

func (d *driver) act(action ctl.AgentAction) {
	d.must(d.client.ActOnAgent(d.T.Context(), d.job, action))
}

// checkPrompts holds at the end of each episode.
func (d *driver) checkPrompts() {
	var last int64
	for _, p := range d.accepted {
		switch arrival := p.arrival.Load(); {
		case arrival == 0:
			d.fail(lost, "%.100q never reached the model", p.text)
		case arrival < last:
			d.fail(reordered, "%s overtook an earlier prompt", p.tag)
		default:
			last = arrival
		}
	}
	for _, p := range d.refused {
		gone, err := d.client.Wait(d.T.Context(), ctl.WaitRequest{PaneID: d.pane, Gone: p.tag, TimeoutSeconds: new(promptness.Seconds())})
		d.must(err)
		if gone.TimedOut || p.arrival.Load() != 0 {
			d.fail(altered, "%s was refused, but is in the prompt box or reached the model", p.tag)
		}
	}
}

// takeEvents returns the kinds of the worker's new events, each followed by a space.
func (d *driver) takeEvents() (kinds string) {
	events, err := d.client.Events(d.T.Context(), ctl.EventsRequest{AfterSequence: &d.cursor, TimeoutSeconds: new(0.0)})
	if err != nil {
		return fmt.Sprintf("(%v)", err)
	}
	d.cursor = events.LatestSequence
	for _, e := range events.Records {
		if e.PaneID == d.pane && e.Kind != "idle" {
			kinds += e.Kind + " "
		}
	}
	return kinds
}

func (d *driver) checkEvents(pattern string) {
	if kinds := d.takeEvents(); !regexp.MustCompile("^(" + pattern + ")$").MatchString(kinds) {
		d.fail(wrongEvents, "%q, not %q", kinds, pattern)
	}
}
