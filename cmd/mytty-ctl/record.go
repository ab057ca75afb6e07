package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mytty-go/mytty/ctl"
)

func (a *app) record() *cobra.Command {
	var path *string
	var keys bool
	cmd := action("record PANE -o FILE", "Record a pane as an asciicast or a .gif, until its program ends or this is interrupted", 1, 1, func(args []string) error {
		ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		stream, err := a.client().Stream(ctx, ctl.StreamRequest{PaneID: args[0], Input: keys})
		if err != nil {
			return err
		}
		file, err := os.Create(*path)
		if err != nil {
			return ctl.InvalidRequest.Errorf("%v", err)
		}
		if strings.EqualFold(filepath.Ext(*path), ".gif") {
			err = a.recordGIF(stream, file, keys, stop)
		} else {
			err = a.recordCast(stream, file, func() error { return nil })
		}
		return a.print(ctl.OK{}, errors.Join(err, file.Close()))
	})
	cmd.Example = `  mytty-ctl record app -o demo.gif --keys &
  mytty-ctl send-key app down down enter q
  wait`
	path = outputFlag(cmd)
	cmd.Flags().BoolVar(&keys, "keys", false, "also record what is pressed, except at a password prompt")
	return cmd
}

// recordCast asks check, after each piece, whether to go on.
func (a *app) recordCast(stream *ctl.Stream, w io.Writer, check func() error) error {
	err := stream.Record(w, func(out ctl.Output) error {
		a.warnOfGap(out)
		return check()
	})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// maxAnimated leaves a request room for JSON's escapes.
const maxAnimated = 12 << 20

// recordGIF keeps the recording as a cast if it cannot be drawn. While it is drawn, another signal ends the command.
func (a *app) recordGIF(stream *ctl.Stream, file *os.File, keys bool, releaseSignals func()) error {
	var cast bytes.Buffer
	err := a.recordCast(stream, &cast, func() error {
		if cast.Len() > maxAnimated {
			return ctl.LimitExceeded.Errorf("a GIF is of %d MiB of output at most, so the recording has stopped", maxAnimated>>20)
		}
		return nil
	})
	releaseSignals()
	var picture []byte
	if err == nil {
		picture, err = a.client().Animate(context.Background(), ctl.AnimateRequest{Cast: cast.String(), Keys: keys})
	}
	if err == nil {
		_, err = file.Write(picture)
		return err
	}
	os.Remove(file.Name())
	rescued := file.Name() + ".cast"
	failure := &ctl.Error{Code: ctl.InternalError, Message: err.Error()}
	errors.As(err, &failure)
	if writeFile(rescued, cast.Bytes()) == nil {
		return failure.Code.Errorf("%s; it is saved as %s", failure.Message, rescued)
	}
	return err
}
