package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"
	"unicode/utf8"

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

func (a *app) record() *cobra.Command {
	var path *string
	cmd := action("record PANE -o FILE", "Record a pane as an asciicast, until its program ends or this is interrupted", 1, 1, func(args []string) error {
		ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		stream, err := a.client().Stream(ctx, ctl.StreamRequest{PaneID: args[0]})
		if err != nil {
			return err
		}
		file, err := os.Create(*path)
		if err != nil {
			return ctl.InvalidRequest.Errorf("%v", err)
		}
		cast, err := newCast(file, stream.StreamStart)
		if err == nil {
			_, err = stream.Each(func(out ctl.Output) error {
				a.warnOfGap(out)
				return cast.add(out)
			})
		}
		if errors.Is(err, context.Canceled) {
			err = nil
		}
		return a.print(ctl.OK{}, errors.Join(err, file.Close()))
	})
	path = outputFlag(cmd)
	return cmd
}

// A cast writes asciicast v2, a whole line at a time, so the file is valid wherever it stops.
type cast struct {
	encoder *json.Encoder
	began   time.Time
	partial []byte // the start of a character
}

type castHeader struct {
	Version   int               `json:"version"`
	Width     int               `json:"width"`
	Height    int               `json:"height"`
	Timestamp int64             `json:"timestamp"`
	Env       map[string]string `json:"env"`
}

func newCast(w io.Writer, start ctl.StreamStart) (*cast, error) {
	c := &cast{encoder: json.NewEncoder(w), began: time.Now()}
	c.encoder.SetEscapeHTML(false)
	if err := c.encoder.Encode(castHeader{2, start.Cols, start.Rows, c.began.Unix(), map[string]string{"TERM": "xterm-256color"}}); err != nil {
		return nil, err
	}
	return c, c.event("o", start.Screen)
}

func (c *cast) event(kind, data string) error {
	if data == "" {
		return nil
	}
	return c.encoder.Encode([3]any{math.Round(time.Since(c.began).Seconds()*1e6) / 1e6, kind, data})
}

func (c *cast) add(out ctl.Output) error {
	if out.Cols > 0 {
		if err := c.event("r", fmt.Sprintf("%dx%d", out.Cols, out.Rows)); err != nil {
			return err
		}
	}
	data := append(c.partial, out.Data...)
	whole := len(data)
	for i := max(whole-utf8.UTFMax, 0); i < len(data) && out.ExitCode == nil; i++ {
		if !utf8.FullRune(data[i:]) {
			whole = min(whole, i)
		}
	}
	c.partial = data[whole:]
	return c.event("o", string(data[:whole]))
}
