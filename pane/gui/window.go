package gui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jezek/xgb/xproto"
)

// frameDepth is how far below its frame a window manager may keep a window.
const frameDepth = 4

// Window is an application's top-level window.
type Window struct {
	Handle       uint32
	PID          int // 0 if unknown
	Title, Class string
}

// Windows returns the mapped top-level windows of applications, without menus
// and tooltips, in order of handle. A display that has gone, or that takes
// more than about a second, has none.
func (d *Display) Windows() []Window {
	if d == nil {
		return nil
	}
	windows, _ := ask(d, d.list)
	return windows
}

func (d *Display) list() []Window {
	var windows []Window
	for _, root := range d.roots {
		tops := d.children(root)
		// A desktop has hundreds, mostly unmapped, so they share one round trip.
		cookies := make([]xproto.GetWindowAttributesCookie, len(tops))
		for i, top := range tops {
			cookies[i] = xproto.GetWindowAttributes(d.conn, top)
		}
		for i, top := range tops {
			attrs, err := cookies[i].Reply()
			if err != nil || attrs.MapState != xproto.MapStateViewable || attrs.Class == xproto.WindowClassInputOnly {
				continue
			}
			for _, w := range d.applications(top, attrs.OverrideRedirect) {
				if !d.lists(w, "_NET_WM_WINDOW_TYPE", popupTypes...) {
					windows = append(windows, d.describe(w))
				}
			}
		}
	}
	slices.SortFunc(windows, func(a, b Window) int { return cmp.Compare(a.Handle, b.Handle) })
	return windows
}

// applications returns the application windows that a child of the root stands
// for: those it frames, or else itself. Menus and tooltips bypass the window
// manager, but so do some managers' frames.
func (d *Display) applications(top xproto.Window, bypassesManager bool) []xproto.Window {
	if framed := d.framed(top, d.property(top, "WM_CLASS") == nil, frameDepth); len(framed) > 0 || bypassesManager {
		return framed
	}
	return []xproto.Window{top}
}

// framed returns the windows at or below w that a manager has marked with
// WM_STATE. Some mark a window only after showing it, so under a frame with
// no class of its own, having a class counts too.
func (d *Display) framed(w xproto.Window, byClass bool, depth int) []xproto.Window {
	if d.property(w, "WM_STATE") != nil || byClass && d.property(w, "WM_CLASS") != nil {
		return []xproto.Window{w}
	}
	var found []xproto.Window
	if depth > 0 {
		for _, child := range d.children(w) {
			found = append(found, d.framed(child, byClass, depth-1)...)
		}
	}
	return found
}

func (d *Display) children(w xproto.Window) []xproto.Window {
	tree, err := xproto.QueryTree(d.conn, w).Reply()
	if err != nil {
		return nil
	}
	return tree.Children
}

func (d *Display) describe(w xproto.Window) Window {
	title := d.text(w, "_NET_WM_NAME")
	if title == "" {
		title = d.text(w, "WM_NAME")
	}
	instance, class, _ := strings.Cut(d.text(w, "WM_CLASS"), "\x00")
	return Window{uint32(w), d.owner(w), strings.TrimRight(title, "\x00"), cmp.Or(strings.TrimRight(class, "\x00"), instance)}
}

// CloseWindow asks a window to close, as its close button would. If it takes no
// such request, its program is cut off from the display. The caller must have
// checked whose window it is. A request that times out may still be carried out.
func (d *Display) CloseWindow(handle uint32) error {
	err := errNoDisplay
	if d != nil {
		var answered bool
		if err, answered = ask(d, func() error { return d.dismiss(xproto.Window(handle)) }); !answered {
			err = errNoAnswer
		}
	}
	if err != nil {
		return fmt.Errorf("close window %#x: %w", handle, err)
	}
	return nil
}

func (d *Display) dismiss(w xproto.Window) error {
	polite := d.lists(w, "WM_PROTOCOLS", "WM_DELETE_WINDOW")
	// KillClient takes any resource, and 0 for many clients, so make sure of a window.
	_, err := xproto.GetWindowAttributes(d.conn, w).Reply()
	if errors.As(err, new(xproto.WindowError)) {
		return errNoWindow
	} else if err != nil {
		return errNoDisplay
	}
	if !polite {
		return xproto.KillClientChecked(d.conn, uint32(w)).Check()
	}
	request := xproto.ClientMessageEvent{
		Format: 32,
		Window: w,
		Type:   d.atoms["WM_PROTOCOLS"],
		Data:   xproto.ClientMessageDataUnionData32New([]uint32{uint32(d.atoms["WM_DELETE_WINDOW"]), xproto.TimeCurrentTime, 0, 0, 0}),
	}
	return xproto.SendEventChecked(d.conn, false, w, xproto.EventMaskNoEvent, string(request.Bytes())).Check()
}
