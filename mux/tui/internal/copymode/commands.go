package copymode

// Moving among a shell's commands, by the zones that its marks have left on the text.

import "github.com/mytty-go/mytty/vt"

// zones says what a row holds.
type zones struct {
	prompt, input bool
	// promptAt is the column where the shell's own text starts, after any output that ended in no newline.
	promptAt int
}

func (z zones) isShells() bool { return z.prompt || z.input }

func (t *text) zonesOf(row int) (z zones) {
	col := 0
	for c, zone := range t.lines[row].Zoned() {
		if zone != vt.OutputZone && !z.isShells() {
			z.promptAt = col
		}
		z.prompt = z.prompt || zone == vt.PromptZone
		z.input = z.input || zone == vt.InputZone || zone == vt.AsideZone
		col += c.Width
	}
	return z
}

// startsPrompt reports whether a row is the first of a prompt, which may have several.
func (t *text) startsPrompt(row int) bool {
	if !t.zonesOf(row).prompt {
		return false
	}
	if row == 0 {
		return true
	}
	above := t.zonesOf(row - 1)
	return !above.prompt || above.input
}

// nextPrompt returns the first row of the nearest prompt beyond a row, in one direction.
func (t *text) nextPrompt(row, direction int) (_ int, found bool) {
	for row += direction; row >= 0 && row <= t.lastRow(); row += direction {
		if t.startsPrompt(row) {
			return row, true
		}
	}
	return 0, false
}

const noMarks = "no marked prompt that way"

// jumpToPrompt puts the prompt at the top, so that its output shows below it.
func (v *View) jumpToPrompt(direction, count int) {
	for n := range count {
		row, found := v.nextPrompt(v.cursor.row, direction)
		if !found {
			if n == 0 {
				v.message = noMarks
			}
			return
		}
		v.top = min(row, v.lastTop())
		v.moveTo(point{row, v.zonesOf(row).promptAt})
	}
}

// outputAfter returns the output of the command whose prompt starts at a row.
func (t *text) outputAfter(prompt int) (output span, found bool) {
	end, hasNext := t.nextPrompt(prompt, 1)
	first := prompt + 1
	for first <= t.lastRow() && t.zonesOf(first).isShells() && (!hasNext || first < end) {
		first++
	}
	if at := t.zonesOf(end).promptAt; hasNext && at > 0 {
		return span{point{min(first, end), 0}, t.leftHalf(point{end, at - 1})}, true
	}
	last := t.lastRow()
	if hasNext {
		last = end - 1
	}
	for last >= first && t.length(last) == 0 {
		last--
	}
	if last < first {
		return span{}, false
	}
	return span{point{first, 0}, t.rowEnd(last)}, true
}

// copyOutput copies the output of the command that the cursor is in. At the last prompt, that is the one before.
func (v *View) copyOutput() Result {
	prompt, found := v.nextPrompt(v.cursor.row+1, -1)
	output, hasOutput := v.outputAfter(prompt)
	if _, hasNext := v.nextPrompt(v.cursor.row, 1); found && !hasOutput && !hasNext {
		prompt, found = v.nextPrompt(prompt, -1)
		output, hasOutput = v.outputAfter(prompt)
	}
	switch {
	case !found:
		v.message = noMarks
		return Result{}
	case !hasOutput:
		v.message = "that command printed nothing"
		return Result{}
	}
	v.selection = selection{shape: characters, anchor: output.first}
	v.moveTo(output.last)
	return Result{Exit: true, Copied: v.selectedText()}
}
