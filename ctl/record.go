package ctl

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"time"
	"unicode/utf8"
)

// Record writes the stream as an asciicast v2 until its program ends, a whole line at a time, so
// the file is valid wherever it stops. It also passes each Output to f, and an error from f ends it.
func (s *Stream) Record(w io.Writer, f func(Output) error) error {
	c, err := newCast(w, s.StreamStart)
	if err != nil {
		return err
	}
	_, err = s.Each(func(out Output) error {
		if err := c.add(out); err != nil {
			return err
		}
		return f(out)
	})
	return err
}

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

func newCast(w io.Writer, start StreamStart) (*cast, error) {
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

func (c *cast) add(out Output) error {
	if out.Cols > 0 {
		if err := c.event("r", fmt.Sprintf("%dx%d", out.Cols, out.Rows)); err != nil {
			return err
		}
	}
	if err := c.event("i", string(out.Input)); err != nil {
		return err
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

// SaveArtifacts writes what tells why a test failed into dir: a pane's history.txt, its screen.png,
// and output.cast, which has all the output in its log but not the timing. It writes as many as it can.
func (c *Client) SaveArtifacts(ctx context.Context, pane, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	history, historyErr := c.Read(ctx, ReadRequest{PaneID: pane, Scrollback: true, Join: true})
	if historyErr == nil {
		historyErr = os.WriteFile(filepath.Join(dir, "history.txt"), []byte(history.Text+"\n"), 0o666)
	}
	picture, pictureErr := c.Screenshot(ctx, pane, "png")
	if pictureErr == nil {
		pictureErr = os.WriteFile(filepath.Join(dir, "screen.png"), picture, 0o666)
	}
	return errors.Join(historyErr, pictureErr, c.saveLog(ctx, pane, filepath.Join(dir, "output.cast")))
}

var errEnough = errors.New("the stream has reached the present")

func (c *Client) saveLog(ctx context.Context, pane, path string) error {
	now, err := c.Stream(ctx, StreamRequest{PaneID: pane})
	if err != nil {
		return err
	}
	now.Close()
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	recording, err := newCast(file, StreamStart{Cols: now.Cols, Rows: now.Rows})
	// A stream ends with its program, and a shell may have followed that.
	for offset := int64(0); err == nil && offset < now.Offset; {
		from := offset
		var stream *Stream
		stream, err = c.Stream(ctx, StreamRequest{PaneID: now.PaneID, Offset: &from})
		if err != nil {
			break
		}
		_, err = stream.Each(func(out Output) error {
			offset = out.Offset + int64(len(out.Data))
			if err := recording.add(out); err != nil || offset < now.Offset {
				return err
			}
			return errEnough
		})
		stream.Close()
		if errors.Is(err, errEnough) || err == nil && offset == from {
			return nil
		}
	}
	return err
}
