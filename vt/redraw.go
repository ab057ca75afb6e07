package vt

// After a resize a shell draws its prompt again. It finds the start by counting rows up from the
// cursor as they were before they were wrapped anew, and so would leave a copy, or erase output.
// The marks tell where the prompt really starts.

// An openPrompt is one whose command has yet to be entered.
type openPrompt struct {
	isOpen      bool
	row         int  // where it began, numbered as history's rows are
	isRewrapped bool // and has not been drawn since
}

// beginPrompt follows the mark at a prompt's start.
func (t *Terminal) beginPrompt() {
	// fish puts an ellipsis before the mark of a prompt that it has cut.
	isCut := t.prompt.isRewrapped && t.cur.x == 1 && t.lastRune == '…'
	isRedraw := t.prompt.isRewrapped && t.cur.x == 0 && (t.screen.rows[t.cur.y].length() > 0 || t.cur.pen.Attrs.zone() == PromptZone)
	if isRedraw || isCut {
		t.cur.x = 0
		t.rewindTo(t.prompt.row - t.history.end)
	}
	if isCut {
		t.put('…', "", 1)
	}
	t.prompt = openPrompt{isOpen: !t.OnAlternate(), row: t.history.end + t.cur.y}
}

// takeOverRedraw does a shell's way up and its erasing for it, and reports whether that was what a CSI is for.
// It goes only to the prompt's last line, which is all that bash draws again.
func (t *Terminal) takeOverRedraw(final byte) bool {
	if t.cur.x > 0 || t.OnAlternate() || final != 'A' && final != 'J' && final != 'K' {
		return false
	}
	switch t.cur.pen.Attrs.zone() {
	case InputZone:
		t.rewindTo(t.lastLineOfPrompt())
		t.enterZone(PromptZone)
		return true
	case PromptZone:
		return final == 'A' && t.screen.rows[t.cur.y].length() == 0
	}
	return false
}

// lastLineOfPrompt returns the row where that starts, which is below 0 if it is in history.
func (t *Terminal) lastLineOfPrompt() int {
	first := max(t.prompt.row, t.history.start) - t.history.end
	hasPassedPrompt := false
	for y := t.cur.y; y > first; y-- {
		_, hasPrompt := inputIn(t.lineAt(y))
		hasPassedPrompt = hasPassedPrompt || hasPrompt
		if hasPassedPrompt && !t.lineAt(y-1).Wrapped() {
			return y
		}
	}
	return first
}

// rewindTo erases all from row y on, and puts the cursor there.
func (t *Terminal) rewindTo(y int) {
	if y > t.cur.y {
		return // the screen has been cleared since
	}
	if y < 0 && t.held == nil {
		t.history.truncate(max(t.history.end+y, t.history.start))
	}
	t.cur.y = max(y, 0)
	t.breakBefore(t.cur.y)
	t.eraseInDisplay(0, false)
}
