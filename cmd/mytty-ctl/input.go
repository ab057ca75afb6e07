package main

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) inputCommands() []*cobra.Command { return []*cobra.Command{a.send(), a.sendKey()} }

const maxInput = 16 << 20

// readInput reads all of r, and refuses an endless one.
func readInput(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxInput+1))
	if len(data) > maxInput {
		return nil, ctl.LimitExceeded.Errorf("the input is over %d MiB; send it in parts", maxInput>>20)
	}
	return data, err
}

func (a *app) send() *cobra.Command {
	var r ctl.SendRequest
	var stdin bool
	cmd := a.command("send PANE (TEXT | --stdin)", "Type literal text into a pane", 1, many, func(args []string) (_ ctl.Message, err error) {
		r.PaneID, r.Text = args[0], strings.Join(args[1:], " ")
		switch {
		case stdin && len(args) > 1, !stdin && len(args) == 1 && !r.PressEnter:
			return nil, errors.New("give either text or --stdin")
		case stdin:
			r.Data, err = readInput(a.stdin)
		case !utf8.ValidString(r.Text):
			r.Text, r.Data = "", []byte(r.Text)
		}
		return r, err
	})
	cmd.Long = cmd.Short + ".\n\nIt succeeds only when the program's terminal has taken every byte. Anything but a known flag is text."
	cmd.Example = `  mytty-ctl send "$pane" 'make test' --enter`
	cmd.Flags().BoolVar(&stdin, "stdin", false, "send standard input")
	cmd.Flags().BoolVar(&r.PressEnter, "enter", false, "then press Return")
	cmd.Flags().BoolVar(&r.Paste, "paste", false, "send it as a paste, if the program tells pastes from typing")
	return takesText(cmd)
}

func (a *app) sendKey() *cobra.Command {
	var r ctl.SendKeyRequest
	cmd := a.command("send-key PANE KEY...", "Press keys in a pane", 2, many, func(args []string) (ctl.Message, error) {
		r.PaneID, r.Keys = args[0], args[1:]
		return r, nil
	})
	cmd.Long = cmd.Short + `.

A key is one character; escape, tab, enter, space, up, down, left, right, home, end, pageup, pagedown,
insert, backspace, forward-delete or f1 to f12; or a chord such as ctrl+c. "delete" is backspace, as on a Mac.`
	cmd.Example = `  mytty-ctl send-key "$pane" down down enter`
	cmd.Flags().StringSliceVar(&r.Modifiers, "modifiers", nil, "hold a `LIST` of shift, control, option and command")
	return cmd
}
