package tmux

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/mytty-go/mytty/ctl"
)

const (
	maxBuffer = 16 << 20
	// maxUnnamed is tmux's own limit on the buffers that it names itself.
	maxUnnamed = 50
)

// A buffer's text is in a file of its own.
type buffer struct {
	Name, File string
	Unnamed    bool `json:",omitempty"`
}

// bufferFor returns the one that -b names, or else the newest that was given no name.
func (w *world) bufferFor(f flags) (buffer, []byte, error) {
	for _, b := range w.server().Buffers {
		if b.Name == f.value('b') || b.Unnamed && !f.has('b') {
			text, err := os.ReadFile(w.scratchPath(b.File))
			return b, text, err
		}
	}
	if f.has('b') {
		return buffer{}, nil, fmt.Errorf("no buffer %s", f.value('b'))
	}
	return buffer{}, nil, errors.New("no buffers")
}

func (w *world) dropBuffer(name string) {
	all := w.server().Buffers
	if i := slices.IndexFunc(all, func(b buffer) bool { return b.Name == name }); i >= 0 {
		os.Remove(w.scratchPath(all[i].File))
		w.server().Buffers = slices.Concat(all[:i], all[i+1:])
	}
}

func (s *shim) storeBuffer(f flags, text []byte) error {
	return s.withWorld(func(w *world) error {
		if f.has('a') && f.has('b') {
			_, old, _ := w.bufferFor(f) // one that is not there starts empty
			text = append(old, text...)
		}
		if len(text) > maxBuffer {
			return fmt.Errorf("a buffer is %d MiB at most", maxBuffer>>20)
		}
		if len(text) == 0 {
			return nil
		}
		return w.addBuffer(f.value('b'), text)
	})
}

func (w *world) addBuffer(name string, text []byte) error {
	server := w.server()
	b := buffer{Name: name, File: "buffer-" + rand.Text(), Unnamed: name == ""}
	if err := os.WriteFile(w.scratchPath(b.File), text, 0o600); err != nil {
		return err
	}
	if b.Unnamed {
		b.Name = "buffer" + strconv.Itoa(server.BuffersMade)
		server.BuffersMade++
	}
	w.dropBuffer(b.Name)
	server.Buffers = slices.Insert(server.Buffers, 0, b)
	if unnamed := slices.DeleteFunc(slices.Clone(server.Buffers), func(b buffer) bool { return !b.Unnamed }); len(unnamed) > maxUnnamed {
		w.dropBuffer(unnamed[maxUnnamed].Name)
	}
	return nil
}

func (s *shim) setBuffer(f flags) error { return s.storeBuffer(f, []byte(f.args[0])) }

func (s *shim) loadBuffer(f flags) error {
	source := s.stdin
	if path := f.args[0]; path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		source = file
	}
	text, err := io.ReadAll(io.LimitReader(source, maxBuffer+1))
	if err != nil {
		return err
	}
	return s.storeBuffer(f, text)
}

func (s *shim) readBuffer(f flags) (b buffer, text []byte, err error) {
	err = s.withWorld(func(w *world) (err error) {
		b, text, err = w.bufferFor(f)
		return err
	})
	return b, text, err
}

// saveBuffer prints it if no file is named.
func (s *shim) saveBuffer(f flags) error {
	_, text, err := s.readBuffer(f)
	if err != nil {
		return err
	}
	if len(f.args) == 0 || f.args[0] == "-" {
		_, err = s.stdout.Write(text)
		return err
	}
	mode := os.O_TRUNC
	if f.has('a') {
		mode = os.O_APPEND
	}
	file, err := os.OpenFile(f.args[0], os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return cmp.Or(err, file.Close())
}

func (s *shim) deleteBuffer(f flags) error {
	return s.withWorld(func(w *world) error {
		b, _, err := w.bufferFor(f)
		w.dropBuffer(b.Name)
		return err
	})
}

func (s *shim) pasteBuffer(f flags) error {
	_, p, findErr := s.find(f, paneLevel)
	b, text, err := s.readBuffer(f)
	if err := cmp.Or(findErr, err); err != nil {
		return err
	}
	if f.has('s') {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte(f.value('s')))
	} else if !f.has('r') {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))
	}
	if err := s.do(ctl.SendRequest{PaneID: p.PaneID, Data: text, Paste: f.has('p')}); err != nil || !f.has('d') {
		return err
	}
	return s.withWorld(func(w *world) error {
		if slices.Contains(w.server().Buffers, b) { // and not another by now
			w.dropBuffer(b.Name)
		}
		return nil
	})
}

func (s *shim) listBuffers(f flags) error {
	w, err := s.look()
	if err != nil {
		return err
	}
	var scopes []scope
	for _, b := range w.server().Buffers {
		scopes = append(scopes, w.bufferScope(b))
	}
	return s.printEach(scopes, f, `#{buffer_name}: #{buffer_size} bytes: "#{buffer_sample}"`)
}

func (w *world) bufferScope(b buffer) scope {
	const longestSample = 200
	return func(name string) (string, error) {
		text, err := os.ReadFile(w.scratchPath(b.File))
		switch name {
		case "buffer_name":
			return b.Name, nil
		case "buffer_size":
			return strconv.Itoa(len(text)), err
		case "buffer_sample":
			quoted := strconv.Quote(string(text[:min(len(text), longestSample)]))
			return quoted[1 : len(quoted)-1], err
		}
		return "", lacks("#{" + name + "}")
	}
}
