package shell

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// play applies marks, each at an offset that is its place in the list. "run TEXT" opens a command as typing one does.
func play(t *Tracker, marks ...string) string {
	for i, body := range marks {
		if text, isRun := strings.CutPrefix(body, "run "); isRun {
			t.Add(text, int64(i+1), time.Time{}).Sentinel = strings.HasPrefix(text, "far")
		} else {
			t.Apply(Mark{Body: body, Typed: "typed", Offset: int64(i + 1)})
		}
	}
	var all []string
	for _, c := range t.Commands {
		status := "open"
		if c.ExitCode != nil {
			status = fmt.Sprint(*c.ExitCode)
		}
		if c.Incomplete {
			status = "incomplete"
		}
		all = append(all, fmt.Sprintf("%q in %s %d-%d %s", c.Text, c.Directory, c.From, c.To, status))
	}
	return fmt.Sprintf("%s: %s", t.Phase, strings.Join(all, ", "))
}

func TestMarksBecomeCommands(t *testing.T) {
	const first, start = "D;0;mytty=s-1;cwd=/a;b=c", "C;mytty=s"
	for name, c := range map[string]struct {
		marks []string
		want  string
	}{
		"a person's":         {[]string{first, start, "E;mytty=s-1", "D;3;mytty=s-2"}, `prompt: "typed" in /a;b=c 2-3 3`},
		"named by the shell": {[]string{first, start + ";cmdline_url=a%0Ab;c%E6%9"}, `running: "a\nb;c" in /a;b=c 2-0 open`},
		"an empty line":      {[]string{first, "D;0;mytty=s-2"}, `prompt: `},
		"another's secret":   {[]string{first, start, "D;9", "D;9;mytty=t-2", "A"}, `running: "typed" in /a;b=c 2-0 open`},
		"its own recording":  {[]string{first, "D;0;mytty=s-2;cwd=/", start, first, start, "E;mytty=s-1", "D;0;mytty=s-2"}, `running: "typed" in / 3-0 open`},
		"not whole":          {[]string{first, "run x", "A;k=s;mytty=s"}, `continuing: "x" in /a;b=c 2-0 incomplete`},
		"never begun":        {[]string{first, "run )", "D;2;mytty=s-2"}, `prompt: ")" in /a;b=c 2-3 2`},
		"a sentinel in ssh":  {[]string{first, start, "run far", "C;sentinel=s-2", "D;1;sentinel=s-1x", "D;4;sentinel=s-2"}, `running: "typed" in /a;b=c 2-0 open, "far" in /a;b=c 4-6 4`},
		"and ssh is cut off": {[]string{first, start, "run far", "C;sentinel=s-2", "D;255;mytty=s-2"}, `prompt: "typed" in /a;b=c 2-5 255, "far" in /a;b=c 4-5 255`},
		"a bash with no PS0": {[]string{"E;mytty=s-none"}, `unmarked: `},
	} {
		tracker := &Tracker{Secret: "s"}
		if got := play(tracker, c.marks...); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
		// As a next server does.
		if again := play(tracker, replacingRuns(c.marks)...); again != c.want {
			t.Errorf("%s, replayed:\n got %s\nwant %s", name, again, c.want)
		}
	}
}

func replacingRuns(marks []string) (replayed []string) {
	for _, body := range marks {
		replayed = append(replayed, strings.TrimPrefix(body, "run "))
	}
	return replayed
}

func TestOnlyTheNewestCommandsAreKept(t *testing.T) {
	tracker := &Tracker{Secret: "s"}
	outer := tracker.Add("ssh", 0, time.Time{})
	for range MaxCommands + 10 {
		tracker.Abandon(tracker.Add("inner", 0, time.Time{}), nil, 1, time.Time{})
	}
	if len(tracker.Commands) != MaxCommands || tracker.Innermost() != outer || tracker.Find(12) != nil || tracker.Find(13) == nil {
		t.Errorf("kept %d commands, from %d on", len(tracker.Commands), tracker.Commands[1].ID)
	}
}
