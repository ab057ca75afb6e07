package copymode

import "github.com/mytty-go/mytty/vt"

// maxCount is beyond any history, and far from overflowing when multiplied by a page.
const maxCount = 9_999_999

// Key handles a key as tmux's copy-mode-vi does.
func (v *View) Key(k vt.Key) Result {
	if k.Action == vt.Release || k.IsModifier() {
		return Result{}
	}
	v.message = ""
	if v.search.editing {
		v.edit(k)
		return Result{}
	}
	name, count, pending := k.String(), v.count, v.pending
	v.count, v.pending = 0, ""
	switch {
	case pending != "":
		if character := typed(k); character != "" {
			v.lastFind = find{character, pending == "F" || pending == "T", pending == "t" || pending == "T"}
			v.moveTo(v.find(v.cursor, v.lastFind, max(count, 1), false))
		}
	case len(name) == 1 && name >= "1" && name <= "9", name == "0" && count > 0:
		v.count = min(count*10+int(name[0]-'0'), maxCount)
	case name == "escape" && count > 0: // gives up the count and no more
	default:
		return v.command(name, count)
	}
	return Result{}
}

// command runs a key. Its count is 0 if none was typed.
func (v *View) command(name string, count int) Result {
	switch name {
	case "q", "ctrl+c":
		return Result{Exit: true}
	case "y", "enter":
		return Result{Exit: true, Copied: v.selectedText()}
	case "escape":
		exit := v.selection.shape == none
		v.selection, v.pressed = selection{}, false
		return Result{Exit: exit}
	case "v", "space":
		v.toggle(characters)
	case "V":
		v.toggle(wholeLines)
	case "ctrl+v":
		v.toggle(rectangle)
	case "o":
		v.swapEnds()
	case "[":
		v.jumpToPrompt(-1, max(count, 1))
	case "]":
		v.jumpToPrompt(1, max(count, 1))
	case "Y":
		return v.copyOutput()
	case "/", "?":
		v.search.editing, v.search.leader, v.search.draft = true, name, ""
	case "n", "N":
		v.jumpToMatch(v.search.backward != (name == "N"), max(count, 1))
	case "f", "F", "t", "T":
		v.pending, v.count = name, count
	case "g", "G":
		if count == 0 && name == "G" {
			count = len(v.lines)
		}
		v.moveTo(point{count - 1, 0})
	default:
		v.move(name, max(count, 1))
	}
	return Result{}
}

func (v *View) move(name string, count int) {
	big := name == "W" || name == "B" || name == "E"
	halfPage := max(v.page()/2, 1)
	switch name {
	case "h", "left", "backspace":
		v.repeat(count, v.left)
	case "l", "right":
		if v.selection.shape == rectangle {
			v.repeat(count, func(p point) point { return v.snap(point{p.row, p.col + v.at(p).Width}) })
		} else {
			v.repeat(count, v.right)
		}
	case "k", "up":
		v.moveToRow(v.cursor.row - count)
	case "j", "down":
		v.moveToRow(v.cursor.row + count)
	case "w", "W":
		v.repeat(count, func(p point) point { return v.nextWord(p, big) })
	case "b", "B":
		v.repeat(count, func(p point) point { return v.wordEdge(p, v.previous, big) })
	case "e", "E":
		v.repeat(count, func(p point) point { return v.wordEdge(p, v.next, big) })
	case "0", "home":
		v.moveTo(v.lineStart(v.cursor.row))
	case "^":
		v.moveTo(v.indent(v.cursor.row))
	case "$", "end":
		v.moveTo(v.lineEnd(v.cursor.row))
		v.goal = v.cols - 1
	case "H":
		v.moveTo(point{min(v.top+count-1, v.bottom()), 0})
	case "M":
		v.moveTo(point{(v.top + v.bottom()) / 2, 0})
	case "L":
		v.moveTo(point{max(v.bottom()-count+1, v.top), 0})
	case "{":
		v.repeat(count, func(p point) point { return v.paragraph(p.row, -1) })
	case "}":
		v.repeat(count, func(p point) point { return v.paragraph(p.row, 1) })
	case ";", ",":
		f := v.lastFind
		f.backward = f.backward != (name == ",")
		v.moveTo(v.find(v.cursor, f, count, true))
	case "ctrl+y":
		v.scroll(-count)
	case "ctrl+e":
		v.scroll(count)
	case "ctrl+u":
		v.turn(-count * halfPage)
	case "ctrl+d":
		v.turn(count * halfPage)
	case "ctrl+b", "pageup":
		v.turn(-count * v.page())
	case "ctrl+f", "pagedown":
		v.turn(count * v.page())
	}
}

// repeat makes a motion count times, or until it gets no further.
func (v *View) repeat(count int, motion func(point) point) {
	p := v.cursor
	for range count {
		q := motion(p)
		if q == p {
			break
		}
		p = q
	}
	v.moveTo(p)
}
