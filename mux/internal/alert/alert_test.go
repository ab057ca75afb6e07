package alert

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/events"
	"github.com/mytty-go/mytty/mux/internal/kept"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// A desk is a workspace whose agents all wait.
type desk struct {
	log     events.Log
	typedAt time.Time
	records kept.Records
	hangs   bool

	mu   sync.Mutex
	told []string
}

func (d *desk) start(t *testing.T) (stop func()) {
	var a *Alerter
	began := time.Now()
	a = New(Options{
		Events:    &d.log,
		Settings:  func() ([]string, time.Duration) { return []string{"tell"}, time.Minute },
		LastTyped: func() time.Time { return d.typedAt },
		Describe: func(id string) (view.Pane, string) {
			return view.Pane{ID: id, Title: id, Agent: view.Agent{State: ctl.WaitingApproval}}, "p"
		},
		Run: func(ctx context.Context, _ []string, alert Alert) error {
			if d.hangs {
				<-ctx.Done()
				return nil
			}
			d.mu.Lock()
			defer d.mu.Unlock()
			d.told = append(d.told, fmt.Sprint(alert.Agent, " at ", time.Since(began).Round(time.Second)))
			return nil
		},
		Keep: func() {
			d.mu.Lock()
			defer d.mu.Unlock()
			a.Keep(d.records)
		},
	}, maps.Clone(d.records))
	ctx, cancel := context.WithCancel(t.Context())
	go a.Collect(ctx)
	go a.Deliver(ctx)
	return func() {
		cancel()
		synctest.Wait()
	}
}

func (d *desk) ask(pane any) {
	d.log.AddAgent(ctl.Event{PaneID: fmt.Sprint(pane), Kind: "approval-requested"})
	synctest.Wait()
}

func (d *desk) expect(t *testing.T, skipped int, want ...string) {
	t.Helper()
	time.Sleep(time.Hour)
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.told) < skipped || !slices.Equal(d.told[skipped:], want) {
		t.Fatalf("it told %q", d.told)
	}
}

func TestPastABurstAlertsAreSpacedAndEachPaneKeepsItsLatest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &desk{records: kept.Records{}}
		defer d.start(t)()
		for range 1000 {
			d.ask("noisy")
		}
		d.ask("quiet")
		d.expect(t, burst, "noisy at 6s", "quiet at 12s")
	})
}

func TestARequestIsToldOnceTypingHasStoppedForLongEnough(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &desk{records: kept.Records{}, typedAt: time.Now().Add(-20 * time.Second)}
		defer d.start(t)()
		d.ask("a")
		d.expect(t, 0, "a at 40s")
	})
}

func TestTheNextServerTellsWhatTheLastHadNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &desk{records: kept.Records{}}
		stop := d.start(t)
		d.ask("told")
		d.hangs = true
		d.ask("cut off")
		stop()
		d.ask("between")
		d.hangs = false
		defer d.start(t)()
		d.expect(t, 0, "told at 0s", "cut off at 0s", "between at 0s")
	})
}
