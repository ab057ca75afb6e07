package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) warnOfGap(out ctl.Output) {
	if out.Missed > 0 {
		_, _ = fmt.Fprintf(a.stderr, "mytty-ctl: missed %d bytes before offset %d, which the pane's log no longer has\n", out.Missed, out.Offset)
	}
}

func (a *app) stream() *cobra.Command {
	var offset int64
	cmd := action("stream PANE", "Print a pane's raw output until its program ends", 1, 1, func(args []string) error {
		stream, err := a.client().Stream(context.Background(), ctl.StreamRequest{PaneID: args[0], Offset: &offset})
		if err != nil {
			return err
		}
		_, err = stream.Each(func(out ctl.Output) error {
			a.warnOfGap(out)
			_, err := a.stdout.Write(out.Data)
			return err
		})
		return err
	})
	cmd.Flags().Int64Var(&offset, "offset", 0, "skip the first `N` bytes that it ever printed")
	return cmd
}
