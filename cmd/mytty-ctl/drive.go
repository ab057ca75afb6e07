package main

import (
	"context"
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
