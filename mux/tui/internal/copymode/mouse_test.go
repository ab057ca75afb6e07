package copymode

import (
	"testing"

	"github.com/mytty-go/mytty/vt"
)

func TestMouseScrollsAndCopies(t *testing.T) {
	type events = []vt.Mouse
	up, down := vt.Mouse{Button: vt.WheelUp}, vt.Mouse{Button: vt.WheelDown}
	press, drag, release := left(vt.Press, 0, 1), left(vt.Repeat, 1, 1), left(vt.Release, 1, 1)
	for _, c := range []struct {
		name, keys string
		events     events
		want       Result
		shown      string
	}{
		{"the wheel scrolls three rows", "", events{up, up, down}, Result{}, "r4|r5|r6"},
		{"the wheel exits at the bottom", "", events{up, down}, Result{Exit: true}, "r7|r8|r9"},
		{"unless something is selected", "0 v", events{down}, Result{}, "r7|r8|[r]9"},
		{"a drag copies and exits", "", events{press, drag, release}, Result{true, "r8"}, "r7|[r8]|r9"},
		{"scrolled back, it stays", "", events{up, press, drag, release}, Result{Copied: "r5"}, "r4|[r5]|r6"},
		{"what was copied does not hold the view", "", events{up, press, drag, release, down}, Result{Exit: true}, "r7|r8|r9"},
		{"a click exits", "", events{press, left(vt.Release, 0, 1)}, Result{Exit: true}, "r7|r8|r9"},
		{"scrolled back, a click stays", "", events{up, press, left(vt.Release, 0, 1)}, Result{}, "r4|r5|r6"},
		{"a drag past the top scrolls", "", events{left(vt.Press, 1, 0), left(vt.Repeat, -4, -2), left(vt.Release, -4, -2)}, Result{Copied: "r5\nr6\nr7"}, "[r5  ]|[r6  ]|[r7]"},
		{"a drag past the bottom scrolls", "g", events{press, left(vt.Repeat, 1, 3)}, Result{}, "[r1  ]|[r2  ]|[r3]"},
		{"events with no press do nothing", "", events{drag, release}, Result{}, "r7|r8|r9"},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := open(4, 3, numbered(10))
			got := keys(v, c.keys)
			for _, e := range c.events {
				got = v.Mouse(e)
			}
			if got != c.want || picture(v) != c.shown {
				t.Errorf("got %#v showing %q, want %#v showing %q", got, picture(v), c.want, c.shown)
			}
		})
	}
}

func TestDoubleClickCopiesAWordAndItsReleaseExits(t *testing.T) {
	for _, c := range []struct {
		output   string
		col, row int
		want     string
	}{
		{"a b_1.c", 3, 0, "b_1"},
		{"a bcdefghijk l", 0, 1, "bcdefghijk"},
		{"の日本語を", 5, 0, "日本語"},
		{"(~/a-b/c.go:12), x", 4, 0, "~/a-b/c.go:12"},
		{"in /資料/a.txt.", 5, 0, "/資料/a.txt"},
		{"cd ../..", 3, 0, "../.."},
		{"http://a.b/?c=d e", 1, 0, "http://a.b/?c=d"},
		{"a b", 1, 0, ""},
		{"a b", 7, 2, ""},
	} {
		v := open(8, 3, c.output)
		if got := v.SelectWord(c.col, c.row); got != (Result{Copied: c.want}) {
			t.Errorf("%q: got %#v, want %q", c.output, got, c.want)
		}
		if got := v.Mouse(left(vt.Release, c.col, c.row)); got != (Result{Exit: true}) {
			t.Errorf("%q: the release gave %#v", c.output, got)
		}
	}
}
