package viewer

import (
	"slices"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

const (
	maxNotices = 32
	// urgentFrames is enough for an echo and the redraw that follows it.
	urgentFrames = 4
)

// A Viewer is one attached TUI.
type Viewer struct {
	group     *Group
	id        string
	wake      chan struct{}
	refreshed chan struct{} // is wake for a change to the scene
	readOnly  bool
	cursor    *tabs.Cursor // only passed on, since the workspace's lock guards it

	// Guarded by the group's lock.
	size      view.Size
	host      *vt.Host
	blurred   bool
	aside     bool
	notices   []view.Notice
	handled   int // the serial of its last command
	unpainted int // frames on their way
	typedAt   time.Time
	typedInto string // the pane that last got input
	urgent    int    // how many of that pane's next frames skip the pacing
}

// A Look is how one viewer sees the workspace.
type Look struct {
	Client      string
	Cursor      *tabs.Cursor // nil for a mirror
	Area        layout.Rect
	AutoBorders bool
	ReadOnly    bool
	SetsSize    bool
	Watched     bool // its window has a person's focus
}

// Look returns the viewer's own.
func (v *Viewer) Look() Look {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	return v.look()
}

func (v *Viewer) look() Look {
	return Look{
		Client: v.id, Cursor: v.cursor, Area: layout.Area(v.size.Cols, v.size.Rows), AutoBorders: v.size.AutoBorders,
		ReadOnly: v.readOnly, SetsSize: !v.readOnly && !v.aside, Watched: !v.blurred,
	}
}

// ReadOnly reports whether it only watches.
func (v *Viewer) ReadOnly() bool { return v.readOnly }

// Leave takes the viewer out of its group.
func (v *Viewer) Leave() {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	if i := slices.Index(v.group.onlookers, v); i >= 0 {
		v.group.onlookers = slices.Delete(v.group.onlookers, i, i+1)
		return
	}
	v.leave()
	for _, other := range v.group.viewers {
		other.aside = false
	}
}

func (v *Viewer) leave() {
	v.group.viewers = slices.DeleteFunc(v.group.viewers, func(other *Viewer) bool { return other == v })
}

func (v *Viewer) use() {
	if !v.readOnly {
		v.aside = false
		v.leave()
		v.group.viewers = append(v.group.viewers, v)
	}
}

// Use makes this the driver, whose size and colours the panes get, and reports whether it was not already.
func (v *Viewer) Use() (changed bool) {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	changed = !v.readOnly && v.group.driver() != v
	v.use()
	return changed
}

// Resized notes the TUI's new size.
func (v *Viewer) Resized(size view.Size) {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	v.size = size
	if !size.Passive {
		v.use()
	}
}

// SetHost notes what the TUI has learnt of its terminal.
func (v *Viewer) SetHost(host vt.Host) {
	host.Version = ctl.Version
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	v.host = &host
}

// SetFocused notes whether the terminal's window has the focus, and reports whether that is news.
func (v *Viewer) SetFocused(focused bool) (changed bool) {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	changed = v.blurred == focused
	v.blurred = !focused
	return changed
}

// TypedInto lets a pane's next few frames go out at once.
func (v *Viewer) TypedInto(pane string) {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	v.typedAt = time.Now()
	v.typedInto = pane
	v.urgent = urgentFrames
	v.wakeUp()
}

// Painted notes that the TUI is done with a frame.
func (v *Viewer) Painted() {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	wasHeldBack := v.unpainted >= maxUnpainted
	v.unpainted--
	if wasHeldBack {
		v.wakeUp()
	}
}

// Handled notes that a command has been carried out, or refused.
func (v *Viewer) Handled(serial int) {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	v.typedAt = time.Now()
	v.handled = serial
	v.wakeUp()
}

// Complain shows text in the status line.
func (v *Viewer) Complain(text string) {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	v.notify(view.Notice{Kind: view.Problem, Text: text})
}

func (v *Viewer) notify(notice view.Notice) {
	onlyLatestMatters := notice.Kind == view.Clipboard || notice.Kind == view.Bell
	if onlyLatestMatters {
		v.notices = slices.DeleteFunc(v.notices, func(old view.Notice) bool { return old.Kind == notice.Kind })
	}
	if len(v.notices) == maxNotices {
		v.notices = v.notices[1:]
	}
	v.notices = append(v.notices, notice)
	v.wakeUp()
}

func (v *Viewer) wakeUp() { signal(v.wake) }

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
