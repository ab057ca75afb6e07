package copymode

import (
	"strings"

	"github.com/mytty-go/mytty/vt"
)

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

// SelectWord selects and copies the word under a double click, or all of a path or an address. The release
// that follows exits as any click does, so the word shows while the button is down.
func (v *View) SelectWord(col, row int) Result {
	return v.selectAround(col, row, func(p point) (span, bool) {
		if path, isOne := v.pathAround(p); isOne {
			return path, true
		}
		return span{v.runEnd(p, v.previous, false), v.runEnd(p, v.next, false)}, v.classAt(p, false) != space
	})
}

// SelectLine is the same for a triple click, and a whole line.
func (v *View) SelectLine(col, row int) Result {
	return v.selectAround(col, row, func(p point) (span, bool) { return span{v.lineStart(p.row), v.lineEnd(p.row)}, true })
}

func (v *View) selectAround(col, row int, extent func(point) (span, bool)) Result {
	v.press(col, row)
	v.pressed, v.selection.copied = false, true
	around, found := extent(v.cursor)
	if !found {
		return Result{}
	}
	v.cursor = v.snap(around.last)
	v.selection = selection{shape: characters, anchor: around.first, copied: true}
	v.goal = v.cursor.col
	v.reveal()
	return Result{Copied: v.selectedText()}
}

// aroundPaths are the characters that set a path off from other text.
const aroundPaths = " \u00a0\u3000\"'`()[]{}<>|,;│┃、。，；：「」『』（）【】“”"

// pathAround returns the run of other characters at p, if it has a slash, less any stop at its end.
func (t *text) pathAround(p point) (path span, isOne bool) {
	isInPath := func(q point) bool { return !strings.ContainsAny(t.at(q).Text, aroundPaths) }
	if !isInPath(p) {
		return path, false
	}
	end := func(move step) (farthest point) {
		for q, ok := p, true; ok && isInPath(q); q, ok = move(q) {
			farthest = q
			isOne = isOne || t.at(q).Text == "/"
		}
		return farthest
	}
	path = span{end(t.previous), end(t.next)}
	for p.before(path.last) && strings.ContainsAny(t.at(path.last).Text, ".:") && !strings.ContainsAny(t.before(path.last), "./") {
		path.last, _ = t.previous(path.last)
	}
	return path, isOne
}

// before returns the character that comes before p.
func (t *text) before(p point) string {
	q, _ := t.previous(p)
	return t.at(q).Text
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
