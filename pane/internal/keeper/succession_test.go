package keeper

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func (s *succession) says(what kind, program string) {
	s.note(message{Kind: what, Command: []string{program, "server"}})
}

// delays returns the waits after n deaths, in milliseconds. Before each, live is what that server did.
func (s *succession) delays(n int, wasKilled bool, live func()) (waits []int64) {
	for range n {
		live()
		waits = append(waits, s.countDeath(wasKilled).Milliseconds())
	}
	return waits
}

func TestTheFirstTriesArePromptAndThenTheDelayDoublesUpToACap(t *testing.T) {
	long := []int64{0, 0, 0, 50, 100, 200, 400, 800, 1600, 3200, 5000}
	for name, c := range map[string]struct {
		serves, wasKilled bool
		want              []int64
	}{
		"crashes as it starts":   {false, false, long},
		"crashes as it serves":   {true, false, long},
		"is killed as it starts": {false, true, long},
		"is killed as it serves": {true, true, long[:7]},
	} {
		var s succession
		got := s.delays(200, c.wasKilled, func() {
			if c.serves {
				s.says(serving, "a")
			}
		})
		// So many that a shift by the count would overflow.
		want := slices.Concat(c.want, slices.Repeat(c.want[len(c.want)-1:], 200-len(c.want)))
		if !slices.Equal(got, want) {
			t.Errorf("a server that %s: %v", name, got)
		}
	}
}

func TestARunOfCrashesEndsWithAServerThatSettlesOrHandsOver(t *testing.T) {
	for name, c := range map[string]struct {
		said   kind
		served time.Duration
		want   []int64
	}{
		"settles":    {serving, settleTime, []int64{0, 0, 0, 50}},
		"hands over": {handOver, 0, []int64{0, 0, 0, 50}},
		"is brief":   {serving, 0, []int64{5000, 5000, 5000, 5000}},
	} {
		var s succession
		s.delays(20, false, func() {})
		s.says(c.said, "a")
		s.servingAt = s.servingAt.Add(-c.served)
		if got := s.delays(4, false, func() {}); !slices.Equal(got, c.want) {
			t.Errorf("after a server that %s: %v", name, got)
		}
	}
}

func ownProgram(t *testing.T) string {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe"
	}
	self, err := os.Executable()
	must(t, err)
	return self
}

func TestEachCommandGetsItsTriesAndThenTheKeepersOwnProgram(t *testing.T) {
	var s succession
	s.says(serving, "old")
	s.says(handOver, "new")
	for _, program := range []string{"new", "old", ownProgram(t), "new"} {
		for try := range triesPerCommand {
			s.countDeath(false)
			if got := s.command(); !slices.Equal(got, []string{program, "server"}) {
				t.Fatalf("try %d of %s is %q", try, program, got)
			}
		}
	}
}

func TestAServerThatServesKeepsItsTurn(t *testing.T) {
	var s succession
	s.says(serving, "old")
	s.says(handOver, "broken")
	s.delays(triesPerCommand+3, false, func() {})
	for range 3 * triesPerCommand {
		if got := s.command()[0]; got != "old" {
			t.Fatalf("the next is %s", got)
		}
		s.says(serving, "old")
		s.countDeath(false)
	}
}

func TestOnlyTheLatestCommandsAreKeptAndEachOnce(t *testing.T) {
	for said, want := range map[string]string{"a a": "a", "a b a": "a b", "a b c d": "d c b", "a b c a": "a c b", "a b c b": "b c a"} {
		var s succession
		for program := range strings.FieldsSeq(said) {
			s.says(serving, program)
		}
		var got []string
		for _, command := range s.commands {
			got = append(got, command[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s leaves %q, want %s", said, got, want)
		}
	}
}

func TestAServerIsWantedFromServingUntilLeaving(t *testing.T) {
	var s succession
	if s.isWanted() {
		t.Error("one that never served is to be replaced")
	}
	for _, what := range []kind{serving, handOver, leaving, handOver, leaving} {
		s.says(what, "a")
		if s.isWanted() != (what != leaving) {
			t.Errorf("after a message of kind %d, the commands are %q", what, s.commands)
		}
	}
}
