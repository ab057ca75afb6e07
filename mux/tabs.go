package mux

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/launch"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/vt"
)

// A tab is a layout of panes. It keeps the size at which it was last viewed.
type tab struct {
	id, name    string
	root        *layout.Node
	area        layout.Rect
	focus, last *slot
	zoomed      bool
	parks       string // the id of the tab whose finished panes it holds
}

// unviewedArea gives a lone pane 200x50 inside its border.
var unviewedArea = layout.Rect{W: 202, H: 52}

// The least room that auto leaves a pane, and that an explicit split does.
const (
	autoCols, autoRows = 40, 10
	minBoxW, minBoxH   = 4, 3
)

func (t *tab) title() string { return cmp.Or(t.name, t.focus.displayTitle()) }

func (t *tab) boxOf(s *slot) layout.Rect {
	boxes := t.root.Boxes(t.area)
	return boxes[slices.IndexFunc(boxes, func(b layout.Box) bool { return b.Pane == s.id })].Rect
}

func (w *Workspace) slotsOf(t *tab) (slots []*slot) {
	for _, box := range t.root.Boxes(t.area) {
		slots = append(slots, w.slots[box.Pane])
	}
	return slots
}

func (w *Workspace) focused() *slot {
	if w.active == nil {
		return nil
	}
	return w.active.focus
}

// A spot is where a pane is about to go: beside another, or in a new tab.
type spot struct {
	beside    *slot
	direction layout.Direction
	box       layout.Rect
}

// spotFor chooses a place next to anchor, or in a new tab if that is nil.
func (w *Workspace) spotFor(anchor *slot, direction string) (spot, error) {
	if anchor == nil {
		if area := w.viewers.Outlook().Area; area.W > 0 && len(w.tabs) == 0 {
			return spot{box: area}, nil
		}
		return spot{box: unviewedArea}, nil
	}
	d := layout.Direction(direction)
	if !d.Valid() {
		largest, d := layout.Largest(anchor.tab.root.Boxes(anchor.tab.area))
		half := layout.Half(largest.Rect, d)
		if inner := half.Inner(); inner.W < autoCols || inner.H < autoRows {
			return w.spotFor(nil, "")
		}
		return spot{w.slots[largest.Pane], d, half}, nil
	}
	half := layout.Half(anchor.tab.boxOf(anchor), d)
	if half.W < minBoxW || half.H < minBoxH {
		return spot{}, ctl.SplitFailed.Errorf("the pane is too small to split %s; use auto or a new tab", d)
	}
	return spot{anchor, d, half}, nil
}

// place puts a pane in its spot, and leaves the focus alone.
func (w *Workspace) place(s *slot, at spot) {
	if w.intact = nil; at.beside != nil {
		s.tab = at.beside.tab
		s.tab.root.Split(at.beside.id, at.direction, s.id)
	} else {
		s.tab = &tab{id: names.NewID(), root: &layout.Node{Pane: s.id}, area: at.box, focus: s}
		w.tabs, w.active = append(w.tabs, s.tab), cmp.Or(w.active, s.tab)
	}
	w.arrange(s.tab)
}

// unplace takes a pane out of its tab, and removes a tab that this empties.
func (w *Workspace) unplace(s *slot) {
	t := s.tab
	s.tab = nil
	if heir := t.root.Remove(s.id); heir != "" {
		if t.focus == s {
			t.focus, t.last, t.zoomed = cmp.Or(t.last, w.slots[heir]), nil, false
		} else if t.last == s {
			t.last = nil
		}
		t.zoomed = t.zoomed && t.root.First != nil
		w.arrange(t)
		return
	}
	i := slices.Index(w.tabs, t)
	w.tabs = slices.Delete(w.tabs, i, i+1)
	if w.previous == t {
		w.previous = nil
	}
	if w.active == t {
		if w.active, w.previous = w.previous, nil; w.active == nil && len(w.tabs) > 0 {
			w.active = w.tabs[max(i-1, 0)]
		}
	}
	w.arrange(w.active)
}

// arrange brings pane sizes and focus reports in line with the layout.
func (w *Workspace) arrange(t *tab) {
	defer w.touch()
	defer w.attend()
	if t == nil || w.stopping {
		return
	}
	if area := w.viewers.Outlook().Area; area.W > 0 && t == w.active {
		t.area = area
	}
	for _, box := range t.root.Boxes(t.area) {
		s := w.slots[box.Pane]
		if t.zoomed && s == t.focus {
			box.Rect = t.area
		}
		if inner := box.Inner(); s.pinned.W == 0 {
			s.pane.Resize(max(inner.W, 1), max(inner.H, 1))
		}
	}
}

// attend notes which pane a person is looking at, and tells programs that asked to know.
func (w *Workspace) attend() {
	var now *slot
	if w.viewers.Outlook().Watched {
		now = w.focused()
	}
	if now == w.attended {
		return
	}
	for _, s := range []*slot{w.attended, now} {
		if s != nil {
			s.seat.SetFocused(s == now)
			_ = s.pane.Type(func(m vt.InputModes) []byte { return m.AppendFocus(nil, s == now) }) // it may have ended
		}
	}
	w.attended = now
}

func (w *Workspace) focus(s *slot) {
	t := s.tab
	if t.focus != s {
		t.focus, t.last, t.zoomed = s, t.focus, false
	}
	if w.active != t {
		w.active, w.previous = t, w.active
	}
	w.arrange(t)
}

// Focus shows a pane and gives it the keyboard.
func (w *Workspace) Focus(_ Call, r ctl.FocusRequest) (ctl.OK, error) {
	return w.change(r.PaneID, func(s *slot) error {
		w.focus(s)
		return nil
	})
}

// Park moves a pane to the background tab that holds its own tab's finished work.
func (w *Workspace) Park(_ Call, r ctl.ParkRequest) (ctl.OK, error) {
	return w.change(r.PaneID, w.park)
}

func (w *Workspace) park(s *slot) error {
	source := s.tab
	if source.parks != "" {
		return ctl.AlreadyParked.Errorf("the pane is already in %s", source.name)
	}
	name := "done_" + source.title() + "_" + strings.ToLower(source.id[:8])
	if i := slices.IndexFunc(w.tabs, func(t *tab) bool { return t.parks == source.id }); i >= 0 {
		w.moveInto(w.tabs[i], s)
		return nil
	}
	w.unplace(s)
	w.place(s, spot{box: unviewedArea})
	s.tab.name, s.tab.parks = name, source.id
	return nil
}

// moveInto gives a pane from another tab half of t's largest.
func (w *Workspace) moveInto(t *tab, s *slot) {
	w.unplace(s)
	largest, direction := layout.Largest(t.root.Boxes(t.area))
	w.place(s, spot{beside: w.slots[largest.Pane], direction: direction})
}

// Resize pins a pane's size.
func (w *Workspace) Resize(_ Call, r ctl.ResizeRequest) (ctl.OK, error) {
	if err := launch.CheckSize(r.Cols, r.Rows); err != nil {
		return ctl.OK{}, err
	}
	return w.change(r.PaneID, func(s *slot) error {
		s.pinned = layout.Rect{W: r.Cols, H: r.Rows}
		s.pane.Resize(r.Cols, r.Rows)
		return nil
	})
}

// followViewers gives the panes the size and colours of the viewer that was used last.
func (w *Workspace) followViewers() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if host := w.viewers.Outlook().Host; host != nil && *host != w.host {
		w.host = *host
		for _, s := range w.slots {
			s.pane.SetHost(w.host)
		}
	}
	w.arrange(w.active)
}
