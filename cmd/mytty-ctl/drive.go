package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) driveCommands() []*cobra.Command {
	return []*cobra.Command{a.mouse(), a.expect(), a.screenshot()}
}

func parsePoint(text string) (*ctl.Point, error) {
	left, right, _ := strings.Cut(text, ",")
	col, colErr := strconv.Atoi(strings.TrimSpace(left))
	row, rowErr := strconv.Atoi(strings.TrimSpace(right))
	if colErr != nil || rowErr != nil {
		return nil, fmt.Errorf("%q is not a position such as 10,2", text)
	}
	return &ctl.Point{Col: col, Row: row}, nil
}

func (a *app) mouse() *cobra.Command {
	var r ctl.MouseRequest
	cmd := a.command("mouse PANE ("+choices(ctl.MouseRequest{}, "action")+") (COL,ROW | --text RE) [TO]", "Use the mouse in a pane", 2, 4, func(args []string) (_ ctl.Message, err error) {
		r.PaneID, r.Action = args[0], args[1]
		points := []**ctl.Point{&r.At, &r.To}
		if r.Text != "" && len(args) < 4 {
			points = points[1:]
		}
		for i, text := range args[2:] {
			if *points[i], err = parsePoint(text); err != nil {
				break
			}
		}
		return r, err
	})
	cmd.Long = cmd.Short + ".\n\nColumns and rows count from 0. It fails if the program is not listening to the mouse."
	cmd.Example = `  mytty-ctl mouse "$pane" click --text 'OK'
  mytty-ctl mouse "$pane" drag 2,1 30,4`
	cmd.Flags().StringVar(&r.Text, "text", "", "aim at the middle of the first match of `RE`")
	return cmd
}

// settled is how long a screen stands still before it is saved as a snapshot.
const settled = 0.3 // seconds

func (a *app) expect() *cobra.Command {
	var r ctl.ExpectRequest
	var path string
	var update bool
	cmd := a.command("expect PANE (--text RE | --gone RE | --snapshot FILE [--update])", "Assert what a pane shows, waiting for it if need be", 1, 1, func(args []string) (ctl.Message, error) {
		r.PaneID = args[0]
		switch {
		case update && (path == "" || r.Text+r.Gone != ""):
			return nil, errors.New("--update goes with --snapshot alone")
		case update:
			if err := a.saveSnapshot(r, path); err != nil {
				return nil, err
			}
		case path == "":
			return r, nil
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, ctl.InvalidRequest.Errorf("%v; --update writes a snapshot", err)
		}
		r.Snapshot = new(string(data))
		return r, nil
	})
	cmd.Long = cmd.Short + ".\n\nOn a miss it exits 1, and prints the screen or a diff."
	cmd.Flags().StringVar(&r.Text, "text", "", "the screen matches `RE`")
	cmd.Flags().StringVar(&r.Gone, "gone", "", "the screen does not match `RE`")
	cmd.Flags().StringVar(&path, "snapshot", "", "the screen is the text in `FILE`")
	cmd.Flags().BoolVar(&update, "update", false, "write the snapshot, once the screen stands still")
	r.TimeoutSeconds = timeoutFlag(cmd, "timeout-seconds", 5)
	return cmd
}

func (a *app) saveSnapshot(r ctl.ExpectRequest, path string) error {
	result, err := a.client().Wait(context.Background(), ctl.WaitRequest{PaneID: r.PaneID, StableSeconds: settled, TimeoutSeconds: new(*r.TimeoutSeconds + settled)})
	if err != nil {
		return err
	} else if result.TimedOut {
		return ctl.ExpectationFailed.Errorf("the screen keeps changing, so %s was left as it is", path)
	}
	return writeFile(path, []byte(result.Content.Text+"\n"))
}

func writeFile(path string, data []byte) error {
	_ = os.MkdirAll(filepath.Dir(path), 0o777) // writing says what is wrong
	if err := os.WriteFile(path, data, 0o666); err != nil {
		return ctl.InvalidRequest.Errorf("%v", err)
	}
	return nil
}

// outputFlag adds -o, and returns where it is kept.
func outputFlag(cmd *cobra.Command) *string {
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write")
	_ = cmd.MarkFlagRequired("output") // it exists
	return path
}

func (a *app) screenshot() *cobra.Command {
	var path *string
	cmd := action("screenshot PANE -o FILE", "Save a picture of a pane, as .png or .svg", 1, 1, func(args []string) error {
		data, err := a.client().Screenshot(context.Background(), args[0], strings.ToLower(strings.TrimPrefix(filepath.Ext(*path), ".")))
		if err == nil {
			err = writeFile(*path, data)
		}
		return a.print(ctl.OK{}, err)
	})
	path = outputFlag(cmd)
	return cmd
}
