package ptytest

import (
	"context"

	"github.com/mytty-go/mytty/ctl"
)

// Type types literal text.
func (term *Terminal) Type(text string) {
	term.t.Helper()
	term.must(term.Client.Send(context.Background(), ctl.SendRequest{PaneID: term.Pane, Data: []byte(text)}))
}

// Paste pastes text, in brackets if the program asked for them.
func (term *Terminal) Paste(text string) {
	term.t.Helper()
	term.must(term.Client.Send(context.Background(), ctl.SendRequest{PaneID: term.Pane, Data: []byte(text), Paste: true}))
}

// Press presses keys such as "enter", "down", "q" or "ctrl+c".
func (term *Terminal) Press(keys ...string) {
	term.t.Helper()
	term.must(term.Client.SendKeys(context.Background(), term.Pane, keys...))
}

// Click waits for pattern, and clicks the middle of its first match.
func (term *Terminal) Click(pattern string) {
	term.t.Helper()
	term.mouseOn(pattern, "click")
}

// RightClick is Click with the right button.
func (term *Terminal) RightClick(pattern string) {
	term.t.Helper()
	term.mouseOn(pattern, "right-click")
}

// DoubleClick is Click twice at once.
func (term *Terminal) DoubleClick(pattern string) {
	term.t.Helper()
	term.mouseOn(pattern, "double-click")
}

func (term *Terminal) mouseOn(pattern, action string) {
	term.t.Helper()
	term.Expect(pattern)
	term.Mouse(ctl.MouseRequest{Action: action, Text: pattern})
}

// ClickAt clicks a cell, counting from 0.
func (term *Terminal) ClickAt(col, row int) {
	term.t.Helper()
	term.Mouse(ctl.MouseRequest{Action: "click", At: &ctl.Point{Col: col, Row: row}})
}

// Mouse scrolls or drags. The request needs no PaneID.
func (term *Terminal) Mouse(request ctl.MouseRequest) {
	term.t.Helper()
	request.PaneID = term.Pane
	term.must(term.Client.Mouse(context.Background(), request))
}

// Resize changes the terminal's size, and tells the program.
func (term *Terminal) Resize(cols, rows int) {
	term.t.Helper()
	term.must(term.Client.Resize(context.Background(), term.Pane, cols, rows))
}
