// Package worktree gives workers git worktrees of their own, and lands their work, through the git program.
//
// Each step leaves a state from which the whole can be tried again. A merge is
// worked out apart from any checkout, and reaches one only as a fast-forward.
package worktree

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/mytty-go/mytty/mux/internal/atomicfile"
)

// Tree is a worktree as a job found it.
type Tree struct {
	Dir  string
	Base string // the git tree of all its files at that time
	Origin
}

// Origin is where a worktree came from. The first release did not record it.
type Origin struct {
	Repo   string `json:"repo"` // the main checkout, or a bare repository
	Branch string `json:"branch"`
	Head   string `json:"head"`           // its commit at that time
	Onto   string `json:"onto,omitempty"` // the branch to land on, if it began from one

	Made       bool `json:"made,omitempty"` // by mytty
	MadeBranch bool `json:"madeBranch,omitempty"`
}

// open returns git in the worktree, and fills in what the first release left out.
func (t *Tree) open(ctx context.Context, env []string) (git, error) {
	g := newGit(ctx, t.Dir, env)
	// In a folder that is no longer a worktree, git would act on any repository above it.
	if _, err := os.Lstat(filepath.Join(t.Dir, ".git")); err != nil {
		return g, errors.New("the worktree " + t.Dir + " is gone")
	}
	if t.Repo != "" {
		return g, nil
	}
	checkouts, err := g.checkouts()
	if err != nil {
		return g, err
	}
	t.Repo = checkouts[0].dir
	t.Branch = g.branch()
	return g, nil
}

// IsMissing reports whether its folder is gone.
func (t Tree) IsMissing() bool {
	_, err := os.Lstat(t.Dir)
	return errors.Is(err, os.ErrNotExist)
}

// A mark says that mytty made a worktree. It lies among git's own files for that, and so goes with it.
type mark struct {
	Socket string `json:"socket"` // of the server that last gave it to a job
	Origin
	// Included are the files from .worktreeinclude that git does not ignore here. They are no part of the work.
	Included []string `json:"included,omitempty"`
}

const markFile = "mytty.json"

func (g git) readMark() (m mark, found bool) {
	path, err := g.ownFile(markFile)
	if err != nil {
		return m, false
	}
	data, _ := os.ReadFile(path) // which does not parse if there is none
	err = json.Unmarshal(data, &m)
	return m, err == nil
}

func (g git) writeMark(m mark) error {
	path, err := g.ownFile(markFile)
	if err != nil {
		return err
	}
	data, _ := json.Marshal(m) // it has only strings and booleans
	return atomicfile.Write(path, data)
}

// Maker makes, lands and removes one server's worktrees. It is safe for concurrent use.
type Maker struct {
	Socket string

	mu       sync.Mutex
	turns    map[string]chan struct{} // each is closed when its holder is done
	promised map[string]int           // by folder: the spawns that have it, and no job yet
}

// takeTurn waits until nobody else has a turn at the same thing, since git's own locks fail instead of waiting.
func (m *Maker) takeTurn(at string) (done func()) {
	mine := make(chan struct{})
	for {
		other := m.tryTurn(at, mine)
		if other == nil {
			break
		}
		<-other
	}
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.turns, at)
		close(mine)
	}
}

func (m *Maker) tryTurn(at string, mine chan struct{}) (other chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.turns == nil {
		m.turns = map[string]chan struct{}{}
	}
	other = m.turns[at]
	if other == nil {
		m.turns[at] = mine
	}
	return other
}

// promise keeps a worktree from being removed until release is called.
func (m *Maker) promise(dir string) (release func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.promised == nil {
		m.promised = map[string]int{}
	}
	m.promised[dir]++
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.promised[dir]--
		if m.promised[dir] == 0 {
			delete(m.promised, dir)
		}
	}
}

func (m *Maker) isPromised(dir string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.promised[dir] > 0
}
