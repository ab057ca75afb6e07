package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/mytty-go/mytty/ctl"
)

const (
	longestHello   = 1 << 10
	longestMessage = 1 << 20
	mostAsks       = 8 // of one page, under way at once
	// stallTime is how long a browser may take nothing before it is dropped. It comes back by itself.
	stallTime = 30 * time.Second
)

// The reasons for closing that the page tells apart.
const (
	wrongSecret  websocket.StatusCode = 4001
	tooManyPages websocket.StatusCode = 4002
)

func (g *Gateway) sockets() http.HandlerFunc {
	var open atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) {
		defer open.Add(-1)
		if open.Add(1) > mostConnections {
			http.Error(w, "too many connections", http.StatusServiceUnavailable)
			return
		}
		if !g.door.isOwnPage(r) {
			http.Error(w, "this is not mytty's own page; if it is behind a proxy, give its address as --url", http.StatusForbidden)
			return
		}
		// The library's own check of the origin knows nothing of --url.
		conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
		if err != nil {
			return
		}
		defer func() { _ = conn.CloseNow() }()
		g.admit(r.Context(), conn)
	}
}

func (g *Gateway) admit(ctx context.Context, conn *websocket.Conn) {
	greeting, cancel := context.WithTimeout(ctx, strangerTime)
	defer cancel()
	conn.SetReadLimit(longestHello)
	var first hello
	if wsjson.Read(greeting, conn, &first) != nil {
		return
	}
	if !g.door.isSecret(first.Secret) {
		_ = conn.Close(wrongSecret, "wrong secret")
		return
	}
	select {
	case g.pages <- struct{}{}:
		defer func() { <-g.pages }()
	default:
		_ = conn.Close(tooManyPages, "too many pages")
		return
	}
	conn.SetReadLimit(longestMessage)
	s := &session{client: g.client, conn: conn, readOnly: g.readOnly, turns: make(chan struct{}, mostAsks), unpainted: make(chan struct{}, mostUnpainted)}
	s.serve(ctx)
}

// A session serves one page that has given the secret.
type session struct {
	client    *ctl.Client
	conn      *websocket.Conn
	readOnly  bool
	turns     chan struct{} // holds a token for each ask under way
	unpainted chan struct{} // and this for each screen on its way
}

func (s *session) serve(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go s.keepAlive(ctx)
	go s.followWorkspace(ctx)
	stopWatching := func() {}
	for {
		var a ask
		if wsjson.Read(ctx, s.conn, &a) != nil {
			return
		}
		switch {
		case a.Painted:
			s.painted()
		case a.Watch != nil:
			stopWatching()
			stopWatching = s.watch(ctx, *a.Watch)
		case a.Type != nil: // in line, so that keys keep their order
			s.reply(ctx, a)
		default:
			s.replyLater(ctx, a)
		}
	}
}

func (s *session) replyLater(ctx context.Context, a ask) {
	select {
	case s.turns <- struct{}{}:
		go func() {
			defer func() { <-s.turns }()
			// An answer of several keys is not cut short because a phone went to sleep.
			s.reply(context.WithoutCancel(ctx), a)
		}()
	default:
		s.send(news{Reply: &reply{ID: a.ID, Error: "too much is under way; try again in a moment"}})
	}
}

func (s *session) reply(ctx context.Context, a ask) {
	r, err := s.carryOut(ctx, a)
	r.ID = a.ID
	if err != nil {
		r.Error = reasonFor(err)
	}
	s.send(news{Reply: &r})
}

func reasonFor(err error) string {
	if failure := (*ctl.Error)(nil); errors.As(err, &failure) {
		return failure.Message
	}
	return err.Error()
}

// send returns the message's size. A write that fails closes the connection, which ends the session.
func (s *session) send(n news) int {
	ctx, cancel := context.WithTimeout(context.Background(), stallTime)
	defer cancel()
	message, err := json.Marshal(n)
	if err != nil || s.conn.Write(ctx, websocket.MessageText, message) != nil {
		_ = s.conn.CloseNow()
	}
	return len(message)
}

// keepAlive drops a browser that has vanished, and keeps a proxy from dropping one that is quiet.
func (s *session) keepAlive(ctx context.Context) {
	for pause(ctx, stallTime) {
		limited, cancel := context.WithTimeout(ctx, stallTime)
		if s.conn.Ping(limited) != nil {
			_ = s.conn.CloseNow()
		}
		cancel()
	}
}

// pause reports whether the time has passed, and not ctx.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
