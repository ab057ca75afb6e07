// Package film plays an asciicast on a terminal of its own, and draws that as a GIF.
package film

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/vt"
	"github.com/mytty-go/mytty/vt/picture"
)

const (
	// frameTime is the least between frames, and so what a burst of output has to finish drawing.
	frameTime = 80 * time.Millisecond
	// A pause is cut to longestPause, and the last frame stays for as long.
	longestPause = 2 * time.Second
)

// ErrCast says that a recording cannot be read.
var ErrCast = errors.New("this is not an asciicast v2")

type size struct {
	Cols int `json:"width"`
	Rows int `json:"height"`
}

func (s size) isValid() bool {
	return min(s.Cols, s.Rows) >= 1 && max(s.Cols, s.Rows) <= layout.MaxSide
}

// An event is output ("o"), input ("i") or a new size ("r").
type event struct {
	at         time.Duration
	kind, data string
	size       size
}

// read returns a cast's first size and its events, with long pauses cut.
func read(cast string) (first size, events []event, err error) {
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(cast, "\ufeff")))
	if decoder.Decode(&first) != nil || !first.isValid() {
		return first, nil, fmt.Errorf("%w: its first line has no size that a pane can have", ErrCast)
	}
	var recorded float64
	var played time.Duration
	for {
		var e event
		var seconds float64
		err := decoder.Decode(&[]any{&seconds, &e.kind, &e.data})
		if errors.Is(err, io.EOF) {
			return first, events, nil
		}
		if e.kind == "r" {
			_, _ = fmt.Sscanf(e.data, "%dx%d", &e.size.Cols, &e.size.Rows) // checked next
		}
		if err != nil || e.kind == "r" && !e.size.isValid() {
			return first, nil, fmt.Errorf("%w: event %d is damaged", ErrCast, len(events)+1)
		}
		pause := min(max(seconds-recorded, 0), longestPause.Seconds())
		recorded = seconds
		played += time.Duration(pause * float64(time.Second))
		e.at = played
		events = append(events, e)
	}
}

// GIF draws a cast. With keys, a row below the screen shows its input.
func GIF(ctx context.Context, cast string, keys bool) ([]byte, error) {
	first, events, err := read(cast)
	if err != nil {
		return nil, err
	}
	p := player{term: vt.New(first.Cols, first.Rows, 0), largest: first, showsKeys: keys}
	for _, e := range events {
		p.largest = size{max(p.largest.Cols, e.size.Cols), max(p.largest.Rows, e.size.Rows)}
	}
	rows := p.largest.Rows
	if keys {
		rows++
	}
	animation, err := picture.NewAnimation(p.largest.Cols, rows, vt.DefaultHost())
	for now, isLast := time.Duration(0), false; err == nil && !isLast; {
		for len(events) > 0 && events[0].at < now+frameTime {
			p.play(events[0])
			events = events[1:]
		}
		next := now + longestPause
		isLast = len(events) == 0
		if !isLast {
			next = events[0].at
		}
		err = errors.Join(ctx.Err(), animation.Add(p.frame(now), next-now))
		now = next
	}
	if err != nil {
		return nil, err
	}
	return animation.GIF()
}

type player struct {
	term      *vt.Terminal
	largest   size
	showsKeys bool
	caption   caption
}

func (p *player) play(e event) {
	switch e.kind {
	case "o":
		_, _ = p.term.Write([]byte(e.data))
		p.term.TakeEvents()
		p.term.TakeReplies()
	case "r":
		p.term.Resize(e.size.Cols, e.size.Rows)
	case "i":
		p.caption.add(e.data, e.at)
	}
}

func (p *player) frame(now time.Duration) vt.Snapshot {
	screen := p.term.Snapshot()
	if p.showsKeys {
		lines := make([]vt.Line, p.largest.Rows, p.largest.Rows+1)
		copy(lines, screen.Lines)
		screen.Lines = append(lines, p.caption.line(screen.Cols, now))
	}
	return screen
}
