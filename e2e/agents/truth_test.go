//go:build agents

package agents

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mytty-go/mytty/e2e/internal/mockmodel"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/e2e/teams"
)

var (
	turns   = flag.Int("turns", 0, "how many prompts the truth test sends; with 0 it is skipped")
	seed    = flag.Uint64("seed", 1, "picks the truth test's turns")
	busy    = flag.Int("busy", 0, "how many processes spin beside the truth test")
	workers = flag.String("workers", "claude,codex,claude,codex", "the providers of the truth test's workers")
	only    = flag.String("only", "", "the truth test's episodes, with commas between; by default all")
)

// The kinds of fault.
const (
	lost        = "prompts lost"
	doubled     = "prompts doubled"
	altered     = "prompts altered"
	reordered   = "prompts reordered"
	early       = "waits early"
	late        = "waits late"
	never       = "waits that never returned"
	wrongState  = "wrong states"
	wrongAnswer = "wrong answers"
	wrongEvents = "events missing or doubled"
)

// tally is the outcome of a whole run.
type tally struct {
	sent, refused, withdrawn atomic.Int64

	mu       sync.Mutex
	faults   map[string]int
	episodes map[string]int
	briefs   []string // a line for each fault, since the end of a log may be all that is kept
}

func (all *tally) addFault(kind, brief string) {
	all.count(all.faults, kind)
	all.mu.Lock()
	defer all.mu.Unlock()
	all.briefs = append(all.briefs, brief)
}

func (all *tally) count(in map[string]int, key string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	in[key]++
}

// TestTruth drives real workers through seeded turns, and holds all that mytty says of them to what the model saw.
func TestTruth(t *testing.T) {
	if *turns == 0 {
		t.Skip("run it with `make test-truth`")
	}
	w := &world{Lead: teams.Lead{Rig: rig.New(t)}}
	w.InitRepo()
	truth := &oracle{plans: map[string]*plan{}}
	w.Env = append(w.Env, mockmodel.Start(t, truth.script).Configure(t, w.Home, w.Dir)...)
	w.letCodexAsk()
	w.Ctl("session", "start")
	for range *busy {
		w.Open("--", "sh", "-c", "while :; do :; done")
	}

	all := &tally{faults: map[string]int{}, episodes: map[string]int{}}
	began := time.Now()
	var drivers sync.WaitGroup
	for i, provider := range strings.Split(*workers, ",") {
		d := &driver{world: w, client: w.Client(), truth: truth, tally: all, number: i, provider: provider, random: rand.New(rand.NewPCG(*seed, uint64(i)))}
		drivers.Go(d.drive)
	}
	drivers.Wait()

	report := fmt.Sprintf("%d turns in %.0f s, seed %d: %d refused, %d withdrawn by an interrupt or a denial\n",
		all.sent.Load(), time.Since(began).Seconds(), *seed, all.refused.Load(), all.withdrawn.Load())
	for _, kind := range []string{lost, doubled, altered, reordered, early, late, never, wrongState, wrongAnswer, wrongEvents} {
		report += fmt.Sprintf("%6d %s\n", all.faults[kind], kind)
	}
	t.Logf("%sepisodes: %v\n%s", report, all.episodes, strings.Join(all.briefs, "\n"))
}
