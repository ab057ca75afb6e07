package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

// settled is how long a screen stands still before it is saved as a snapshot.
const settled = 0.3 // seconds

// An expectation is the flags of expect that are no part of its request.
type expectation struct {
	ctl.ExpectRequest
	path, artifacts    string
	masks              []string
	update, allowBlank bool
}

func (a *app) expect() *cobra.Command {
	var e expectation
	var exitCode int
	var cmd *cobra.Command
	cmd = action("expect PANE (--text RE | --gone RE | --snapshot FILE [--update] | --title RE | --exit-code N)", "Assert what a pane shows, waiting for it if need be", 1, 1, func(args []string) error {
		e.PaneID = args[0]
		if cmd.Flags().Changed("exit-code") {
			e.ExitCode = &exitCode
		}
		if len(e.masks) > 0 {
			e.Mask = "(?:" + strings.Join(e.masks, ")|(?:") + ")"
		}
		result, err := a.check(e)
		if errors.Is(err, ctl.ExpectationFailed) && e.artifacts != "" {
			err = a.withArtifacts(e, err)
		}
		return a.print(result, err)
	})
	cmd.Long = cmd.Short + ".\n\nOn a miss it exits 1, and prints the screen or a diff."
	cmd.Example = `  mytty-ctl expect app --literal --text '[x] Done' --fg green --style bold
  mytty-ctl expect app --snapshot menu.txt --styles --mask '\d\d:\d\d' --artifacts out/menu`
	flags := cmd.Flags()
	flags.StringVar(&e.Text, "text", "", "the screen, or anything printed meanwhile, matches `RE`")
	flags.StringVar(&e.Gone, "gone", "", "the screen does not match `RE`")
	flags.BoolVar(&e.Literal, "literal", false, "take --text, --gone and --title as plain text")
	flags.StringVar(&e.FG, "fg", "", "that text has this `COLOR`: a name, a number, #rrggbb or default")
	flags.StringVar(&e.BG, "bg", "", "its background has this `COLOR`")
	flags.StringVar(&e.Style, "style", "", "it has these `STYLES`, such as bold,reverse or no-bold or plain")
	flags.StringVar(&e.Title, "title", "", "the title that the program set matches `RE`")
	flags.IntVar(&exitCode, "exit-code", 0, "the program exits with `N`")
	flags.StringVar(&e.path, "snapshot", "", "the screen is the text in `FILE`")
	flags.BoolVar(&e.update, "update", false, "write the snapshot, once the screen is drawn and stands still")
	flags.BoolVar(&e.Styles, "styles", false, "the snapshot has colours and styles too")
	flags.StringArrayVar(&e.masks, "mask", nil, "leave what matches `RE` out of the snapshot; may be repeated")
	flags.BoolVar(&e.allowBlank, "allow-blank", false, "the snapshot may be blank")
	flags.StringVar(&e.artifacts, "artifacts", "", "on a miss, write the history, a PNG and a cast into `DIR`")
	e.TimeoutSeconds = timeoutFlags(cmd, 5)
	return cmd
}

func (a *app) check(e expectation) (result ctl.WaitResult, err error) {
	if e.update && (e.path == "" || e.Text+e.Gone != "") {
		return result, errors.New("--update goes with --snapshot alone")
	}
	if e.update {
		if err := a.saveSnapshot(e); err != nil {
			return result, err
		}
	}
	if e.path != "" {
		data, err := os.ReadFile(e.path)
		if err != nil {
			return result, ctl.InvalidRequest.Errorf("%v; --update writes a snapshot", err)
		}
		if strings.Trim(string(data), " \t\r\n\ufeff") == "" && !e.allowBlank {
			return result, ctl.InvalidRequest.Errorf("%s is blank, which a crash would match; write it anew with --update, or add --allow-blank", e.path)
		}
		e.Snapshot = new(string(data))
	}
	return a.client().Expect(context.Background(), e.ExpectRequest)
}

func (a *app) saveSnapshot(e expectation) error {
	text, err := a.client().Snapshot(context.Background(), ctl.SnapshotRequest{
		PaneID: e.PaneID, SnapshotForm: e.SnapshotForm, AllowBlank: e.allowBlank, StableSeconds: settled, TimeoutSeconds: e.TimeoutSeconds,
	})
	if miss := (*ctl.Error)(nil); errors.As(err, &miss) && miss.Code == ctl.ExpectationFailed {
		return miss.Code.Errorf("%s, so %s was left as it is; see --mask and --allow-blank", miss.Message, e.path)
	}
	if err != nil {
		return err
	}
	return writeFile(e.path, []byte(text+"\n"))
}

func (a *app) withArtifacts(e expectation, err error) error {
	var miss *ctl.Error
	errors.As(err, &miss)
	note := "The history, a picture and a cast are in " + e.artifacts
	if err := a.client().SaveArtifacts(context.Background(), e.PaneID, e.artifacts); err != nil {
		note = fmt.Sprint("Not every artifact was saved: ", err)
	}
	return miss.Code.Errorf("%s\n%s", miss.Message, note)
}
