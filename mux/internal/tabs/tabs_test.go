package tabs

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "11") // -rapid.seed=0 tries others
	_ = flag.Set("rapid.checks", "300")
	os.Exit(m.Run())
}

// A world is a set with two clients, and what its owner would know: which panes exist, and the sizes it was told.
type world struct {
	set     *Set
	cursors []*Cursor
	sizes   map[string]Size
	made    int
}

func newWorld() *world {
	w := &world{sizes: map[string]Size{}}
	w.set = New("D", func() string { return w.name("T") })
	w.cursors = []*Cursor{w.set.NewCursor(), w.set.NewCursor()}
	return w
}

func (w *world) name(prefix string) string {
	w.made++
	return fmt.Sprint(prefix, w.made)
}

func (w *world) place(spot Spot) string {
	pane := w.name("p")
	w.set.Place(pane, spot)
	w.sizes[pane] = Size{}
	return pane
}

func (w *world) remove(pane string) {
	w.set.Remove(pane)
	delete(w.sizes, pane)
}

func (w *world) pane(t *rapid.T) string {
	if len(w.sizes) == 0 {
		t.Skip("no pane")
	}
	return rapid.SampledFrom(slices.Sorted(maps.Keys(w.sizes))).Draw(t, "pane")
}

func (w *world) focus() (panes []string) {
	for _, c := range w.cursors {
		panes = append(panes, c.Focused())
	}
	return panes
}

func saved(c *Cursor) string {
	text, _ := json.Marshal(Save(c, func(id string) *string { return &id }))
	return string(text)
}

var (
	sides      = rapid.SampledFrom([]layout.Direction{layout.Left, layout.Right, layout.Up, layout.Down})
	directions = rapid.OneOf(sides, rapid.Just[layout.Direction](""))
	percents   = rapid.IntRange(1, 99)

	projectNames = rapid.SampledFrom([]string{"default", "shop", "基盤", ""})
)

// byScript is a change that may be refused, and then changes nothing. Either way it moves nobody's keyboard.
func (w *world) byScript(change func(*rapid.T) error) func(*rapid.T) {
	return func(t *rapid.T) {
		focus, before := w.focus(), saved(w.cursors[0])
		err := change(t)
		if err != nil && (saved(w.cursors[0]) != before || !errors.As(err, new(*ctl.Error))) {
			t.Fatalf("%v, yet\n%s became\n%s", err, before, saved(w.cursors[0]))
		}
		if focus[0] != "" && !slices.Equal(w.focus(), focus) {
			t.Fatalf("the focus went from %v to %v", focus, w.focus())
		}
	}
}

func (w *world) actions() map[string]func(*rapid.T) {
	s := w.set
	cursor := func(t *rapid.T) *Cursor { return w.cursors[rapid.IntRange(0, 1).Draw(t, "client")] }
	project := func(t *rapid.T) *Project { return s.projects[rapid.IntRange(0, len(s.projects)-1).Draw(t, "project")] }
	split := w.byScript(func(t *rapid.T) error {
		spot, err := s.SpotBeside(w.pane(t), directions.Draw(t, "direction"), rapid.OneOf(rapid.Just(0), percents).Draw(t, "percent"))
		if err != nil {
			return err
		}
		pane := w.place(spot)
		if got := s.TabOf(pane).BoxOf(pane); got != spot.Box || isTooSmall(got) {
			t.Fatalf("it was promised %v and got %v", spot.Box, got)
		}
		return nil
	})
	return map[string]func(*rapid.T){
		"":            w.check,
		"split":       split,
		"split again": split,
		"split more":  split,
		"new tab": w.byScript(func(t *rapid.T) error {
			w.place(OwnTab(project(t), UnviewedArea))
			return nil
		}),
		"new project": w.byScript(func(t *rapid.T) error {
			p, err := s.NewProject(projectNames.Draw(t, "name"), "/dir")
			if err == nil {
				w.place(OwnTab(p, UnviewedArea))
			}
			return err
		}),
		"worker": w.byScript(func(t *rapid.T) error {
			p := project(t)
			pane := w.place(s.SpotForWorker(w.pane(t), p))
			if tab := s.TabOf(pane); tab.project != p || isCramped(tab.BoxOf(pane)) {
				t.Fatalf("it got %v in %s", tab.BoxOf(pane), tab.project.name)
			}
			return nil
		}),
		"popup": w.byScript(func(t *rapid.T) error {
			w.place(s.PopupOver(w.pane(t)))
			return nil
		}),
		"rotate": w.byScript(func(t *rapid.T) error {
			tab := s.TabOf(w.pane(t))
			before := tab.Panes()
			s.Rotate(tab)
			if !slices.Equal(tab.Panes(), append(before[1:], before[0])) {
				t.Fatalf("%v became %v", before, tab.Panes())
			}
			return nil
		}),
		"swap": w.byScript(func(t *rapid.T) error {
			a, b := w.pane(t), w.pane(t)
			tab, box := s.TabOf(a), s.TabOf(a).BoxOf(a)
			s.Swap(a, b)
			if s.TabOf(b) != tab || tab.BoxOf(b) != box {
				t.Fatalf("%s did not get the place of %s", b, a)
			}
			return nil
		}),
		"move": w.byScript(func(t *rapid.T) error {
			pane, to, side := w.pane(t), w.pane(t), directions.Draw(t, "direction")
			if err := s.Move(pane, to, side); err != nil {
				return err
			}
			tab := s.TabOf(to)
			if next, _ := layout.Neighbour(tab.Boxes(), to, side); s.TabOf(pane) != tab || side != "" && next != pane {
				t.Fatalf("%s is not %s of %s", pane, side, to)
			}
			return nil
		}),
		"move out": w.byScript(func(t *rapid.T) error {
			s.MoveToOwnTab(w.pane(t))
			return nil
		}),
		"share": w.byScript(func(t *rapid.T) error { return s.SetShare(w.pane(t), percents.Draw(t, "percent")) }),
		"grow": w.byScript(func(t *rapid.T) error {
			return s.Grow(w.pane(t), sides.Draw(t, "side"), rapid.Int().Draw(t, "cells"))
		}),
		"arrange": w.byScript(func(t *rapid.T) error {
			tab := s.TabOf(w.pane(t))
			order := tab.Panes()
			err := s.Arrange(tab, rapid.SampledFrom(ctl.Allowed(ctl.LayoutTabRequest{}, "layout")).Draw(t, "layout"))
			if !slices.Equal(tab.Panes(), order) {
				t.Fatalf("%v became %v", order, tab.Panes())
			}
			return err
		}),
		"renumber": w.byScript(func(t *rapid.T) error {
			tab, number := s.TabOf(w.pane(t)), rapid.IntRange(-1, 4).Draw(t, "number")
			err := s.Renumber(tab, number)
			if err == nil && s.Numbered(tab.project, number) != tab {
				t.Fatalf("%s is not number %d", tab.id, number)
			}
			return err
		}),
		"remove": func(t *rapid.T) {
			pane, focus, numbers := w.pane(t), w.focus(), map[*Tab]int{}
			for _, tab := range s.tabs {
				numbers[tab] = tab.number
			}
			w.remove(pane)
			if slices.ContainsFunc(s.tabs, func(tab *Tab) bool { return tab.number != numbers[tab] }) {
				t.Fatalf("closing %s renumbered a tab", pane)
			}
			for i, now := range w.focus() {
				if focus[i] != pane && now != focus[i] {
					t.Fatalf("closing %s moved the focus from %s to %s", pane, focus[i], now)
				}
			}
		},
		"park": func(t *rapid.T) { _ = s.Park(w.pane(t), "title") },
		"sync": func(t *rapid.T) { s.Sync(s.TabOf(w.pane(t)), rapid.Bool().Draw(t, "on")) },
		"zoom": func(t *rapid.T) {
			zooming, other := w.cursors[0], w.cursors[1]
			pane, focus := w.pane(t), other.Focused()
			zooming.Zoom(pane)
			if other.Focused() != focus || !slices.Equal(zooming.Visible(s.TabOf(pane)), []string{pane}) {
				t.Fatalf("after a zoom of %s, the other client is at %s", pane, other.Focused())
			}
		},
		"unzoom": func(t *rapid.T) { s.Unzoom(w.pane(t)) },
		"focus":  func(t *rapid.T) { cursor(t).Focus(w.pane(t)) },
		"fit": func(t *rapid.T) {
			var clients []Client
			for range rapid.IntRange(0, 2).Draw(t, "clients") {
				area := layout.Area(rapid.IntRange(1, 300).Draw(t, "cols"), rapid.IntRange(1, 80).Draw(t, "rows"))
				clients = append(clients, Client{Cursor: cursor(t), Area: area})
			}
			s.Fit(clients)
		},
	}
}

// check holds after every change.
func (w *world) check(t *rapid.T) {
	for _, size := range w.set.TakeSizes() {
		if _, exists := w.sizes[size.Pane]; !exists {
			t.Fatalf("a size for %s, which is gone", size.Pane)
		}
		w.sizes[size.Pane] = size
	}
	placed := 0
	for _, tab := range w.set.Tabs() {
		cells := 0
		for _, box := range tab.Boxes() {
			placed++
			cells += box.W * box.H
			if box.Pane == tab.zoomed {
				box.Rect = tab.area
			}
			cols, rows := SizeIn(box.Rect)
			if tab.parks != "" {
				cols, rows = max(cols, 40), max(rows, 10)
			}
			if w.set.TabOf(box.Pane) != tab || w.sizes[box.Pane] != (Size{box.Pane, cols, rows}) {
				t.Fatalf("%s has %v in %s, and was told %v", box.Pane, box.Rect, tab.id, w.sizes[box.Pane])
			}
		}
		if cells != tab.area.W*tab.area.H || tab.zoomed != "" && !tab.isSplit() {
			t.Fatalf("%s is not tiled: %+v", tab.id, tab)
		}
		for _, c := range w.cursors {
			focus, last := c.FocusIn(tab), c.LastIn(tab)
			if w.set.TabOf(focus) != tab || last != "" && (w.set.TabOf(last) != tab || last == focus) {
				t.Fatalf("in %s the focus is %q, the last %q and the zoom %q", tab.id, focus, last, tab.zoomed)
			}
		}
	}
	if placed != len(w.sizes) || len(w.set.tabOf) != placed {
		t.Fatalf("%d panes are placed, of %d", placed, len(w.sizes))
	}
	for i, tab := range w.set.tabs {
		if i > 0 && inBarOrder(w.set.tabs[i-1], tab) >= 0 || w.set.FindProject(tab.project.name) != tab.project {
			t.Fatalf("%s is number %d of %s, out of order or in no project", tab.id, tab.number, tab.project.name)
		}
	}
	for _, p := range w.set.projects[1:] {
		if len(w.set.TabsOf(p)) == 0 {
			t.Fatalf("%s has no tab", p.name)
		}
	}
	for _, c := range w.cursors {
		if slices.Contains(c.Shown(), nil) {
			t.Fatalf("%s floats over nothing", c.Active().id)
		}
		isOpen := func(tab *Tab) bool { return slices.Contains(w.set.Tabs(), tab) }
		if isOpen(c.Active()) != (placed > 0) || c.Previous() != nil && (!isOpen(c.Previous()) || c.Previous() == c.Active()) || len(c.focus) != len(w.set.Tabs()) {
			t.Fatalf("a cursor is at %v after %v", c.Active(), c.Previous())
		}
	}
}

func anyWorld(t *rapid.T) *world {
	w := newWorld()
	t.Repeat(w.actions())
	return w
}

func TestAnyChangesLeaveTheTabsWhole(t *testing.T) { rapid.Check(t, func(t *rapid.T) { anyWorld(t) }) }

func TestWhatIsSavedComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyWorld(t).cursors[0]
		after := New("D", nil).NewCursor()
		Restore(after, Save(before, func(id string) *string { return &id }), func(id *string) string { return *id })
		if saved(after) != saved(before) {
			t.Fatalf("%s came back as\n%s", saved(before), saved(after))
		}
		after.Recall(before.Recent())
		if !reflect.DeepEqual(after.Recent(), before.Recent()) || saved(after) != saved(before) {
			t.Fatalf("%+v came back as %+v", before.Recent(), after.Recent())
		}
	})
}

func TestReinstatingUndoesRemovals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := anyWorld(t)
		c := w.cursors[0]
		before := saved(c)
		var traces []Trace
		for range rapid.IntRange(0, len(w.sizes)).Draw(t, "deaths") {
			pane := w.pane(t)
			traces = append(traces, c.Trace(pane))
			w.remove(pane)
		}
		left, fork := saved(c), c.Fork()
		for _, trace := range slices.Backward(traces) {
			fork.Reinstate(trace)
		}
		if saved(fork) != before || saved(c) != left {
			t.Fatalf("%s came back as\n%s", before, saved(fork))
		}
	})
}

func TestReinstatingAfterOtherChangesLosesNoPane(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld()
		var traces []Trace
		actions := w.actions()
		actions["die"] = func(t *rapid.T) {
			pane := w.pane(t)
			traces = append(traces, w.cursors[0].Trace(pane))
			w.remove(pane)
		}
		t.Repeat(actions)
		for _, trace := range slices.Backward(traces) {
			w.cursors[0].Reinstate(trace)
			w.sizes[trace.pane] = Size{}
			w.check(t)
		}
	})
}

func TestEvenLayoutsDifferByACellAtMost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		panes := make([]string, rapid.IntRange(1, 40).Draw(t, "panes"))
		var widths []int
		for _, box := range layout.Preset("even-horizontal", panes).Boxes(layout.Area(rapid.IntRange(1, 1000).Draw(t, "cols"), 5)) {
			widths = append(widths, box.W)
		}
		if slices.Max(widths)-slices.Min(widths) > 1 {
			t.Fatalf("the widths are %v", widths)
		}
	})
}

func TestNextPresetGoesRoundThoseThatDiffer(t *testing.T) {
	for panes, want := range map[int]int{2: 4, 5: 5} {
		w := newWorld()
		first := w.place(OwnTab(w.set.Default(), UnviewedArea))
		for range panes - 1 {
			spot, _ := w.set.SpotBeside(first, "", 0)
			w.place(spot)
		}
		tab, seen := w.set.TabOf(first), map[string]bool{}
		for range want {
			name := tab.NextPreset()
			seen[name] = true
			_ = w.set.Arrange(tab, name)
		}
		if len(seen) != want || !seen[tab.NextPreset()] {
			t.Errorf("%d panes went through %v", panes, seen)
		}
	}
}
