package ctl

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"syscall"
)

// Message is a request or a reply: one line of JSON with a "type".
type Message interface{ MessageType() string }

// Header is the fields that any request may carry beside its own.
type Header struct {
	Type     string `json:"type"`
	Protocol int    `json:"protocol,omitempty"`
	Version  string `json:"clientVersion,omitempty"`
	Caller   Caller `json:"caller,omitzero"`
}

// OK is the reply that says only that a request succeeded.
type OK struct{}

func (OK) MessageType() string { return "ok" }

// Conn is a connection that carries Messages. One goroutine may receive while others send.
type Conn struct {
	conn    io.ReadWriteCloser
	reader  *bufio.Reader
	sending sync.Mutex
	stop    func() bool
	release func(error) // ends the context that was made for it
	unsent  bool        // the server hung up before it had the whole request
}

// NewConn speaks the protocol over conn.
func NewConn(conn io.ReadWriteCloser) *Conn { return &Conn{conn: conn, reader: bufio.NewReader(conn)} }

// Send writes one message.
func (c *Conn) Send(m Message) error { return c.send(Header{Type: m.MessageType()}, m) }

// send writes the fields of header and m as one object.
func (c *Conn) send(header Header, m Message) error {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(header); err != nil {
		return err
	}
	headerEnd := b.Len()
	b.Truncate(headerEnd - len("}\n"))
	if err := encoder.Encode(m); err != nil {
		return err
	}
	line, seam := b.Bytes(), headerEnd-len("}\n")
	if line[seam] = ','; line[seam+1] == '}' {
		line = append(line[:seam], "}\n"...)
	}
	c.sending.Lock()
	defer c.sending.Unlock()
	_, err := c.conn.Write(line)
	return err
}

// Receive decodes the next message into v. A failure comes back as an *Error.
func (c *Conn) Receive(v any) error {
	line, err := c.reader.ReadBytes('\n')
	if err != nil {
		if l, remote := c.conn.(*link); remote {
			if err := l.failure("the request may have been carried out, but the link dropped to"); err != nil {
				return err
			}
		}
		// A socket is reset only if its far end closed with something unread.
		if c.unsent || errors.Is(err, syscall.ECONNRESET) {
			return errGoneUnread
		}
		return errGone
	}
	if bytes.HasPrefix(line, []byte(`{"type":"failure"`)) {
		failure := &Error{}
		if err = json.Unmarshal(line, failure); err == nil {
			return failure
		}
	} else if raw, ok := v.(*json.RawMessage); ok {
		*raw = line[:len(line)-1]
	} else {
		err = json.Unmarshal(line, v)
	}
	if err != nil {
		return fmt.Errorf("cannot read the server's reply: %w", err)
	}
	return nil
}

// Close ends the connection, and with it any wait. It never ends a program.
func (c *Conn) Close() error {
	if c.stop != nil {
		c.stop()
	}
	if c.release != nil {
		c.release(nil)
	}
	return c.conn.Close()
}
