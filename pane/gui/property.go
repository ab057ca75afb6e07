package gui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// maxPropertyWords bounds what is read of a property, in units of four bytes.
const maxPropertyWords = 1024

// popupTypes are the window types that are part of another window's interface.
var popupTypes = []string{
	"_NET_WM_WINDOW_TYPE_MENU", "_NET_WM_WINDOW_TYPE_DROPDOWN_MENU", "_NET_WM_WINDOW_TYPE_POPUP_MENU",
	"_NET_WM_WINDOW_TYPE_TOOLTIP", "_NET_WM_WINDOW_TYPE_COMBO", "_NET_WM_WINDOW_TYPE_DND",
}

func (d *Display) internAtoms() error {
	names := append([]string{
		"WM_NAME", "WM_CLASS", "WM_STATE", "WM_CLIENT_MACHINE", "WM_PROTOCOLS", "WM_DELETE_WINDOW",
		"_NET_WM_NAME", "_NET_WM_PID", "_NET_WM_WINDOW_TYPE",
	}, popupTypes...)
	cookies := make([]xproto.InternAtomCookie, len(names))
	for i, name := range names {
		cookies[i] = xproto.InternAtom(d.conn, false, uint16(len(name)), name)
	}
	d.atoms = make(map[string]xproto.Atom, len(names))
	for i, cookie := range cookies {
		reply, err := cookie.Reply()
		if err != nil {
			return err
		}
		d.atoms[names[i]] = reply.Atom
	}
	return nil
}

// property returns a window's property, or nil if either is missing.
func (d *Display) property(w xproto.Window, name string) []byte {
	reply, err := xproto.GetProperty(d.conn, false, w, d.atoms[name], xproto.GetPropertyTypeAny, 0, maxPropertyWords).Reply()
	if err != nil || len(reply.Value) == 0 {
		return nil
	}
	return reply.Value
}

// lists reports whether a property that is a list of atoms holds any of those named.
func (d *Display) lists(w xproto.Window, property string, names ...string) bool {
	for value := d.property(w, property); len(value) >= 4; value = value[4:] {
		if slices.ContainsFunc(names, func(name string) bool { return d.atoms[name] == xproto.Atom(xgb.Get32(value)) }) {
			return true
		}
	}
	return false
}

// text returns a property as UTF-8. The older ones are meant to be Latin-1,
// but many programs put UTF-8 there, so the bytes decide and not the type.
func (d *Display) text(w xproto.Window, name string) string {
	value := d.property(w, name)
	if valid := strings.ToValidUTF8(string(value), ""); len(valid) == len(value) ||
		len(value) == 4*maxPropertyWords && len(value)-len(valid) < utf8.UTFMax { // cut within a character
		return valid
	}
	runes := make([]rune, len(value))
	for i, b := range value {
		runes[i] = rune(b)
	}
	return string(runes)
}
