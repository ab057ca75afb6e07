package keeper

import (
	"log/slog"
	"os"
	"runtime/debug"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/mytty-go/mytty/pane/internal/proc"
)

// A keeper's fields belong to the goroutine that calls Run.
type keeper struct {
	log    *slog.Logger
	owners map[string]*holdings
	exits  chan message // and stops; waits, while no server runs
	next   succession
}

// holdings are what is kept for one owner: a pane, or the server itself.
type holdings struct {
	files    map[string]int
	children map[string]*program
}

type program struct {
	pid   int
	log   string // the name of the log that its output goes to
	ended bool
	exit  proc.Exit
}

// Run is the keeper's whole life. It returns when a server says that none is to follow it.
func Run(log *slog.Logger) error {
	debug.SetGCPercent(25) // it keeps little, and Go would let 4 MB of garbage gather
	server, err := newWire(os.NewFile(InheritedFD, "link"))
	if err != nil {
		return err
	}
	k := &keeper{log: log, owners: map[string]*holdings{}, exits: make(chan message)}
	for k.serve(server) {
		stopDraining := k.drain()
		server = k.next.startServer(log)
		stopDraining()
		k.sendAll(server)
	}
	return nil
}

// serve does what one server asks until it is gone, and reports whether another is to follow.
func (k *keeper) serve(server *wire) bool {
	defer server.conn.Close()
	requests := make(chan message)
	go func() {
		defer contain()
		defer close(requests)
		for m, err := server.receive(); err == nil; m, err = server.receive() {
			requests <- m
		}
	}()
	for {
		select {
		case m := <-k.exits:
			if m.Kind == exited {
				k.recordExit(m)
			}
			server.send(m)
		case m, isThere := <-requests:
			if !isThere {
				return k.next.isWanted()
			}
			k.handle(server, m)
		}
	}
}

func (k *keeper) handle(server *wire, m message) {
	switch m.Kind {
	case hello:
		k.sendAll(server)
	case serving, handOver, leaving:
		k.next.note(m)
	case start:
		k.start(server, m.Spec)
	case hold:
		k.hold(m.Name, m.fd)
	case drop:
		k.drop(m.Name)
	case forget:
		for name := range k.holdingsOf(m.Name).files {
			k.drop(name)
		}
		delete(k.owners, m.Name)
	}
}

func (k *keeper) holdingsOf(name string) *holdings {
	owner := ownerOf(name)
	if k.owners[owner] == nil {
		k.owners[owner] = &holdings{files: map[string]int{}, children: map[string]*program{}}
	}
	return k.owners[owner]
}

func (k *keeper) hold(name string, fd int) {
	if fd != proc.None {
		k.drop(name)
		k.holdingsOf(name).files[name] = fd
	}
}

func (k *keeper) drop(name string) {
	owner := k.owners[ownerOf(name)]
	if owner == nil {
		return
	}
	if fd, isHeld := owner.files[name]; isHeld {
		_ = unix.Close(fd)
		delete(owner.files, name)
	}
}

func (k *keeper) start(server *wire, spec proc.Spec) {
	if !k.hasDescriptorsToSpare() {
		server.send(message{Kind: started, Name: spec.Name, Failure: proc.ErrNoDescriptors.Error()})
		return
	}
	pid, ours, err := proc.Launch(spec)
	if err != nil {
		server.send(message{Kind: started, Name: spec.Name, Failure: err.Error()})
		return
	}
	k.holdingsOf(spec.Name).children[spec.Name] = &program{pid: pid, log: spec.Log}
	for end, fd := range map[string]int{outputEnd: ours.Output, inputEnd: ours.Input, ttyEnd: ours.TTY} {
		if fd != proc.None {
			k.hold(spec.Name+end, fd)
			server.sendWith(message{Kind: held, Name: spec.Name + end}, fd)
		}
	}
	server.send(message{Kind: started, Name: spec.Name, PID: pid})
	onStop := func() { go k.tellStopped(spec.Name) }
	proc.Local.Adopt(&proc.Child{PID: pid, OnStop: onStop}, func(exit proc.Exit) {
		k.exits <- message{Kind: exited, Name: spec.Name, Exit: exit}
	})
}

func (k *keeper) tellStopped(name string) {
	defer contain()
	k.exits <- message{Kind: stopped, Name: name}
}

// hasDescriptorsToSpare leaves each pane room for a checkpoint and a file of old output, and a new server room for all that it is sent.
func (k *keeper) hasDescriptorsToSpare() bool {
	const reserve, leastForAPane = 32, 4
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // cannot fail for this resource
	needed := reserve
	for _, owner := range k.owners {
		needed += max(len(owner.files), leastForAPane)
	}
	return uint64(needed) < limit.Cur
}

// recordExit keeps a status until its owner is forgotten, since a server may die before it has acted on it.
func (k *keeper) recordExit(m message) {
	if owner := k.owners[ownerOf(m.Name)]; owner != nil && owner.children[m.Name] != nil {
		owner.children[m.Name].ended = true
		owner.children[m.Name].exit = m.Exit
	}
}

func (k *keeper) sendAll(server *wire) {
	for _, owner := range k.owners {
		for name, fd := range owner.files {
			server.sendWith(message{Kind: held, Name: name}, fd)
		}
		for name, p := range owner.children {
			server.send(message{Kind: child, Name: name, PID: p.pid, Ended: p.ended, Exit: p.exit})
		}
	}
	server.send(message{Kind: welcome, PID: os.Getpid(), Protocol: protocol})
}
