package tui

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// A tape records, in order, what a reader hands to the server and to the model.
type tape struct {
	io.ReadCloser
	strings.Builder
	keys []byte
}

func (t *tape) Write(line []byte) (int, error) {
	var in view.Input
	err := json.Unmarshal(line, &in)
	if t.keys = append(t.keys, in.Keys...); in.Keys == nil {
		_, _ = t.Builder.Write(line)
	}
	_, _ = t.Builder.Write(in.Keys)
	return len(line), err
}

func (t *tape) deliver(msg tea.Msg) {
	note := func(what any) { _, _ = fmt.Fprintf(&t.Builder, "<%T %v>", msg, what) }
	switch msg := msg.(type) {
	case keyPressed:
		note(msg.raw)
		close(msg.done)
	case mouseUsed:
		note(msg.event)
		close(msg.done)
	case pasted:
		note(msg.text)
		close(msg.done)
	default:
		note(msg)
	}
}

func read(t *testing.T, data []byte, size int) *tape {
	out := &tape{}
	r := &reader{server: &link{conn: ctl.NewConn(out)}, deliver: out.deliver, shared: &shared{}}
	r.shared.ourKeys.Store(&[]string{"ctrl+b"})
	for piece := range slices.Chunk(data, size) {
		r.pending = append(r.pending, piece...)
		r.consume(false)
	}
	if r.consume(true); len(r.pending) > 0 {
		t.Fatalf("%q was left over", r.pending)
	}
	return out
}

// However input is cut into reads, it means the same, and plain typing arrives as it is.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		"a漢👍\x02d", "\x1b[200~a\x02\x1b[20\x1b[201~b", "\x1b[<0;1;1M\x1b[I\x1b[98;5u", "\x1b]11;rgb:00/00/00\x1b\\x\x1b[?62c", "\x1b\x1b[A\xff\xe6\x1b",
	} {
		f.Add([]byte(seed), uint8(0))
	}
	f.Fuzz(func(t *testing.T, data []byte, size uint8) {
		whole, cut := read(t, data, len(data)+1), read(t, data, int(size)+1)
		if whole.String() != cut.String() {
			t.Fatalf("whole: %q\n  cut: %q", whole.String(), cut.String())
		}
		if !bytes.ContainsAny(data, "\x1b\x02") && !bytes.Equal(cut.keys, data) {
			t.Fatalf("%q arrived as %q", data, cut.keys)
		}
	})
}
