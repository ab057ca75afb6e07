package ptytest

import (
	"context"
	"errors"
	"os"
	"regexp"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// updateVariable, when set, makes Golden write its file instead of comparing with it.
const updateVariable = "PTYTEST_UPDATE"

// settled is how long a screen stands still before it is saved as golden.
const settled = 0.5 // seconds

// ExpectThat waits for all that a request says, and returns the screen as it then is. The request needs no PaneID or timeout.
func (term *Terminal) ExpectThat(request ctl.ExpectRequest) ctl.Content {
	term.t.Helper()
	request.PaneID = term.Pane
	if request.TimeoutSeconds == nil {
		request.TimeoutSeconds = &term.seconds
	}
	result, err := term.Client.Expect(context.Background(), request)
	term.must(err)
	return result.Content
}

// Expect waits until the screen, or anything printed meanwhile, matches pattern. It returns the screen as it then is.
func (term *Terminal) Expect(pattern string) ctl.Content {
	term.t.Helper()
	return term.ExpectThat(ctl.ExpectRequest{Text: pattern})
}

// ExpectLiteral is Expect for plain text.
func (term *Terminal) ExpectLiteral(text string) ctl.Content {
	term.t.Helper()
	return term.Expect(regexp.QuoteMeta(text))
}

// ExpectGone waits until the screen does not match pattern, and returns it as it then is.
func (term *Terminal) ExpectGone(pattern string) ctl.Content {
	term.t.Helper()
	return term.ExpectThat(ctl.ExpectRequest{Gone: pattern})
}

// Look is how text is drawn. What is empty may be anything.
type Look struct {
	FG, BG string // as in ctl.Style, or "default"
	Style  string // such as "bold,reverse", "no-bold" or "plain"
}

// ExpectStyled waits until a match of pattern on the screen has a look.
func (term *Terminal) ExpectStyled(pattern string, look Look) ctl.Content {
	term.t.Helper()
	return term.ExpectThat(ctl.ExpectRequest{Text: pattern, FG: look.FG, BG: look.BG, Style: look.Style})
}

// ExpectTitle waits until the title that the program set matches pattern.
func (term *Terminal) ExpectTitle(pattern string) {
	term.t.Helper()
	term.ExpectThat(ctl.ExpectRequest{Title: pattern})
}

// ExpectExit waits until the program has exited with a code.
func (term *Terminal) ExpectExit(code int) {
	term.t.Helper()
	term.ExpectThat(ctl.ExpectRequest{ExitCode: &code})
}

// ExpectScreen waits until the whole screen is text, trailing blanks aside.
func (term *Terminal) ExpectScreen(text string) {
	term.t.Helper()
	term.ExpectThat(ctl.ExpectRequest{Snapshot: &text})
}

// Golden waits until the screen is the text in a file.
// With PTYTEST_UPDATE=1, it writes the screen there once that is drawn and stands still.
func (term *Terminal) Golden(path string) {
	term.t.Helper()
	term.GoldenWith(path, GoldenOptions{})
}

// GoldenOptions says what a golden file holds.
type GoldenOptions struct {
	Styles     bool   // colours and styles too, as in "<fg=red bold>Error</>"
	Mask       string // a pattern for what changes from run to run
	AllowBlank bool   // a blank is otherwise refused, since a crash would match it
}

// GoldenWith is Golden with options.
func (term *Terminal) GoldenWith(path string, o GoldenOptions) {
	term.t.Helper()
	form := ctl.SnapshotForm{Styles: o.Styles, Mask: o.Mask}
	if os.Getenv(updateVariable) != "" {
		text, err := term.Client.Snapshot(context.Background(), ctl.SnapshotRequest{
			PaneID: term.Pane, SnapshotForm: form, AllowBlank: o.AllowBlank, StableSeconds: settled, TimeoutSeconds: &term.seconds,
		})
		term.must(err)
		term.write(path, []byte(text+"\n"))
		return
	}
	want, err := os.ReadFile(path)
	if err == nil && strings.Trim(string(want), " \t\r\n\ufeff") == "" && !o.AllowBlank {
		err = errors.New(path + " is blank, which a crash would match; set AllowBlank if that is meant")
	}
	if err != nil {
		term.must(errors.Join(err, errors.New("run with "+updateVariable+"=1 to write it")))
	}
	term.ExpectThat(ctl.ExpectRequest{Snapshot: new(string(want)), SnapshotForm: form})
}
