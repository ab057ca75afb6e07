//go:build agents

package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/teams"
)

// An episode is some turns that belong together. Play returns a pattern for its events.
// Its sleeps are the lead's own timing, and wait for nothing.
type episode struct {
	name     string
	weight   int
	provider string // if only that one has the feature
	play     func(*driver) (events string)
}

var episodes = []episode{
	{"plain", 6, "", (*driver).plain},
	{"quick", 2, "", (*driver).quick},
	{"burst", 2, "", (*driver).burst},
	{"turn-end", 2, "", (*driver).asATurnEnds},
	{"dialog", 2, "", (*driver).asADialogOpens},
	{"approve", 2, "", (*driver).approve},
	{"deny", 1, "", (*driver).deny},
	{"question", 1, "claude", (*driver).question},
	{"interrupt", 2, "", (*driver).interrupt},
	{"stop-queued", 1, "", (*driver).stopWithAFollowUpQueued},
	{"error", 1, "", (*driver).apiError},
	{"cut", 1, "", (*driver).cutStream},
	{"background", 1, "claude", (*driver).background},
	{"compact", 1, "", func(d *driver) string { return d.command("/compact") }},
	{"clear", 1, "", func(d *driver) string { return d.command("/clear") }},
}

const (
	answered = "started succeeded "
	approved = "started approval-requested running "
	// Codex may work for an instant between a denial and its end.
	denied = "started approval-requested (running )?disconnected "
)

func (d *driver) spawn() string {
	p := d.newPlan()
	job, err := d.client.SpawnAgent(d.T.Context(), ctl.SpawnRequest{Provider: d.provider, Task: p.text})
	d.must(err)
	d.job, d.pane = job.JobID, string(job.PaneID)
	d.expectAnswer(p)
	return answered
}

func (d *driver) plain() string {
	p := d.newPlan()
	p.delay = d.upTo(200 * time.Millisecond)
	d.expectAnswer(d.send(p))
	return answered
}

// quick sends a second prompt while the first, which is answered at once, is under way.
func (d *driver) quick() string {
	d.send(d.newPlan())
	d.expectAnswer(d.send(d.newPlan()))
	return "(" + answered + "){1,2}"
}

func (d *driver) burst() string {
	var last *plan
	n := 3 + d.random.IntN(3)
	for range n {
		last = d.newPlan()
		last.delay = d.upTo(600 * time.Millisecond)
		d.send(last)
	}
	d.expectAnswer(last)
	return fmt.Sprintf("(%s){1,%d}", answered, n)
}

// approach sends a prompt, and returns at about the moment that the model acts on it.
func (d *driver) approach(p *plan) {
	p.delay = 700 * time.Millisecond
	d.awaitSeen(d.send(p))
	time.Sleep(300*time.Millisecond + d.upTo(600*time.Millisecond))
}

func (d *driver) asATurnEnds() string {
	d.approach(d.newPlan())
	var last *plan
	for range 1 + d.random.IntN(3) {
		last = d.send(d.newPlan())
	}
	d.expectAnswer(last)
	return "(" + answered + "){1,4}"
}

// asking returns a command that needs approval, and leaves a line each time that it runs. Some are long.
func (d *driver) asking(p *plan) mockmodel.Step {
	command := "sh -c 'echo ran >>" + strings.ToLower(p.tag) + "'"
	if d.random.IntN(4) == 0 {
		command += strings.Repeat("\ntrue "+strings.Repeat("長 and long ", 10), 12)
	}
	return mockmodel.Step{Command: strings.TrimSpace(command), Escalate: true}
}

func (d *driver) expectRequest(step mockmodel.Step, until string) {
	if message := teams.Text(d.expect(until, ctl.WaitingApproval).Message); !strings.Contains(message, step.Command) {
		d.fail(wrongState, "the request reads %.300q, not %.300q", message, step.Command)
	}
}

func (d *driver) expectRuns(p *plan, want int) {
	lines, _ := os.ReadFile(filepath.Join(d.Dir, strings.ToLower(p.tag)))
	if got := strings.Count(string(lines), "\n"); got != want {
		d.fail(wrongState, "the command ran %d times, not %d", got, want)
	}
}

func (d *driver) newAskingPlan() *plan {
	p := d.newPlan()
	p.first = d.asking(p)
	return p
}

func (d *driver) approve() string {
	p := d.send(d.newAskingPlan())
	d.expectRequest(p.first, "settled")
	d.expectRuns(p, 0)
	d.act(ctl.Approve)
	d.expectAnswer(p)
	d.expectRuns(p, 1)
	return approved + "succeeded "
}

func (d *driver) deny() string {
	p := d.send(d.newAskingPlan())
	d.expectRequest(p.first, "settled")
	d.act(ctl.Deny)
	d.expect("settled", ctl.Disconnected)
	d.expectRuns(p, 0)
	return denied
}

func (d *driver) asADialogOpens() string {
	asks := d.newAskingPlan()
	d.approach(asks)
	last := d.newPlan()
	if !d.trySend(last) {
		last = asks
	}
	// An agent may drop a call that it has not begun, in favour of the follow-up.
	if last != asks && d.wait("settled").State == ctl.Succeeded {
		d.expectAnswer(last)
		d.expectRuns(asks, 0)
		return answered
	}
	d.expectRequest(asks.first, "settled")
	d.expectRuns(asks, 0)
	d.act(ctl.Approve)
	d.expectAnswer(last)
	d.expectRuns(asks, 1)
	return approved + "succeeded (" + answered + ")?"
}

func (d *driver) question() string {
	p := d.newPlan()
	p.first.Question = "どちらにしますか?"
	d.send(p)
	if message := teams.Text(d.expect("settled", ctl.WaitingInput).Message); !strings.Contains(message, p.first.Question) {
		d.fail(wrongState, "the question reads %q", message)
	}
	request := []ctl.AnswerAgentRequest{{Options: []string{"A"}}, {Options: []string{"B"}}, {Text: "1 どちらでもない"}}[d.random.IntN(3)]
	request.JobID = d.job
	d.must(d.client.AnswerAgent(d.T.Context(), request))
	if got, want := d.expectAnswer(p), `"`+request.Text+strings.Join(request.Options, "")+`"`; !strings.Contains(got, want) {
		d.fail(wrongAnswer, "the model was told %q, not %s", got, want)
	}
	return "started input-requested running succeeded "
}

// withdraw notes that a prompt need not reach the model.
func (d *driver) withdraw(p *plan) {
	if p.arrival.Load() == 0 {
		d.accepted = slices.DeleteFunc(d.accepted, func(other *plan) bool { return other == p })
		d.tally.withdrawn.Add(1)
	}
}

func (d *driver) interrupt() string {
	p := d.newPlan()
	p.delay = d.upTo(600 * time.Millisecond)
	hangs := d.random.IntN(2) == 0
	if hangs {
		p.first = mockmodel.Step{Text: "thinking\n", Hang: true}
	}
	d.send(p)
	time.Sleep(d.upTo(800 * time.Millisecond))
	d.act(ctl.Interrupt)
	if job := d.wait("settled"); job.State == ctl.Succeeded && !hangs {
		d.expectAnswer(p)
		return answered
	}
	d.expect("settled", ctl.Disconnected)
	d.withdraw(p)
	return "started disconnected "
}

// stopWithAFollowUpQueued interrupts or denies a run that has yet to take a follow-up.
// That is then either answered, or the job says that it was not.
func (d *driver) stopWithAFollowUpQueued() string {
	first, denies := d.newPlan(), d.random.IntN(2) == 0
	if denies {
		first.first = d.asking(first)
		d.approach(first)
	} else {
		first.first = mockmodel.Step{Text: "thinking\n", Hang: true}
		first.delay = 4 * time.Second
		d.awaitSeen(d.send(first))
	}
	queued := d.newPlan()
	accepted := d.trySend(queued)
	if !denies {
		d.act(ctl.Interrupt)
	} else if d.wait("settled").State == ctl.WaitingApproval {
		d.act(ctl.Deny)
	}
	job := d.wait("settled")
	d.expectRuns(first, 0)
	const asked = "started (approval-requested (running )?)?"
	if job.State == ctl.Succeeded {
		d.expectAnswer(queued)
		return asked + "(disconnected started )?succeeded "
	}
	d.expect("settled", ctl.Disconnected)
	// An interrupt stops whichever run it finds, which may by then be the follow-up's.
	saysWithdrawn := strings.Contains(teams.Text(job.Message), "follow-up")
	if accepted && (saysWithdrawn || !denies) {
		d.withdraw(queued)
	}
	if accepted && saysWithdrawn {
		d.refused = append(d.refused, queued)
	}
	return asked + "disconnected (started disconnected )?"
}

func (d *driver) failWith(step mockmodel.Step) string {
	p := d.newPlan()
	p.first = step
	d.send(p)
	if job := d.expect("settled", ctl.Failed); job.Message == nil || d.answer() != "" {
		d.fail(wrongAnswer, "a failed run has the message %q and the answer %q", teams.Text(job.Message), d.answer())
	}
	return "started failed "
}

func (d *driver) apiError() string {
	return d.failWith(mockmodel.Step{Status: []int{400, 500}[d.random.IntN(2)]})
}

func (d *driver) cutStream() string {
	return d.failWith(mockmodel.Step{Text: "half an ans", Cut: true})
}

// background leaves a shell running. Its end starts a run that nobody sent, which asks for approval.
func (d *driver) background() string {
	p := d.newPlan()
	gate := strings.ToLower(p.tag) + ".open"
	p.first = mockmodel.Step{Command: "until [ -e " + gate + " ]; do sleep 0.1; done", Background: true}
	p.woken = d.asking(p)
	d.sleeper.Store(p)
	d.send(p)
	d.expectAnswer(p)
	d.checkEvents(answered)
	// Meanwhile its status says that it works, whatever happens.
	meanwhile := []func(*driver) string{(*driver).plain, (*driver).quick, (*driver).asATurnEnds, (*driver).apiError}
	d.checkEvents(meanwhile[d.random.IntN(len(meanwhile))](d))
	d.must(os.WriteFile(filepath.Join(d.Dir, gate), nil, 0o600))
	d.expectRequest(p.woken, "attention")
	d.act(ctl.Approve)
	if got := d.expectAnswer(p); got != p.wokenAnswer() {
		d.fail(wrongAnswer, "%q, not %q", got, p.wokenAnswer())
	}
	d.expectRuns(p, 1)
	return approved + "succeeded "
}

// command runs one of the CLI's own commands, which leaves the job's outcome alone, and then a turn.
func (d *driver) command(text string) string {
	d.checkEvents(d.plain())
	before := d.answer()
	d.must(d.client.Send(d.T.Context(), ctl.SendRequest{PaneID: d.pane, Text: text, PressEnter: true}))
	idle, err := d.client.Wait(d.T.Context(), ctl.WaitRequest{PaneID: d.pane, Until: "idle", TimeoutSeconds: new(patience.Seconds())})
	d.must(err)
	if idle.TimedOut {
		d.fail(never, "it is not idle after %s", text)
	}
	d.expect("settled", ctl.Succeeded)
	if got := d.answer(); got != before {
		d.fail(wrongAnswer, "%s made it %q", text, got)
	}
	// Compacting is work, and may be a run of its own.
	d.checkEvents(map[string]string{"/compact": "(" + answered + ")?"}[text])
	return d.plain()
}
