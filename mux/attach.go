package mux

import (
	"context"
	"errors"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/input"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/internal/viewer"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

// A Viewer is an attached TUI. All viewers see the same tab, at the size of the last one used.
type Viewer struct {
	w      *Workspace
	call   Call
	client *viewer.Viewer
	cursor *tabs.Cursor // guarded by the workspace's lock
}

// viewerKey finds, in a call's context, the viewer whose person asked for it.
type viewerKey struct{}

func viewerOf(call Call) *Viewer {
	if call.Context == nil {
		return nil
	}
	v, _ := call.Value(viewerKey{}).(*Viewer)
	return v
}

// cursorOf returns the cursor that a call moves.
func (w *Workspace) cursorOf(call Call) *tabs.Cursor {
	if v := viewerOf(call); v != nil {
		return v.cursor
	}
	return w.cursor
}

// Attach adds a viewer, and opens a shell if there is no pane. The caller must Detach it.
func (w *Workspace) Attach(call Call, r view.Attach) (*Viewer, error) {
	if w.callerPane(call) != nil {
		return nil, ctl.InvalidRequest.Errorf("this is already a mytty pane, and attaching here would show it inside itself; open a tab or a split instead")
	}
	v := &Viewer{w: w, client: w.join(r), cursor: w.cursor}
	call.Env = r.Env
	call.Context = context.WithValue(call.Context, viewerKey{}, v)
	v.call = call
	if warning := w.warning(); warning != "" {
		v.client.Complain(warning)
	}
	w.followViewers()
	if r.ReadOnly || r.Rejoin {
		return v, nil
	}
	if err := w.openFirst(call); err != nil {
		v.Detach()
		return nil, err
	}
	return v, nil
}

// join tells the last server's driver from its other viewers by its size.
func (w *Workspace) join(r view.Attach) *viewer.Viewer {
	var hadOtherSize bool
	w.locked(func() {
		shown := w.cursor.Active()
		hadOtherSize = shown != nil && shown.Area() != layout.Area(r.Size.Cols, r.Size.Rows)
	})
	if r.Rejoin && hadOtherSize {
		return w.viewers.JoinAside(r.Size, r.ReadOnly)
	}
	return w.viewers.Join(r.Size, r.ReadOnly)
}

// openFirst opens a shell if there is no pane. Viewers that attach at the same moment share one.
func (w *Workspace) openFirst(call Call) error {
	w.openingFirst.Lock()
	defer w.openingFirst.Unlock()
	if w.paneCount() > 0 {
		return nil
	}
	_, err := w.NewTab(call, ctl.NewTabRequest{})
	if refusal := (*ctl.Error)(nil); errors.As(err, &refusal) && refusal.Code == ctl.NewTabFailed {
		refusal.Message += "; check $SHELL"
	}
	return err
}

// Detach removes the viewer. Programs run on.
func (v *Viewer) Detach() {
	v.client.Leave()
	v.w.followViewers()
}

// Stream sends frames until the viewer's call ends, send fails or no pane is left.
func (v *Viewer) Stream(send func(view.Frame) error) {
	defer v.w.guard.Contain("a viewer")
	v.client.Stream(v.call, v.scene, func(frame view.Frame) error {
		v.w.keep()
		return send(frame)
	})
}

func (v *Viewer) scene() viewer.Scene {
	w := v.w
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.stopping:
		return viewer.Scene{Goodbye: "the server stopped"}
	case len(w.slots) == 0:
		return viewer.Scene{Goodbye: "exited"}
	}
	scene := viewer.Scene{Layout: viewer.Describe(v.cursor, w.describe), Shown: map[string]*pane.Pane{}}
	for _, p := range scene.Layout.Shown() {
		scene.Shown[p.ID] = w.slots[p.ID].pane
	}
	return scene
}

// describe returns what a viewer says of a pane. The lock is held.
func (w *Workspace) describe(id string) view.Pane {
	s := w.slots[id]
	seat := s.seat.Describe()
	return view.Pane{
		ID: id, Title: s.titleWith(seat), Name: s.name, Note: seat.Note, Agent: seat.Agent, ExitCode: exitCode(s.exit),
		Attended: s == w.focused, Unseen: seat.Unseen, Outcome: seat.Outcome, Busy: !s.seen.idle && s.exit == nil,
	}
}

// Handle acts on one input. What goes wrong is shown to the person.
func (v *Viewer) Handle(in view.Input) {
	isDeliberate := in.Command != nil || in.Keys != nil || in.Paste != nil
	switch {
	case v.client.ReadOnly() && isDeliberate:
		v.client.Complain("this client only watches; attach without --read-only to type")
	case in.Command != nil:
		v.complain(v.command(*in.Command))
	case in.Painted:
		v.client.Painted()
	case v.client.ReadOnly():
	case in.Size != nil:
		v.client.Resized(*in.Size)
		v.w.followViewers()
	case in.Host != nil:
		v.client.SetHost(*in.Host)
		v.w.followViewers()
	case in.Focused != nil:
		v.client.SetFocused(*in.Focused)
		v.w.followViewers()
	case in.Mouse != nil:
		v.useMouse(*in.Mouse)
	default:
		v.complain(v.typeText(in.Keys, in.Paste))
	}
}

func (v *Viewer) complain(err error) {
	if refusal := (*ctl.Error)(nil); errors.As(err, &refusal) {
		v.client.Complain(refusal.Message)
	}
}

func (v *Viewer) useMouse(mouse view.Mouse) {
	s, err := v.w.lookUp(mouse.Pane)
	if err != nil {
		return
	}
	host := v.w.currentHost()
	// A pointer that passes over an ended program is no mistake to report.
	_ = v.typeInto(s, func(m vt.InputModes) []byte { return m.AppendMouse(nil, mouse.Event, host) })
}

func (v *Viewer) typeText(keys, paste []byte) error {
	var s *slot
	v.w.locked(func() { s = v.w.slots[v.cursor.Focused()] })
	if s == nil {
		return nil
	}
	s.seat.PersonTyped(keys, paste)
	if paste != nil {
		return v.typeInto(s, input.Pasted(string(paste)))
	}
	return v.typeInto(s, func(m vt.InputModes) []byte { return m.AppendTyped(nil, keys) })
}

func (v *Viewer) typeInto(s *slot, encode pane.Encoder) error {
	// Typing shows that this terminal has the focus, even if it never said so.
	gainedFocus := v.client.SetFocused(true)
	becameDriver := v.client.Use()
	if gainedFocus || becameDriver {
		v.w.followViewers()
	}
	err := s.pane.Type(encode)
	v.client.TypedInto(s.id)
	if errors.Is(err, pane.ErrEnded) {
		return ctl.PaneExited.Errorf("the program in this pane has ended")
	}
	return s.inputError(err)
}
