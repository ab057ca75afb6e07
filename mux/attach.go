package mux

import (
	"errors"

	"github.com/mytty-go/mytty/ctl"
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
}

// Attach adds a viewer, and opens a shell if there is no pane. The caller must Detach it.
func (w *Workspace) Attach(call Call, r view.Attach) (*Viewer, error) {
	if w.callerPane(call) != nil {
		return nil, ctl.InvalidRequest.Errorf("this is already a mytty pane, and attaching here would show it inside itself; open a tab or a split instead")
	}
	call.Env = r.Env
	v := &Viewer{w: w, call: call, client: w.viewers.Join(r.Size, r.ReadOnly)}
	if warning := w.warning(); warning != "" {
		v.client.Complain(warning)
	}
	w.followViewers()
	if r.ReadOnly {
		return v, nil
	}
	if err := w.openFirst(call); err != nil {
		v.Detach()
		return nil, err
	}
	return v, nil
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
	v.client.Stream(v.call, v.w.scene, send)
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
	v.w.locked(func() { s = v.w.focused() })
	if s == nil {
		return nil
	}
	s.seat.PersonTyped(keys, paste)
	if paste != nil {
		return v.typeInto(s, pasted(string(paste)))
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
