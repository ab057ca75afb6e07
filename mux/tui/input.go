package tui

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/mux/tui/internal/outer"
	"github.com/mytty-go/mytty/vt"
)

const (
	// How long the start of a sequence waits for the rest. One or two bytes
	// may be a whole key (Escape, or Alt and a bracket); more cannot.
	escapeWait      = 10 * time.Millisecond
	escapeWaitAsked = 60 * time.Millisecond // while the terminal owes us replies
	replyWait       = time.Second           // when it is all but sure to be one
	sequenceWait    = 3 * time.Second
	// askedFor is how long a terminal that has not answered is still expected to.
	askedFor = 5 * time.Second

	maxPaste = 16 << 20 // a longer paste goes on in parts
)

// shared is what the model tells the reader without a message.
type shared struct {
	capturing atomic.Bool              // the next key is the model's
	ourKeys   atomic.Pointer[[]string] // the prefix, and the direct keys
	askedAt   atomic.Int64             // when queries went out, in Unix nanoseconds; 0 once answered
}

// Messages from the reader. It waits for done, so that a command reaches the
// server before the keys typed after it.
type (
	keyPressed struct {
		key  vt.Key
		raw  []byte
		done chan<- struct{}
	}
	mouseUsed struct {
		event vt.Mouse
		done  chan<- struct{}
	}
	pasted struct {
		text []byte
		done chan<- struct{}
	}
	replied string
)

// reader splits the terminal's input among the server and the model.
type reader struct {
	in      *os.File
	server  *link
	deliver func(tea.Msg)
	shared  *shared

	pending []byte // read, and not yet understood
	keys    []byte // understood, and not yet sent
	pasting bool
	scanned int // of pending, for the end of the paste

	kind      outer.Terminal // as the model knows it, from the same replies
	repliedAt time.Time      // of the last reply, unless it ended the series
}

// replyTail is how the answers to our queries go on after their ESC.
var replyTail = regexp.MustCompile(`^(\](1[01]|4);|\[([?>]|6;)|P>\|)`)

func (r *reader) run() leave {
	buf := make([]byte, 64<<10)
	for cutOff := false; ; {
		if len(r.pending) > 0 && !r.readable(r.patience()) {
			cutOff = string(r.pending) == "\x1b" && r.owed()
			r.consume(true)
			continue
		}
		n, err := r.in.Read(buf)
		if err != nil {
			return leave{goodbye: "detached: the terminal closed"}
		}
		r.pending = append(r.pending, buf[:n]...)
		// What was taken for Escape began a reply after all. The rest must not be typed.
		if cutOff && replyTail.Match(r.pending) {
			r.pending = slices.Insert(r.pending, 0, 0x1b)
		}
		cutOff = false
		r.consume(false)
	}
}

// owed reports whether the terminal has yet to answer our queries.
func (r *reader) owed() bool { return time.Since(time.Unix(0, r.shared.askedAt.Load())) < askedFor }

func (r *reader) patience() time.Duration {
	afterEscapes := bytes.TrimLeft(r.pending, "\x1b")
	switch {
	case r.pasting || len(afterEscapes) > 1 || r.pending[0] != 0x1b:
		return sequenceWait
	case time.Since(r.repliedAt) < replyWait, r.owed() && len(afterEscapes) == 1:
		return replyWait
	case r.owed():
		return escapeWaitAsked
	}
	return escapeWait
}

// readable uses select, since poll does not work on macOS terminals.
func (r *reader) readable(within time.Duration) bool {
	for fd := int(r.in.Fd()); ; {
		var set unix.FdSet
		set.Set(fd)
		limit := unix.NsecToTimeval(within.Nanoseconds())
		if n, err := unix.Select(fd+1, &set, nil, nil, &limit); !errors.Is(err, unix.EINTR) {
			return n != 0
		}
	}
}

// consume acts on what is pending. With final, no more of it is coming.
func (r *reader) consume(final bool) {
	for len(r.pending) > 0 {
		if r.pasting {
			if !r.consumePaste(final) {
				break
			}
			continue
		}
		in, n := vt.DecodeInput(r.pending, final)
		if n == 0 {
			break
		}
		raw := r.pending[:n]
		r.pending = r.pending[n:]
		if xterms, differs := r.kind.InXtermsForm(raw); differs {
			raw = []byte(xterms)
			in, _ = vt.DecodeInput(raw, true)
		}
		r.dispatch(in, raw)
	}
	r.flush()
}

func (r *reader) dispatch(in vt.Input, raw []byte) {
	isKey := in.Kind == vt.KeyInput || in.Kind == vt.TextInput
	forModel := isKey && (r.shared.capturing.Load() || slices.Contains(*r.shared.ourKeys.Load(), in.Key.String()))
	if (isKey || in.Kind == vt.UnknownInput) && !forModel {
		r.keys = append(r.keys, raw...)
		return
	}
	r.flush()
	done := make(chan struct{})
	switch in.Kind {
	case vt.KeyInput, vt.TextInput:
		r.deliver(keyPressed{in.Key, raw, done})
		<-done
	case vt.MouseInput:
		r.deliver(mouseUsed{in.Mouse, done})
		<-done
	case vt.ReplyInput:
		if r.repliedAt = time.Now(); endsReplies(string(raw)) {
			r.repliedAt = time.Time{}
		}
		r.kind = r.kind.Told(string(raw))
		r.deliver(replied(raw))
	case vt.PasteInput:
		r.pasting = true
	case vt.FocusInput, vt.BlurInput:
		r.server.send(view.Input{Focused: new(in.Kind == vt.FocusInput)})
	}
}

// consumePaste sends a paste once it is whole, and reports whether it did.
func (r *reader) consumePaste(final bool) bool {
	from := max(r.scanned-len(vt.PasteEnd), 0)
	end := bytes.Index(r.pending[from:], []byte(vt.PasteEnd))
	var text []byte
	switch {
	case end >= 0:
		text, r.pending, r.pasting = r.pending[:from+end], r.pending[from+end+len(vt.PasteEnd):], false
	case final:
		text, r.pending, r.pasting = r.pending, nil, false
	case len(r.pending) > maxPaste+len(vt.PasteEnd):
		text, r.pending = r.pending[:maxPaste], r.pending[maxPaste:]
	default:
		r.scanned = len(r.pending)
		return false
	}
	r.scanned = 0
	done := make(chan struct{})
	r.deliver(pasted{text, done})
	<-done
	return true
}

func (r *reader) flush() {
	if len(r.keys) > 0 {
		r.server.send(view.Input{Keys: r.keys})
		r.keys = r.keys[:0]
	}
}
