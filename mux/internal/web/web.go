// Package web is the gateway between a browser and the server's socket. It runs in a process of its own.
//
// It serves the page, and gives each browser that knows the secret one WebSocket. wire.go has what travels on that.
package web

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

const (
	mostConnections = 128
	mostPages       = 16
	// strangerTime is how long a connection may take to ask for something, or to give the secret.
	strangerTime = 5 * time.Second
)

//go:embed page/*.html page/*.css page/*.js page/*.svg
var embedded embed.FS

// Options are the flags of `mytty web`.
type Options struct {
	Listen    string
	ReadOnly  bool
	Cert, Key string
	URL       string // where a proxy, or a name for this machine, leads here
}

// A Gateway is listening, and answers once it Serves.
type Gateway struct {
	client   *ctl.Client
	listener net.Listener
	door     door
	address  *url.URL
	readOnly bool
	pages    chan struct{} // holds a token for each
}

// Listen refuses anything that would carry the secret over a network in the clear.
func Listen(client *ctl.Client, opts Options) (*Gateway, error) {
	if client.Host != "" {
		return nil, fmt.Errorf("run `mytty web` on %s itself, and reach it with `ssh -L`", client.Host)
	}
	local, err := net.ResolveTCPAddr("tcp", opts.Listen)
	if err != nil {
		return nil, fmt.Errorf("--listen takes HOST:PORT, such as 127.0.0.1:7681: %w", err)
	}
	g := &Gateway{client: client, readOnly: opts.ReadOnly, pages: make(chan struct{}, mostPages)}
	g.door.secret = newSecret()
	g.door.public, err = parsePublic(opts.URL)
	if err != nil {
		return nil, err
	}
	certificate, err := loadCertificate(opts)
	if err != nil {
		return nil, err
	}
	if certificate == nil && !local.IP.IsLoopback() {
		return nil, fmt.Errorf("%s is not a loopback address, so it needs TLS; give --cert and --key, or keep to loopback behind `ssh -L` or an HTTPS proxy", opts.Listen)
	}
	g.listener, err = net.ListenTCP("tcp", local)
	if err != nil {
		return nil, err
	}
	if certificate != nil {
		g.door.certificate = certificate.Leaf
		g.listener = tls.NewListener(g.listener, &tls.Config{Certificates: []tls.Certificate{*certificate}, MinVersion: tls.VersionTLS12})
	}
	g.address, err = g.door.address(g.listener.Addr().(*net.TCPAddr))
	if err != nil {
		_ = g.listener.Close()
		return nil, err
	}
	return g, nil
}

func newSecret() string {
	secret := make([]byte, 32)
	rand.Read(secret)
	return base64.RawURLEncoding.EncodeToString(secret)
}

// loadCertificate returns nil if none is asked for.
func loadCertificate(opts Options) (*tls.Certificate, error) {
	if opts.Cert == "" && opts.Key == "" {
		return nil, nil
	}
	if opts.Cert == "" || opts.Key == "" {
		return nil, errors.New("--cert and --key go together")
	}
	certificate, err := tls.LoadX509KeyPair(opts.Cert, opts.Key)
	if err != nil {
		return nil, fmt.Errorf("cannot use --cert and --key: %w", err)
	}
	return &certificate, nil
}

// Link has the secret in its fragment, which a browser sends to nobody.
func (g *Gateway) Link() string { return g.address.String() + "#" + g.door.secret }

// Serve returns when ctx ends.
func (g *Gateway) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler: g.routes(), BaseContext: func(net.Listener) context.Context { return ctx }, ConnState: limitConnections(),
		ReadTimeout: strangerTime, IdleTimeout: strangerTime, WriteTimeout: stallTime, MaxHeaderBytes: 32 << 10,
		ErrorLog: log.New(io.Discard, "", 0), // or a stranger could write to the terminal
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(g.listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// limitConnections hangs up on those past the most. A WebSocket leaves this count for the gateway's own.
func limitConnections() func(net.Conn, http.ConnState) {
	var open atomic.Int32
	return func(conn net.Conn, state http.ConnState) {
		switch {
		case state == http.StateNew && open.Add(1) > mostConnections:
			conn.Close()
		case state == http.StateClosed || state == http.StateHijacked:
			open.Add(-1)
		}
	}
}

func (g *Gateway) routes() http.Handler {
	page, _ := fs.Sub(embedded, "page") // fails only for a malformed name
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(page))
	routes.Handle("GET /socket", g.sockets())
	return g.door.guard(routes)
}
