package server

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux"
	"github.com/mytty-go/mytty/mux/internal/view"
)

func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{"type":"list"}`, "\ufeff{}", `{"type":"newTab","argv":["a"],"cols":1e9,"caller":{"env":["A=b"]}}`,
		`{"type":"waitAgent","jobID":{"rawValue":"x"},"jobIDs":["y",null],"timeoutSeconds":0.5,"protocol":99}`,
		`{"type":"send","data":"AAE=","text":"\ud800"}`, `{"type":"sessionEvents","since":"2030-01-01T00:00:00Z"}`,
		`{"type":"input","mouse":{"pane":"p","event":{}},"command":{"op":"split"},"host":{}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		refusal := func(err error) bool {
			if err != nil && !errors.Is(err, ctl.InvalidRequest) && !errors.Is(err, ctl.VersionMismatch) {
				t.Fatalf("%q gave %v, which has no failure code", line, err)
			}
			return err != nil
		}
		r, err := parseRequest(line)
		if refusal(err) {
			return
		} else if r.Type == "" {
			t.Fatalf("%q was taken without a type", line)
		}
		for _, fields := range []ctl.Message{
			&ctl.SplitRequest{}, &ctl.SendRequest{}, &ctl.MouseRequest{}, &ctl.WaitAgentRequest{}, &ctl.SpawnRequest{}, &ctl.EventsRequest{},
			&ctl.SessionExecRequest{}, &ctl.SessionEventsRequest{}, &ctl.ExpectRequest{}, &view.Attach{}, &view.Input{},
		} {
			refusal(r.decode(fields))
		}
	})
}

func TestPanicInAHandlerCostsOnlyThatRequest(t *testing.T) {
	dir, err := os.MkdirTemp("/tmp", "mytty") // t.TempDir is too long for a socket on macOS
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	var log bytes.Buffer
	client := &ctl.Client{Socket: filepath.Join(dir, "s")}
	s, err := Listen(mux.Options{Socket: client.Socket, ConfigDir: dir, DataDir: dir, Log: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	s.answer(ctl.RequestKind{Request: ctl.EventsRequest{}, Waits: true}, func(mux.Call, ctl.Message) (ctl.Message, error) { panic("a planted bug") })
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		defer stop()
		if _, err := client.Events(ctx, ctl.EventsRequest{}); !errors.Is(err, ctl.InternalError) {
			t.Errorf("the request gave %v", err)
		} else if _, err := client.List(ctx); err != nil {
			t.Errorf("the next gave %v", err)
		}
	}()
	s.Serve(ctx)
	if s.Close(); !strings.Contains(log.String(), "a planted bug") {
		t.Errorf("the log has %q", &log)
	}
}

// unencodable is a reply that JSON cannot carry.
type unencodable struct{ Number float64 }

func (unencodable) MessageType() string { return "unencodable" }

// serve runs a server for the rest of a test, once prepare has had it.
func serve(t *testing.T, prepare func(*Server)) *ctl.Client {
	dir, err := os.MkdirTemp("/tmp", "mytty")
	if err != nil {
		t.Fatal(err)
	}
	client := &ctl.Client{Socket: filepath.Join(dir, "s")}
	s, err := Listen(mux.Options{
		Socket: client.Socket, ConfigDir: dir, DataDir: dir, Env: []string{"HOME=" + dir, "SHELL=/bin/sh"}, Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		t.Fatal(err)
	}
	prepare(s)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		s.Serve(t.Context())
	}()
	t.Cleanup(func() {
		<-stopped
		s.Close()
		os.RemoveAll(dir)
	})
	return client
}

func TestReplyThatCannotBeEncodedIsAnInternalError(t *testing.T) {
	client := serve(t, func(s *Server) {
		s.answer(ctl.RequestKind{Request: ctl.ListRequest{}}, func(mux.Call, ctl.Message) (ctl.Message, error) { return unencodable{math.NaN()}, nil })
	})
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	if _, err := client.List(ctx); !errors.Is(err, ctl.InternalError) {
		t.Errorf("got %v", err)
	}
}

func TestEveryRequestInTheTableIsServed(t *testing.T) {
	for _, kind := range ctl.RequestKinds() {
		t.Run(kind.Request.MessageType(), func(t *testing.T) {
			var reply struct{ Type string }
			err := serve(t, func(*Server) {}).Call(t.Context(), kind.Request, &reply)
			// A blank request may well be refused, but not for being what it is.
			if errors.Is(err, ctl.InternalError) || err != nil && strings.Contains(err.Error(), "request type") {
				t.Fatal(err)
			}
			if err == nil && reply.Type != kind.Reply.MessageType() {
				t.Errorf("the reply is %s, and the table says %s", reply.Type, kind.Reply.MessageType())
			}
		})
	}
}
