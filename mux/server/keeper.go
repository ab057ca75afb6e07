package server

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"github.com/mytty-go/mytty/mux/internal/kept"
	"github.com/mytty-go/mytty/mux/internal/xdg"
	"github.com/mytty-go/mytty/pane"
)

// The keeper is this same program. An old keeper starts new servers with these arguments, so they never change.

func keeperCommand(program, socket string) []string {
	return []string{program, "--socket", socket, "server", "keep"}
}

func successorCommand(program, socket string) []string {
	return []string{program, "--socket", socket, "server", "run", "--inherit"}
}

// Keep makes this process the keeper of the server that started it, until that server says to stop.
func Keep(socket string) error {
	const link = 3
	closeInherited(link + 1)
	claim := openClaim(xdg.State(socket))
	defer claim.release()
	// The last server's keeper may be a moment from its end.
	for deadline := time.Now().Add(lockLimit); !claim.take(keeperByte, keeperByte); time.Sleep(lockRetry) {
		if time.Now().After(deadline) {
			return errors.New("this workspace has a keeper already")
		}
	}
	return pane.RunKeeper(slog.New(slog.NewTextHandler(os.Stderr, nil)).With("keeper", os.Getpid()))
}

// What a server leaves with the keeper, beside its workspace.
const (
	listenerName = "listener"
	lockName     = "lock"

	keptIdentity kept.Kind[fileID] = "socket"
	keptFormat   kept.Kind[int]    = "format"
	// keptSuccessor is the program that a restart asked for, until a server has taken over.
	keptSuccessor kept.Kind[string] = "successor"
)

// startKeeper gives the socket a new keeper.
func (s *socket) startKeeper(program string) error {
	log := openLog(s.path)
	defer log.Close()
	keeper, err := pane.StartKeeper(keeperCommand(program, s.path), log)
	if err != nil {
		return err
	}
	s.keeper = keeper
	s.leaveWithKeeper()
	return nil
}

func (s *socket) leaveWithKeeper() {
	if s.keeper == nil {
		return
	}
	s.keeper.Hold(listenerName, s.listener)
	if s.lock != nil {
		s.keeper.Hold(lockName, s.lock)
	}
	changes := kept.Records{}
	keptIdentity.Put(changes, "", s.identity)
	keptFormat.Put(changes, "", kept.Format)
	s.keeper.Write(changes)
}

func readOne[T any](keeper *pane.Keeper, kind kept.Kind[T]) T {
	return kind.Read(keeper.Read(kept.Prefix + string(kind) + "/"))[""]
}

// inherit returns the socket of the keeper that started this server.
func inherit(path, stateDir string) (*socket, error) {
	keeper, err := pane.InheritKeeper()
	if err != nil {
		return nil, err
	}
	if err := checkFormat(readOne(keeper, keptFormat)); err != nil {
		return nil, err
	}
	s := &socket{path: path, claim: openClaim(stateDir), keeper: keeper, lock: keeper.Take(lockName), identity: readOne(keeper, keptIdentity)}
	// The last server's locks go a moment after its link to the keeper.
	for deadline := time.Now().Add(lockLimit); !s.claim.take(ownerByte, servingByte); time.Sleep(lockRetry) {
		if time.Now().After(deadline) {
			return nil, ErrRunning
		}
	}
	file := keeper.Take(listenerName)
	if file == nil {
		return nil, errors.New("the keeper does not have the socket")
	}
	defer file.Close()
	listener, err := net.FileListener(file)
	if err != nil {
		return nil, err
	}
	s.listener = listener.(*net.UnixListener)
	s.leaveWithKeeper()
	return s, nil
}

func checkFormat(format int) error {
	if format > kept.Format {
		return fmt.Errorf("the running panes are kept in format %d, and this mytty reads only up to %d", format, kept.Format)
	}
	return nil
}
