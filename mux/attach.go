package mux

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/internal/viewer"
	"github.com/mytty-go/mytty/pane"
)

// A Viewer is an attached TUI. Unless it is a mirror, it has a project, a tab and a focus of its own.
type Viewer struct {
	w      *Workspace
	call   Call
	client *viewer.Viewer

	// Guarded by the workspace's lock.
	cursor  *tabs.Cursor // nil for a mirror, and once it has left
	wasBare bool         // as of its last scene
}

// place returns where the viewer is. The lock is held.
func (v *Viewer) place() *tabs.Cursor { return cmp.Or(v.cursor, v.w.cursor) }

// viewerKey finds, in a call's context, the viewer whose person asked for it.
type viewerKey struct{}

func viewerOf(call Call) *Viewer {
	if call.Context == nil {
		return nil
	}
	v, _ := call.Value(viewerKey{}).(*Viewer)
	return v
}

// Attach adds a viewer, and opens a shell if there is no pane. The caller must Detach it.
func (w *Workspace) Attach(call Call, r view.Attach) (*Viewer, error) {
	if w.isOnOwnTerminal(call) {
		return nil, ctl.InvalidRequest.Errorf("this is already a mytty pane, and attaching here would show it inside itself; open a tab or a split instead")
	}
	v := w.join(r)
	call.Env, call.PaneID = r.Env, ""
	call.Context = context.WithValue(call.Context, viewerKey{}, v)
	v.call = call
	if warning := w.warning(); warning != "" {
		v.client.Complain(warning)
	}
	w.followViewers()
	if r.ReadOnly || r.Rejoin {
		return v, nil
	}
	w.noteLogin(r.Env)
	if err := w.openFirst(call); err != nil {
		v.Detach()
		return nil, err
	}
	return v, nil
}

// leftOff is the client that the last server's person used last, and the pane that it had the keyboard in.
type leftOff struct{ client, pane string }

// join makes a new client the one last used. Of the last server's clients, only the one that was so becomes it again.
func (w *Workspace) join(r view.Attach) *Viewer {
	w.mu.Lock()
	defer w.mu.Unlock()
	v := &Viewer{w: w}
	if r.Client == "" {
		r.Client = rand.Text()
	}
	if r.Rejoin && r.Client == w.left.client {
		r.Pane = w.left.pane // the frame that showed a move there may have died with the server
		w.left.client = ""
	}
	hadLastFocus := r.Rejoin && (r.Pane == "" || r.Pane == w.left.pane)
	if hadLastFocus && w.viewers.Count() == 0 {
		r.Pane = "" // a script may have moved that since
	}
	if !r.Mirror {
		v.cursor = w.cursor.Clone(r.Pane, r.ReadOnly)
	}
	shown := v.place().Active()
	hadOtherSize := r.Rejoin && shown != nil && shown.Area() != shown.AreaIn(layout.Area(r.Size.Cols, r.Size.Rows))
	v.client = w.viewers.Join(r, v.cursor, hadOtherSize)
	if !r.Rejoin || hadLastFocus && !hadOtherSize {
		v.client.Use()
	}
	return v
}

// openFirst opens a shell if there is no pane. Viewers that attach at the same moment share one.
func (w *Workspace) openFirst(call Call) error {
	w.openingOnce.Lock()
	defer w.openingOnce.Unlock()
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
	_ = v.w.commit(func() error {
		v.client.Leave()
		v.cursor = nil
		return nil
	})
}

// Stream sends frames until the viewer's call ends, send fails or no pane is left.
func (v *Viewer) Stream(send func(view.Frame) error) {
	defer v.w.guard.Contain("a viewer")
	name := v.client.Look().Client
	v.client.Stream(v.call, v.scene, func(frame view.Frame) error {
		v.w.keep()
		frame.Client = name
		name = ""
		return send(frame)
	})
}

func (v *Viewer) scene() viewer.Scene {
	scene, bordersChanged := v.describeScene()
	if bordersChanged { // an agent came or went, which commits nothing
		v.w.followViewers()
		scene, _ = v.describeScene()
	}
	return scene
}

func (v *Viewer) describeScene() (_ viewer.Scene, bordersChanged bool) {
	w := v.w
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.stopping:
		return viewer.Scene{Goodbye: "the server stopped"}, false
	case len(w.slots) == 0:
		return viewer.Scene{Goodbye: "exited"}, false
	}
	look := v.client.Look()
	look.Cursor = v.cursor
	client := w.clientFor(look)
	titleOf := func(t *tabs.Tab) string { return w.titleAt(client.Cursor, t) }
	scene := viewer.Scene{Layout: viewer.Describe(client, w.describe, titleOf), Shown: map[string]*pane.Pane{}}
	for _, p := range scene.Layout.Shown() {
		scene.Shown[p.ID] = w.slots[p.ID].pane
	}
	bordersChanged = client.Bare != v.wasBare
	v.wasBare = client.Bare
	return scene, bordersChanged
}

// describe returns what a viewer says of a pane. The lock is held.
func (w *Workspace) describe(id string) view.Pane {
	s := w.slots[id]
	seat := s.describeSeat()
	return view.Pane{
		ID: id, Title: s.titleWith(seat), Name: s.name, Note: seat.Note, Agent: seat.Agent, ExitCode: exitCode(s.exit),
		Attended: w.isFocused(s), Unseen: seat.Unseen, Outcome: seat.Outcome, Busy: !s.seen.idle && s.exit == nil,
		Directory: s.seen.dir, Repository: s.seen.checkout.Name, Branch: s.seen.checkout.Branch,
		Cols: s.size().cols, Rows: s.size().rows, Pinned: s.pinned != dimensions{}, Progress: s.progress,
	}
}
