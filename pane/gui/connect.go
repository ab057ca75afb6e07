package gui

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jezek/xgb"
)

const firstTCPPort = 6000

// endpoint is a place where an X server may listen.
type endpoint struct{ network, address string }

// connect dials and greets the display in env. The deadline stays on the socket.
func connect(env []string, deadline time.Time) (net.Conn, *xgb.Conn, error) {
	endpoints, number := parseDisplay(lookup(env, "DISPLAY"))
	dialer := net.Dialer{Deadline: deadline}
	for _, e := range endpoints {
		socket, err := dialer.Dial(e.network, e.address)
		if err != nil {
			continue
		}
		conn, err := greet(socket, findCookie(env, socket.RemoteAddr(), number), deadline)
		if err != nil {
			socket.Close()
			return nil, nil, err
		}
		return socket, conn, nil
	}
	return nil, nil, errNoDisplay
}

// lookup returns a variable's last value, which is the one a program is given.
func lookup(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// parseDisplay reads "[protocol/][host]:number[.screen]", or a socket's path as
// launchd gives it. The endpoints are in the order that X clients try them.
func parseDisplay(display string) (endpoints []endpoint, number string) {
	colon := strings.LastIndexByte(display, ':')
	number, _, _ = strings.Cut(display[colon+1:], ".")
	n, err := strconv.ParseUint(number, 10, 31)
	if colon < 0 || err != nil {
		return nil, ""
	}
	host := display[:colon]
	if strings.HasPrefix(host, "/") {
		return []endpoint{{"unix", host + ":" + number}, {"unix", host}}, number
	}
	protocol, rest, ok := strings.Cut(host, "/")
	if ok {
		host = rest
	}
	if host != "" && protocol != "unix" {
		return []endpoint{{"tcp", net.JoinHostPort(strings.Trim(host, "[]"), strconv.FormatUint(firstTCPPort+n, 10))}}, number
	}
	path := "/tmp/.X11-unix/X" + strconv.FormatUint(n, 10)
	if runtime.GOOS == "linux" {
		endpoints = append(endpoints, endpoint{"unix", "@" + path})
	}
	return append(endpoints, endpoint{"unix", path}), number
}

// greet does the connection set-up itself and replays it to xgb, which would
// take its cookie from this process's environment and panics on some refusals.
func greet(socket net.Conn, cookie []byte, deadline time.Time) (*xgb.Conn, error) {
	const (
		headerSize = 8
		fixedSize  = 40 // of an acceptance, before its lists
		accepted   = 1
	)
	var scheme []byte
	if cookie != nil {
		scheme = []byte(cookieScheme)
	}
	request := []byte{'l', 0}
	for _, n := range []int{11, 0, len(scheme), len(cookie), 0} { // version 11.0
		request = binary.LittleEndian.AppendUint16(request, uint16(n))
	}
	for _, field := range [][]byte{scheme, cookie} {
		request = append(append(request, field...), make([]byte, xgb.Pad(len(field))-len(field))...)
	}
	if err := socket.SetDeadline(deadline); err != nil {
		return nil, err
	}
	if _, err := socket.Write(request); err != nil {
		return nil, err
	}
	header := make([]byte, headerSize)
	if _, err := io.ReadFull(socket, header); err != nil {
		return nil, err
	}
	if header[0] != accepted || headerSize+4*int(xgb.Get16(header[6:])) < fixedSize {
		return nil, errors.New("the display refused the connection")
	}
	return xgb.NewConnNet(&greeted{Conn: socket, input: io.MultiReader(bytes.NewReader(header), socket)})
}

// greeted is a connection whose set-up request has already been sent.
type greeted struct {
	net.Conn
	input   io.Reader
	dropped bool
}

func (g *greeted) Read(p []byte) (int, error) { return g.input.Read(p) }

func (g *greeted) Write(p []byte) (int, error) {
	if !g.dropped {
		g.dropped = true
		return len(p), nil
	}
	return g.Conn.Write(p)
}
