package mux

// What a person types and points at in a TUI. Their commands are in command.go.

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/input"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/pane"
	"github.com/mytty-go/mytty/vt"
)

var errOnlyWatches = ctl.InvalidRequest.Errorf("this client only watches; attach without --read-only to type")

// Handle acts on one input. What goes wrong is shown to the person.
func (v *Viewer) Handle(in view.Input) {
	switch {
	case in.Command != nil:
		v.complain(v.command(*in.Command))
		v.client.Handled(in.Command.Serial)
	case in.Painted:
		v.client.Painted()
	case in.Size != nil:
		v.client.Resized(*in.Size)
		v.w.followViewers()
	case v.client.ReadOnly() && (in.Keys != nil || in.Paste != nil):
		v.complain(errOnlyWatches)
	case v.client.ReadOnly():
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

// typeText types in the focused pane, or in all that are in sight if its tab is synced. One that has ended holds up no other.
func (v *Viewer) typeText(keys, paste []byte) (firstErr error) {
	for _, s := range v.typedPanes() {
		firstErr = cmp.Or(firstErr, v.typeTextInto(s, keys, paste))
	}
	return firstErr
}

// typedPanes has the focused pane last, so that its echo is the one that is hurried.
func (v *Viewer) typedPanes() (slots []*slot) {
	v.w.mu.Lock()
	defer v.w.mu.Unlock()
	cursor := v.place()
	t := cursor.Active()
	if t == nil {
		return nil
	}
	focused := v.w.slots[cursor.Focused()]
	if t.IsSynced() {
		isLeftOut := func(s *slot) bool { return s == focused || s.exit != nil }
		slots = slices.DeleteFunc(v.w.slotsOf(cursor.Visible(t)), isLeftOut)
	}
	return append(slots, focused)
}

func (v *Viewer) typeTextInto(s *slot, keys, paste []byte) error {
	s.seat.PersonTyped(keys, paste)
	if paste != nil {
		return v.typeInto(s, input.PastedByPerson(string(paste)))
	}
	return v.typeInto(s, func(m vt.InputModes) []byte { return m.AppendTyped(nil, keys) })
}

func (v *Viewer) typeInto(s *slot, encode pane.Encoder) error {
	// Typing shows that this terminal has the focus, even if it never said so.
	gainedFocus := v.client.SetFocused(true)
	becameDriver := v.client.Use()
	if becameDriver {
		v.w.noteLogin(v.call.Env)
	}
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
