package viewer

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
)

const (
	// maxUnpainted keeps a slow terminal from falling behind by a socket's worth of old frames.
	maxUnpainted = 2
	// A scene describes every pane, and each spinner in a title changes it. So after
	// a run of sceneBurst changes, those that no person asked for go out sceneInterval apart.
	sceneBurst    = 8
	sceneInterval = 50 * time.Millisecond
)

// Scene is what one viewer should show.
type Scene struct {
	Layout *view.Layout
	// Shown has the pane behind each id that the layout shows.
	Shown map[string]*pane.Pane
	// Goodbye, if set, says why there is nothing more to show. The rest is then empty.
	Goodbye string
}

// A Source returns the current Scene.
type Source func() Scene

// A framer remembers what one viewer has been sent. Only that viewer's Stream uses it.
type framer struct {
	*Viewer
	source                      Source
	scene                       *Scene
	version                     uint64    // the group's, as of scene
	isNew                       bool      // scene has not been compared with sent
	sceneAt                     time.Time // when the next is due
	sceneIsOwed                 bool      // it has changed, and is not yet due
	sent                        *view.Layout
	handledInScene, handledSent int
	mirrors                     mirrors
}

// Stream sends frames until ctx ends, send fails or the scene says goodbye.
func (v *Viewer) Stream(ctx context.Context, source Source, send func(view.Frame) error) {
	f := &framer{Viewer: v, source: source, mirrors: mirrors{}}
	defer f.mirrors.show(nil)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		refreshed := v.refreshed
		if f.sceneIsOwed {
			refreshed = nil
		}
		select {
		case <-v.wake:
		case <-refreshed:
		case <-timer.C:
		case <-ctx.Done():
			return
		}
		frame, again := f.next()
		if f.sceneIsOwed {
			again = sooner(again, f.sceneAt)
		}
		if !again.IsZero() {
			timer.Reset(time.Until(again))
		}
		if frame == nil {
			continue
		}
		if err := send(*frame); err != nil || frame.Goodbye != "" {
			return
		}
	}
}

// next returns what is new, if anything, and when a paced pane is due.
func (f *framer) next() (_ *view.Frame, again time.Time) {
	f.updateScene()
	if f.scene.Goodbye != "" {
		return &view.Frame{Notices: f.takeNotices(), Goodbye: f.scene.Goodbye}, again
	}
	urgentPane, heldBack := f.pace()
	if heldBack {
		return nil, again
	}
	frame := view.Frame{Layout: f.takeLayout(), Notices: f.takeNotices(), Handled: f.takeHandled()}
	frame.Screens, again = f.mirrors.changes(urgentPane, f.wake)
	if frame.Layout == nil && frame.Screens == nil && frame.Notices == nil && frame.Handled == 0 {
		return nil, again
	}
	f.count(frame)
	return &frame, again
}

func (f *framer) updateScene() {
	f.group.mu.Lock()
	version, question := f.group.version, f.group.firstQuestion()
	isAwaited := f.handled != f.handledInScene || len(f.notices) > 0
	f.handledInScene = f.handled
	f.group.mu.Unlock()
	now := time.Now()
	hasChanged := f.scene == nil || version != f.version
	f.sceneIsOwed = hasChanged && now.Before(f.sceneAt) && !isAwaited
	if !hasChanged || f.sceneIsOwed {
		return
	}
	f.chargeScene(now)
	scene := f.source()
	if scene.Layout != nil {
		scene.Layout.Question = question
	}
	f.scene = &scene
	f.version = version
	f.isNew = true
}

// chargeScene puts off the next. Time that went unused counts, up to a burst's worth.
func (f *framer) chargeScene(now time.Time) {
	unused := min(max(now.Sub(f.sceneAt), 0), sceneBurst*sceneInterval)
	f.sceneAt = now.Add(sceneInterval - unused)
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}

// takeLayout returns the layout, if the viewer has yet to get it.
func (f *framer) takeLayout() *view.Layout {
	if !f.isNew {
		return nil
	}
	f.isNew = false
	f.mirrors.show(f.scene.Shown)
	if reflect.DeepEqual(f.scene.Layout, f.sent) {
		return nil
	}
	f.sent = f.scene.Layout
	return f.sent
}

// takeHandled returns the serial of the last command that the scene reflects, if the viewer has yet to get it.
func (f *framer) takeHandled() int {
	if f.handledInScene == f.handledSent {
		return 0
	}
	f.handledSent = f.handledInScene
	return f.handledSent
}

// pace returns the pane whose change may not wait, if any, and whether the TUI is too far behind for a frame.
func (v *Viewer) pace() (urgentPane string, heldBack bool) {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	if v.urgent > 0 {
		urgentPane = v.typedInto
	}
	return urgentPane, v.unpainted >= maxUnpainted
}

func (v *Viewer) takeNotices() []view.Notice {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	notices := v.notices
	v.notices = nil
	return notices
}

// count notes a frame that is about to go out.
func (v *Viewer) count(frame view.Frame) {
	v.group.mu.Lock()
	defer v.group.mu.Unlock()
	v.unpainted++
	showsTyping := slices.ContainsFunc(frame.Screens, func(s view.Screen) bool { return s.Pane == v.typedInto })
	if showsTyping && v.urgent > 0 {
		v.urgent--
	}
}
