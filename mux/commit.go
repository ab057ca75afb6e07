package mux

import (
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/vt"
)

// commit is how panes and tabs change. It runs change under the lock, and works out what that
// means for each pane. Then, without the lock, it resizes them, and has it all shown and saved.
func (w *Workspace) commit(change func() error) (err error) {
	var unfitted []*slot
	w.locked(func() {
		w.markUnkept()
		err = change()
		w.arrange()
		unfitted = w.unfitted
		w.unfitted = nil
	})
	for _, s := range unfitted {
		s.fit()
	}
	w.touch()
	return err
}

// commitTo is commit for a request about one pane.
func (w *Workspace) commitTo(target string, change func(*slot) error) (ctl.OK, error) {
	target = w.resolve(target)
	return ctl.OK{}, w.commit(func() error {
		s, err := w.find(target)
		if err != nil {
			return err
		}
		return change(s)
	})
}

// followViewers commits a change in the viewers' sizes, colours or focus.
func (w *Workspace) followViewers() { _ = w.commit(func() error { return nil }) }

// touch has a change shown and saved. It may be called under any lock.
func (w *Workspace) touch() {
	w.saver.Changed()
	w.viewers.Refresh()
}

// arrange brings each pane's wanted size, colours and focus in line with the tabs and the viewers.
func (w *Workspace) arrange() {
	if w.stopping {
		return
	}
	outlook := w.viewers.Outlook()
	w.followLastUsed(outlook.Looks)
	var sizing []tabs.Client
	var focused []*slot
	for _, look := range outlook.Looks {
		client := w.clientFor(look)
		if look.SetsSize {
			sizing = append(sizing, client)
		}
		if s := w.slots[client.Cursor.Focused()]; s != nil && look.Watched {
			focused = append(focused, s)
		}
	}
	w.tabs.Fit(sizing)
	for _, size := range w.tabs.TakeSizes() {
		s := w.slots[size.Pane]
		s.room = dimensions{size.Cols, size.Rows}
		s.seat.SetProject(jobProject(w.tabs.TabOf(s.id).Project()))
		w.refit(s)
	}
	if outlook.Host != nil && *outlook.Host != *w.host {
		w.host = outlook.Host
		for _, s := range w.slots {
			w.refit(s)
		}
	}
	w.setFocused(focused)
}

func (w *Workspace) setFocused(now []*slot) {
	before := w.focused
	w.focused = now
	for _, s := range slices.Concat(before, now) {
		if isFocused := w.isFocused(s); isFocused != slices.Contains(before, s) {
			s.seat.SetFocused(isFocused)
			w.refit(s)
		}
	}
}

func (w *Workspace) isFocused(s *slot) bool { return slices.Contains(w.focused, s) }

func (w *Workspace) currentHost() vt.Host {
	w.mu.Lock()
	defer w.mu.Unlock()
	return *w.host
}

// dimensions are a pane's size. The zero value is no size.
type dimensions struct{ cols, rows int }

// A fitting is what a pane's terminal is told of its surroundings.
type fitting struct {
	size    dimensions
	host    *vt.Host
	focused bool
}

// refit notes a pane's surroundings, for the end of this commit.
func (w *Workspace) refit(s *slot) {
	s.wanted.Store(&fitting{size: s.size(), host: w.host, focused: w.isFocused(s)})
	w.unfitted = append(w.unfitted, s)
}

// fit tells the pane what was last wanted for it. A resize reflows the history, so
// no other lock is held. Commits that overlap may get here in either order.
func (s *slot) fit() {
	s.fitting.Lock()
	defer s.fitting.Unlock()
	wanted := *s.wanted.Load()
	if wanted.host != s.fitted.host {
		s.pane.SetHost(*wanted.host)
	}
	if wanted.size != s.fitted.size {
		s.pane.Resize(wanted.size.cols, wanted.size.rows)
	}
	if wanted.focused != s.fitted.focused {
		_ = s.pane.Type(func(m vt.InputModes) []byte { return m.AppendFocus(nil, wanted.focused) }) // it may have ended
	}
	s.fitted = wanted
}
