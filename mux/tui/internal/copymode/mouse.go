package copymode

import "github.com/mytty-go/mytty/vt"

const wheelRows = 3

// Mouse handles an event whose Col and Row are relative to the view.
// A drag above or below the view scrolls it by the distance from the edge.
func (v *View) Mouse(e vt.Mouse) Result {
	switch {
	case e.IsWheel():
		return v.wheel(e)
	case e.Action == vt.Release && (e.Button == vt.LeftButton || e.Button == vt.NoButton): // old encodings name none
		return v.release(e)
	case e.Button != vt.LeftButton:
	case e.Action == vt.Press:
		v.press(e.Col, e.Row)
	case v.pressed:
		v.drag(point{v.top + e.Row, e.Col})
	}
	return Result{}
}

// SelectWord selects and copies the word under a double click. The release that
// follows exits as any click does, so the word shows while the button is down.
func (v *View) SelectWord(col, row int) Result {
	v.press(col, row)
	v.pressed, v.selection.copied = false, true
	p := v.cursor
	if v.classAt(p, false) == space {
		return Result{}
	}
	v.cursor = v.snap(v.runEnd(p, v.next, false))
	v.selection = selection{shape: characters, anchor: v.runEnd(p, v.previous, false), copied: true}
	v.goal = v.cursor.col
	v.reveal()
	return Result{Copied: v.selectedText()}
}

// wheel exits on reaching the bottom, so that what is typed next goes to the program.
func (v *View) wheel(e vt.Mouse) Result {
	switch {
	case e.Action != vt.Press:
	case e.Button == vt.WheelUp:
		v.scroll(-wheelRows)
	case e.Button == vt.WheelDown:
		v.scroll(wheelRows)
		return Result{Exit: v.atBottom() && v.selection.shape == none && !v.pressed && !v.search.editing}
	}
	return Result{}
}

func (v *View) press(col, row int) {
	v.count, v.pending, v.message, v.search.editing = 0, "", "", false
	v.moveTo(v.shown(col, row))
	v.selection, v.pressed = selection{anchor: v.cursor}, true
}

// drag selects nothing until the pointer leaves the character that was pressed.
func (v *View) drag(p point) {
	if v.moveTo(p); v.selection.shape == none && v.cursor != v.selection.anchor {
		v.selection.shape = characters
	}
}

// release stays in a view that is scrolled back, so that the person keeps their place.
func (v *View) release(e vt.Mouse) Result {
	if !v.pressed && !v.selection.copied {
		return Result{} // the end of a click elsewhere, such as one that opened the view
	}
	var copied string
	if v.pressed {
		v.drag(v.shown(e.Col, e.Row))
		copied = v.selectedText()
		v.selection.copied, v.pressed = true, false
	}
	return Result{Exit: v.atBottom(), Copied: copied}
}

// shown returns the point under the pointer, or on the nearest row in sight.
func (v *View) shown(col, row int) point { return point{clamp(v.top+row, v.top, v.bottom()), col} }
