package ptytest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

// updateVariable, when set, makes Golden write its file instead of comparing with it.
const updateVariable = "PTYTEST_UPDATE"

// settled is how long a screen stands still before it is saved as golden.
const settled = 0.5 // seconds

func (term *Terminal) must(err error) {
	term.t.Helper()
	if err == nil {
		return
	} else if errors.Is(err, ctl.ExpectationFailed) { // it holds the screen
		term.t.Fatalf("ptytest: %v", err)
	}
	content, _ := term.Client.Read(context.Background(), ctl.ReadRequest{PaneID: term.Pane})
	term.t.Fatalf("ptytest: %v. The screen:\n%s", err, content.Text)
}

func (term *Terminal) expect(request ctl.ExpectRequest) ctl.Content {
	term.t.Helper()
	request.PaneID, request.TimeoutSeconds = term.Pane, &term.seconds
	result, err := term.Client.Expect(context.Background(), request)
	term.must(err)
	return result.Content
}

// Expect waits until the screen matches pattern, and returns it as it then is.
func (term *Terminal) Expect(pattern string) ctl.Content {
	term.t.Helper()
	return term.expect(ctl.ExpectRequest{Text: pattern})
}

// ExpectGone waits until the screen does not match pattern, and returns it as it then is.
func (term *Terminal) ExpectGone(pattern string) ctl.Content {
	term.t.Helper()
	return term.expect(ctl.ExpectRequest{Gone: pattern})
}

// ExpectScreen waits until the whole screen is text, trailing blanks aside.
func (term *Terminal) ExpectScreen(text string) {
	term.t.Helper()
	term.expect(ctl.ExpectRequest{Snapshot: &text})
}

// Golden waits until the screen is the text in a file.
// With PTYTEST_UPDATE=1, it writes the screen there once that stands still.
func (term *Terminal) Golden(path string) {
	term.t.Helper()
	if os.Getenv(updateVariable) != "" {
		result := term.wait(ctl.WaitRequest{StableSeconds: settled}, "the screen did not stand still")
		term.write(path, []byte(result.Content.Text+"\n"))
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		term.must(errors.Join(err, errors.New("run with "+updateVariable+"=1 to write it")))
	}
	term.ExpectScreen(string(want))
}

func (term *Terminal) write(path string, data []byte) {
	term.t.Helper()
	term.must(os.MkdirAll(filepath.Dir(path), 0o777))
	term.must(os.WriteFile(path, data, 0o666))
}

func (term *Terminal) wait(request ctl.WaitRequest, complaint string) ctl.WaitResult {
	term.t.Helper()
	request.PaneID, request.TimeoutSeconds = term.Pane, &term.seconds
	result, err := term.Client.Wait(context.Background(), request)
	if err == nil && result.TimedOut {
		err = errors.New(complaint)
	}
	term.must(err)
	return result
}

// WaitExit waits for the program to end, and returns its exit code: 128 plus the signal's number if it was killed.
func (term *Terminal) WaitExit() int {
	term.t.Helper()
	return *term.wait(ctl.WaitRequest{Until: "exit"}, "the program did not exit").ExitCode
}

// Screen returns the text, the cursor and the styled spans as they are now. To wait for them, Expect first.
func (term *Terminal) Screen() ctl.Content {
	term.t.Helper()
	content, err := term.Client.Read(context.Background(), ctl.ReadRequest{PaneID: term.Pane, Format: "cells"})
	term.must(err)
	return content
}

// StyleOf returns the style of the first span that holds text, which is literal.
func (term *Terminal) StyleOf(text string) ctl.Style {
	term.t.Helper()
	for _, span := range term.Screen().Spans {
		if strings.Contains(span.Text, text) {
			return span.Style
		}
	}
	term.must(errors.New("no span holds " + text))
	return ctl.Style{}
}

// Output returns the raw bytes that the program has printed so far.
func (term *Terminal) Output() []byte {
	term.t.Helper()
	now, err := term.Client.ConnectPTY(context.Background(), term.PID)
	term.must(err)
	var all []byte
	if end := now.Offset; end > 0 {
		ctx, enough := context.WithCancel(context.Background())
		defer enough()
		now.Offset = 0
		_, err = now.Wait(ctx, func(out ctl.Output) {
			if all = append(all, out.Data...); now.Offset >= end {
				enough()
			}
		})
		if !errors.Is(err, context.Canceled) {
			term.must(err)
		}
	}
	return all
}

// Screenshot saves a picture of the screen to a file ending in .png or .svg.
func (term *Terminal) Screenshot(path string) {
	term.t.Helper()
	data, err := term.Client.Screenshot(context.Background(), term.Pane, strings.TrimPrefix(filepath.Ext(path), "."))
	term.must(err)
	term.write(path, data)
}
