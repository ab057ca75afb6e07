package viewer

import (
	"time"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

const (
	// frameInterval paces a busy pane. A quiet one's change goes out at once.
	frameInterval = 16 * time.Millisecond
	// blurInterval paces a pane that nobody could follow by eye: each frame
	// has none of the last one's rows, or it prints blurRate bytes a second.
	blurInterval = 50 * time.Millisecond
	blurRate     = 8 << 20
	// unpacedFrames lets a new pane's prompt follow its blank screen at once.
	unpacedFrames = 2
)

// A mirror is a shown pane as the viewer last got it.
type mirror struct {
	pane   *pane.Pane
	stop   func() // nil while it is not watched
	lines  []vt.Line
	cursor vt.Cursor
	modes  vt.InputModes
	colors *vt.Colors
	frames int
	nextAt time.Time
	last   progress
}

// progress is how far a pane had got at a frame.
type progress struct {
	at       time.Time
	printed  int64
	scrolled int
}

// intervalAfter returns how long to wait for the next frame of a pane that has so many rows.
func (now progress) intervalAfter(before progress, rows int) time.Duration {
	elapsed := now.at.Sub(before.at)
	isRunningOn := elapsed < 2*blurInterval
	scrollsBy := now.scrolled-before.scrolled >= rows
	floods := float64(now.printed-before.printed) >= blurRate*max(elapsed, frameInterval).Seconds()
	if isRunningOn && (scrollsBy || floods) {
		return blurInterval
	}
	return frameInterval
}

// mirrors are by pane id.
type mirrors map[string]*mirror

// show follows exactly these panes.
func (all mirrors) show(shown map[string]*pane.Pane) {
	for id, m := range all {
		if shown[id] == nil {
			m.unwatch()
			delete(all, id)
		}
	}
	for id, p := range shown {
		if all[id] == nil {
			all[id] = &mirror{}
		}
		// An id gets a new pane when its program is replaced. The viewer still has the old one's rows.
		if m := all[id]; m.pane != p {
			m.unwatch()
			m.pane = p
		}
	}
}

// changes returns what is new in the panes that are due, and when the next of the others is.
// Output in a pane that is due signals wake.
func (all mirrors) changes(urgentPane string, wake chan<- struct{}) (screens []view.Screen, again time.Time) {
	now := time.Now()
	for id, m := range all {
		mustWait := func() bool { return id != urgentPane && now.Before(m.nextAt) }
		if !mustWait() {
			m.watch(wake)
			if screen, changed := m.update(id, now); changed {
				screens = append(screens, screen)
			}
		}
		// Until it is due, a busy pane would only wake us to no purpose.
		if mustWait() {
			m.unwatch()
			again = sooner(again, m.nextAt)
		}
	}
	return screens, again
}

func (m *mirror) watch(wake chan<- struct{}) {
	if m.stop == nil {
		m.stop = m.pane.Watch(wake)
	}
}

func (m *mirror) unwatch() {
	if m.stop != nil {
		m.stop()
		m.stop = nil
	}
}

func (m *mirror) update(id string, now time.Time) (screen view.Screen, changed bool) {
	current, info := m.pane.Glance(), m.pane.Info()
	screen = view.Screen{Pane: id, Rows: len(current.Lines), Cursor: current.Cursor, Modes: info.Modes, Colors: current.Colors}
	for y, line := range current.Lines {
		var old vt.Line // a row that is new to the viewer is blank
		if y < len(m.lines) {
			old = m.lines[y]
		}
		if line != old {
			screen.Lines = append(screen.Lines, view.Line{Row: y, Packed: []byte(line)})
		}
	}
	changed = screen.Lines != nil || len(m.lines) != screen.Rows || m.cursor != screen.Cursor || m.modes != screen.Modes || m.colors != screen.Colors
	if !changed {
		return screen, false
	}
	m.lines, m.cursor, m.modes, m.colors = current.Lines, screen.Cursor, screen.Modes, screen.Colors
	m.frames++
	reached := progress{now, info.Printed, current.HistoryEnd}
	if m.frames > unpacedFrames {
		m.nextAt = now.Add(reached.intervalAfter(m.last, screen.Rows))
	}
	m.last = reached
	return screen, true
}
