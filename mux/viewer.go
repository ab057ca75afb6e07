package mux

import (
	"errors"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/names"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

const maxNotices = 32

// A Viewer is an attached TUI. All viewers see the same tab, at the size of the last one used.
type Viewer struct {
	w        *Workspace
	call     Call
	wake     chan struct{}
	readOnly bool

	// Guarded by the workspace's lock.
	area      layout.Rect
	host      *vt.Host
	blurred   bool
	notices   []view.Notice
	unpainted int    // frames on their way
	typedInto string // the pane that last got input, and how many
	urgent    int    // of its next frames skip the pacing
}

// Attach adds a viewer, and opens a shell if there is no pane. The caller must Detach it.
func (w *Workspace) Attach(call Call, r view.Attach) (*Viewer, error) {
	call.Env = r.Env
	v := &Viewer{w: w, call: call, wake: make(chan struct{}, 1), area: areaOf(r.Size), readOnly: r.ReadOnly, blurred: r.ReadOnly}
	var inside, empty bool
	w.locked(func() {
		if inside, empty = w.slots[call.PaneID] != nil, len(w.tabs) == 0 && !v.readOnly; inside {
			return
		}
		w.viewers = slices.Insert(w.viewers, 0, v)
		if v.use(); w.warning() != "" {
			v.notify(view.Notice{Kind: view.Problem, Text: w.warning()})
		}
	})
	if inside {
		return nil, ctl.InvalidRequest.Errorf("this is already a mytty pane, and attaching here would show it inside itself; open a tab or a split instead")
	}
	if empty {
		if err := w.openFirst(call); err != nil {
			v.Detach()
			return nil, err
		}
	}
	return v, nil
}

// openFirst opens a shell, unless a viewer that attached at the same moment already has.
func (w *Workspace) openFirst(call Call) error {
	program, err := w.baseProgram(call, ctl.Start{})
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil || len(w.tabs) > 0 {
		return err
	}
	if err = w.open(&slot{id: names.NewID()}, program, ctl.Start{}, nil, ""); err != nil && !errors.As(err, new(*ctl.Error)) {
		err = ctl.NewTabFailed.Errorf("%v; check $SHELL", err)
	}
	return err
}

func areaOf(size view.Size) layout.Rect {
	return layout.Rect{W: min(max(size.Cols, 1), maxSide), H: min(max(size.Rows, 1), maxSide)}
}

// Detach removes the viewer. Programs run on.
func (v *Viewer) Detach() {
	w := v.w
	w.mu.Lock()
	defer w.mu.Unlock()
	w.viewers = slices.DeleteFunc(w.viewers, func(other *Viewer) bool { return other == v })
	if next := w.driver(); next != nil {
		next.use()
	}
	w.arrange(w.active)
}

// driver returns the viewer that was used last, if any does more than watch.
func (w *Workspace) driver() *Viewer {
	if n := len(w.viewers); n > 0 && !w.viewers[n-1].readOnly {
		return w.viewers[n-1]
	}
	return nil
}

func (v *Viewer) wakeUp() {
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

func (v *Viewer) notify(n view.Notice) {
	if n.Kind == view.Clipboard || n.Kind == view.Bell { // only the latest matters
		v.notices = slices.DeleteFunc(v.notices, func(old view.Notice) bool { return old.Kind == n.Kind })
	}
	v.notices = append(v.notices[max(len(v.notices)+1-maxNotices, 0):], n)
	v.wakeUp()
}

// use makes this the viewer whose size and colours the panes have.
func (v *Viewer) use() {
	w := v.w
	if v.readOnly {
		return
	}
	w.viewers = append(slices.DeleteFunc(w.viewers, func(other *Viewer) bool { return other == v }), v)
	if v.host != nil && *v.host != w.host {
		w.host = *v.host
		for _, s := range w.slots {
			s.pane.SetHost(w.host)
		}
	}
	w.arrange(w.active)
}

// Handle acts on one input. What goes wrong is shown to the person.
func (v *Viewer) Handle(in view.Input) {
	switch {
	case v.readOnly && (in.Command != nil || in.Keys != nil || in.Paste != nil):
		v.complain(ctl.InvalidRequest.Errorf("this client only watches; attach without --read-only to type"))
	case v.readOnly && !in.Painted:
	case in.Command != nil:
		v.complain(v.command(*in.Command))
	default:
		v.complain(v.input(in))
	}
}

func (v *Viewer) complain(err error) {
	if failure := (*ctl.Error)(nil); errors.As(err, &failure) {
		v.w.mu.Lock()
		defer v.w.mu.Unlock()
		v.notify(view.Notice{Kind: view.Problem, Text: failure.Message})
	}
}

func (v *Viewer) input(in view.Input) error {
	w := v.w
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case in.Painted:
		if v.unpainted--; v.unpainted == maxUnpainted-1 {
			v.wakeUp()
		}
	case in.Size != nil:
		if v.area = areaOf(*in.Size); in.Size.Passive {
			w.arrange(w.active)
		} else {
			v.use()
		}
	case in.Host != nil:
		v.host, in.Host.Version = in.Host, ctl.Version
		v.use()
	case in.Focused != nil:
		v.blurred = !*in.Focused
		w.arrange(w.active)
	case in.Mouse != nil:
		host := w.host
		_ = v.typeInto(w.slots[in.Mouse.Pane], func(m vt.InputModes) []byte { return m.AppendMouse(nil, in.Mouse.Event, host) })
	case w.active != nil:
		s := w.focused()
		w.onTyping(s, in.Keys, in.Paste)
		if in.Paste != nil {
			return v.typeInto(s, pasted(string(in.Paste)))
		}
		return v.typeInto(s, func(m vt.InputModes) []byte { return m.AppendTyped(nil, in.Keys) })
	}
	return nil
}

// urgentFrames is enough for an echo and the redraw that follows it.
const urgentFrames = 4

func (v *Viewer) typeInto(s *slot, encode pane.Encoder) error {
	if s == nil {
		return nil
	}
	if v.w.driver() != v || v.blurred {
		v.blurred = false
		v.use()
	}
	v.typedInto, v.urgent = s.id, urgentFrames
	err := s.pane.Type(encode)
	v.wakeUp()
	if errors.Is(err, pane.ErrEnded) {
		return ctl.PaneExited.Errorf("the program in this pane has ended")
	}
	return s.inputError(err)
}
