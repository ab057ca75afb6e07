package ptytest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/mytty-go/mytty/ctl"
)

func (term *Terminal) must(err error) {
	term.t.Helper()
	if err == nil {
		return
	}
	message := err.Error()
	if !errors.Is(err, ctl.ExpectationFailed) || !strings.Contains(message, "The screen:") {
		content, _ := term.Client.Read(context.Background(), ctl.ReadRequest{PaneID: term.Pane})
		message += ". The screen:\n" + content.Text
	}
	term.t.Fatalf("ptytest: %s%s", message, term.saveArtifacts())
}

// saveArtifacts returns what to add to a failure's message.
func (term *Terminal) saveArtifacts() string {
	if term.artifacts == "" {
		return ""
	}
	if err := term.Client.SaveArtifacts(context.Background(), term.Pane, term.artifacts); err != nil {
		return "\nNot every artifact was saved: " + err.Error()
	}
	return "\nThe history, a picture and a cast are in " + term.artifacts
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
	screen := term.Screen()
	for _, span := range screen.Spans {
		if strings.Contains(span.Text, text) {
			return span.Style
		}
	}
	if strings.Contains(screen.Text, text) {
		term.must(errors.New(text + " is on the screen, but in more than one style; ask for a part of it"))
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
