package mux

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

const (
	// frameInterval paces a busy pane. A quiet one's change goes out at once.
	frameInterval = 16 * time.Millisecond
	// unpacedFrames lets a new pane's prompt follow its blank screen at once.
	unpacedFrames = 2
	// maxUnpainted keeps a slow terminal from falling behind by a socket's worth of old frames.
	maxUnpainted = 2
)

// A framer remembers what one viewer has been sent.
type framer struct {
	*Viewer
	version uint64
	layout  *view.Layout
	mirrors map[string]*mirror
}

// A mirror is a shown pane as the viewer last got it.
type mirror struct {
	pane   *pane.Pane
	stop   func() // nil while it is not watched
	lines  []vt.Line
	cursor vt.Cursor
	modes  vt.InputModes
	frames int
	nextAt time.Time
}

// Stream sends frames until the viewer's call ends, send fails or no pane is left.
func (v *Viewer) Stream(send func(view.Frame) error) {
	defer v.w.guard.Contain("a viewer")
	f := framer{Viewer: v, mirrors: map[string]*mirror{}}
	defer f.show(nil)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-v.wake:
		case <-timer.C:
		case <-v.call.Done():
			return
		}
		frame, again := f.next()
		if !again.IsZero() {
			timer.Reset(time.Until(again))
		}
		if frame != nil && (send(*frame) != nil || frame.Goodbye != "") {
			return
		}
	}
}

// next returns what is new, if anything, and when a paced pane is due.
func (f *framer) next() (_ *view.Frame, again time.Time) {
	var frame view.Frame
	w := f.w
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.stopping:
		frame.Goodbye = "the server stopped"
	case w.active == nil:
		frame.Goodbye = "exited"
	case f.unpainted >= maxUnpainted:
		return nil, again
	case f.version != w.version:
		f.version = w.version
		if layout := w.describe(); !reflect.DeepEqual(layout, f.layout) {
			f.layout, frame.Layout = layout, layout
		}
		f.show(f.layout.Shown())
	}
	frame.Notices, f.notices = f.notices, nil
	urgent := ""
	if f.urgent > 0 {
		urgent = f.typedInto
	}
	w.unlocked(func() { frame.Screens, again = f.screens(urgent) })
	if frame.Layout == nil && frame.Screens == nil && frame.Notices == nil && frame.Goodbye == "" {
		return nil, again
	}
	if f.unpainted++; slices.ContainsFunc(frame.Screens, func(s view.Screen) bool { return s.Pane == urgent }) {
		f.urgent--
	}
	return &frame, again
}

// screens returns the changes in panes that are due, and when the next of the others is.
func (f *framer) screens(urgent string) (screens []view.Screen, again time.Time) {
	now := time.Now()
	for id, m := range f.mirrors {
		if id == urgent || !now.Before(m.nextAt) {
			if m.stop == nil {
				m.stop = m.pane.Watch(f.wake)
			}
			if screen, changed := m.update(id); changed {
				screens = append(screens, screen)
				if m.frames++; m.frames > unpacedFrames {
					m.nextAt = now.Add(frameInterval)
				}
			}
		}
		// Until it is due, a busy pane would only wake us to no purpose.
		if id != urgent && now.Before(m.nextAt) {
			if m.unwatch(); again.IsZero() || m.nextAt.Before(again) {
				again = m.nextAt
			}
		}
	}
	return screens, again
}

func (m *mirror) unwatch() {
	if m.stop != nil {
		m.stop()
		m.stop = nil
	}
}

// show follows exactly these panes.
func (f *framer) show(panes []view.Pane) {
	old := f.mirrors
	f.mirrors = make(map[string]*mirror, len(panes))
	for _, p := range panes {
		m := cmp.Or(old[p.ID], &mirror{})
		if shown := f.w.slots[p.ID].pane; shown != m.pane { // a resumed job gives a slot a new one
			m.unwatch()
			m.pane = shown
		}
		f.mirrors[p.ID] = m
		delete(old, p.ID)
	}
	for _, m := range old {
		m.unwatch()
	}
}

func (m *mirror) update(id string) (screen view.Screen, changed bool) {
	now := m.pane.Snapshot()
	screen = view.Screen{Pane: id, Rows: len(now.Lines), Cursor: now.Cursor, Modes: m.pane.Info().Modes}
	for y, line := range now.Lines {
		if y < len(m.lines) && line != m.lines[y] || y >= len(m.lines) && line != "" {
			screen.Lines = append(screen.Lines, view.Line{Row: y, Packed: []byte(line)})
		}
	}
	changed = screen.Lines != nil || len(m.lines) != screen.Rows || m.cursor != screen.Cursor || m.modes != screen.Modes
	m.lines, m.cursor, m.modes = now.Lines, screen.Cursor, screen.Modes
	return screen, changed
}
