package tmux

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/mytty-go/mytty/ctl"
)

// A ledger is what tmux would know and mytty does not. It lasts as long as the server's programs do.
type ledger struct {
	Keeper   int
	Sessions table[sessionEntry]
	Windows  table[windowEntry]
	Panes    table[paneEntry]
	Servers  map[string]*server // by the name from -L or -S, or ""
}

// A table gives each of mytty's ids a number, and never the same one twice.
type table[Entry any] struct {
	Next int
	Rows map[string]*row[Entry]
}

type row[Entry any] struct {
	Number  int
	Options options `json:",omitempty"`
	Entry   Entry
}

func (t *table[Entry]) of(id string) *row[Entry] {
	if t.Rows == nil {
		t.Rows = map[string]*row[Entry]{}
	}
	if t.Rows[id] == nil {
		t.Rows[id] = &row[Entry]{Number: t.Next}
		t.Next++
	}
	return t.Rows[id]
}

func (t *table[Entry]) keepOnly(open map[string]bool) {
	for id := range t.Rows {
		if !open[id] {
			delete(t.Rows, id)
		}
	}
}

// A script's current window and pane are its own. They neither follow nor move a person's focus.

type sessionEntry struct {
	Made          time.Time `json:",omitzero"` // if new-session made it
	Server        string    `json:",omitempty"`
	Name, Project string    `json:",omitempty"` // its name for as long as its project has that one
	Env           []string  `json:",omitempty"`
	Cols, Rows    int       `json:",omitempty"`
	Selected      []string  `json:",omitempty"` // windows, the latest first
}

type windowEntry struct {
	Active string `json:",omitempty"`
}

type paneEntry struct {
	Made  bool     `json:",omitempty"`
	Argv  []string `json:",omitempty"`
	Title string   `json:",omitempty"`
}

// A server is what each name from -L or -S has to itself.
type server struct {
	Options     options
	Buffers     []buffer // newest first
	BuffersMade int
	Channels    map[string]*channel
}

func (l *ledger) server(name string) *server {
	if l.Servers == nil {
		l.Servers = map[string]*server{}
	}
	if l.Servers[name] == nil {
		l.Servers[name] = &server{Channels: map[string]*channel{}}
	}
	return l.Servers[name]
}

const folderSuffix = ".tmux"

// folderOf returns where a server's ledger is.
func folderOf(client *ctl.Client) (string, error) {
	if client.Host != "" {
		return "", errors.New("tmux's commands do not go through --host; run them on that machine")
	}
	return filepath.Abs(client.Socket + folderSuffix)
}

// makePrivate refuses a folder that another user has put there first.
func makePrivate(folder string) error {
	if err := os.Mkdir(folder, 0o700); !errors.Is(err, os.ErrExist) {
		return err
	}
	info, err := os.Lstat(folder)
	if err != nil {
		return err
	}
	if !info.IsDir() || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() || info.Mode().Perm()&0o077 != 0 {
		return fmt.Errorf("%s is not a private folder of yours; remove it", folder)
	}
	return nil
}

// scratchPath names a buffer's text, or a waiter's pipe.
func (s *shim) scratchPath(name string) string { return filepath.Join(s.folder, "scratch", name) }

// withLedger lets one shim at a time read and change the ledger. Changes stand even if use fails.
func (s *shim) withLedger(use func(*ledger) error) error {
	status, err := s.client.ServerStatus(s.ctx)
	if err := cmp.Or(err, makePrivate(s.folder)); err != nil {
		return err
	}
	lock, err := os.Open(s.folder)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	path, keeper := filepath.Join(s.folder, "ledger.json"), cmp.Or(status.KeeperPID, status.PID)
	before, _ := os.ReadFile(path)
	l := &ledger{}
	if json.Unmarshal(before, l) != nil || l.Keeper != keeper {
		l = &ledger{Keeper: keeper}
		os.RemoveAll(s.scratchPath(""))
	}
	if err := os.MkdirAll(s.scratchPath(""), 0o700); err != nil {
		return err
	}
	useErr := use(l)
	after, err := json.Marshal(l)
	if err != nil || bytes.Equal(before, after) {
		return cmp.Or(useErr, err)
	}
	if err := os.WriteFile(path+".new", after, 0o600); err != nil {
		return err
	}
	return cmp.Or(os.Rename(path+".new", path), useErr)
}
