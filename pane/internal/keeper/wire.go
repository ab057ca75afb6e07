// Package keeper is the process that outlives servers, and a server's link to it.
//
// The keeper is the parent of every program. It holds descriptors by name: terminals,
// logs, and whatever else a server gives it. It is off the data path while a server
// runs. When that dies, it drains the terminals into their logs, starts another
// server, and gives it everything.
//
// An old keeper must serve every later server, so it knows as little as it can,
// and its messages may gain fields but never change their meaning.
package keeper

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"io"
	"net"
	"os"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

// protocol grows when the keeper learns something new, so that a later server can tell whether it may ask.
const protocol = 1

// InheritedFD is where the keeper, or a server that it starts, finds its end of the link.
const InheritedFD = 3

type kind int

const (
	// From a server.
	hello    kind = iota + 1 // asks for all that is held, and then welcome
	serving                  // it answers clients, and Command starts another like it
	handOver                 // it is about to exit, and Command starts its successor
	leaving                  // none is to follow it
	start                    // Spec; the answer is started
	hold                     // Name and a descriptor, in place of any with that name
	drop                     // Name
	forget                   // all whose owner is Name

	// From the keeper.
	held    // Name and a descriptor
	child   // Name, PID, and Exit if it has ended
	welcome // PID and Protocol
	started // Name and Failure; or Name and PID, after a held for each of its ends
	exited  // Name and Exit
	stopped // Name
)

// A message is in gob, because arguments and variables need not be UTF-8.
type message struct {
	Kind          kind
	Name          string
	PID, Protocol int
	Command       []string
	Spec          proc.Spec
	Ended         bool
	Exit          proc.Exit
	Failure       string

	fd int // travels beside it; proc.None if it has none
}

// A name is "owner/part". A child's ends are named after it.
const (
	outputEnd = "/output"
	inputEnd  = "/input"
	ttyEnd    = "/tty"
)

func ownerOf(name string) string {
	owner, _, _ := strings.Cut(name, "/")
	return owner
}

// A wire carries messages, each after its length. One goroutine may receive while others send.
type wire struct {
	conn    *net.UnixConn
	in      bytes.Buffer
	decoder *gob.Decoder

	sending sync.Mutex
	out     bytes.Buffer
	encoder *gob.Encoder
}

const lengthSize = 4

// newWire takes a socket over.
func newWire(socket *os.File) (*wire, error) {
	defer socket.Close()
	conn, err := net.FileConn(socket)
	if err != nil {
		return nil, err
	}
	unixConn, isUnix := conn.(*net.UnixConn)
	if !isUnix {
		conn.Close()
		return nil, unix.EAFNOSUPPORT
	}
	w := &wire{conn: unixConn}
	w.decoder = gob.NewDecoder(&w.in)
	w.encoder = gob.NewEncoder(&w.out)
	return w, nil
}

// send has no error to return: a peer that is gone shows in receive.
// Once it returns, the peer gets the message even if we die.
func (w *wire) send(m message) { w.sendWith(m, proc.None) }

func (w *wire) sendWith(m message, fd int) {
	w.sending.Lock()
	defer w.sending.Unlock()
	w.out.Reset()
	w.out.Write(make([]byte, lengthSize))
	_ = w.encoder.Encode(m) // every message can be
	frame := w.out.Bytes()
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-lengthSize))
	var rights []byte
	if fd != proc.None {
		rights = unix.UnixRights(fd)
	}
	if n, _, err := w.conn.WriteMsgUnix(frame, rights, nil); err == nil && n < len(frame) {
		_, _ = w.conn.Write(frame[n:])
	}
}

// receive returns the next message. A descriptor that there was no room for is missing.
func (w *wire) receive() (m message, err error) {
	m.fd = proc.None
	length, rights := make([]byte, lengthSize), make([]byte, unix.CmsgSpace(4))
	n, rightsSize, _, _, err := w.conn.ReadMsgUnix(length, rights)
	if err != nil {
		return m, err
	}
	if controls, _ := unix.ParseSocketControlMessage(rights[:rightsSize]); len(controls) > 0 {
		if fds, _ := unix.ParseUnixRights(&controls[0]); len(fds) > 0 {
			m.fd = fds[0]
		}
	}
	_, err = io.ReadFull(w.conn, length[n:])
	if err == nil {
		_, err = io.CopyN(&w.in, w.conn, int64(binary.BigEndian.Uint32(length)))
	}
	if err == nil {
		err = w.decoder.Decode(&m)
	}
	if err != nil && m.fd != proc.None {
		_ = unix.Close(m.fd)
	}
	return m, err
}
