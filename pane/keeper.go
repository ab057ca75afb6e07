package pane

import (
	"encoding/json"
	"log/slog"
	"os"
	"strings"
	"syscall"

	"github.com/mytty-go/mytty/pane/internal/keeper"
	"github.com/mytty-go/mytty/pane/internal/shared"
)

// Keeper is a server's link to the process that is the parent of its programs, and that starts
// another server when this one dies. That one finds the panes there, with Recover, and whatever
// records and descriptors this one left. It is safe for concurrent use, under any lock.
type Keeper struct {
	link    *keeper.Link
	journal *shared.Journal
}

// The owners of what is not a pane's. A pane's things are under its token.
const (
	serverOwner = "server"
	journalName = serverOwner + "/journal"
)

// RunKeeper makes this process the keeper, until its server says to stop.
func RunKeeper(log *slog.Logger) error { return keeper.Run(log) }

// StartKeeper starts a keeper with a command that calls RunKeeper.
func StartKeeper(command []string, stderr *os.File) (*Keeper, error) {
	link, err := keeper.Start(command, stderr)
	if err != nil {
		return nil, err
	}
	k := &Keeper{link: link}
	k.journal = shared.NewJournal(k.publish)
	return k, nil
}

// InheritKeeper returns the keeper that started this process. If the records are damaged, it starts with none.
func InheritKeeper() (*Keeper, error) {
	link, err := keeper.Inherit()
	if err != nil {
		return nil, err
	}
	k := &Keeper{link: link}
	if file := link.Take(journalName); file != nil {
		defer file.Close()
		if k.journal, err = shared.OpenJournal(file, k.publish); err != nil {
			slog.Error("cannot read what the last server left", "error", err)
		}
	}
	if k.journal == nil {
		k.journal = shared.NewJournal(k.publish)
	}
	return k, nil
}

func (k *Keeper) publish(journal *os.File) { k.link.Hold(journalName, journal) }

// PID returns the keeper's, or 0 if it is gone or k is nil.
func (k *Keeper) PID() int {
	if k == nil || k.link.IsLost() {
		return 0
	}
	return k.link.PID()
}

// Lost is closed once the keeper is gone. Its programs run on, but their exit codes are then -1.
func (k *Keeper) Lost() <-chan struct{} { return k.link.Lost() }

// Serving says that this server answers clients. If it dies from now on, command starts the next, which calls InheritKeeper.
func (k *Keeper) Serving(command []string) { k.link.Serving(command) }

// HandOver is Serving for a server that is about to exit on purpose.
func (k *Keeper) HandOver(command []string) { k.link.HandOver(command) }

// Leave says that no server is to follow this one.
func (k *Keeper) Leave() { k.link.Leave() }

// Stop ends the keeper, after Leave.
func (k *Keeper) Stop() { k.link.Stop() }

// Hold leaves a copy of a descriptor for the next server, in place of any by that name. With nil, it leaves none.
func (k *Keeper) Hold(name string, file syscall.Conn) {
	if file == nil {
		k.link.Drop(serverOwner + "/" + name)
	} else {
		k.link.Hold(serverOwner+"/"+name, file)
	}
}

// Take returns a descriptor that the last server left, or nil. It works once.
func (k *Keeper) Take(name string) *os.File { return k.link.Take(serverOwner + "/" + name) }

// Write leaves records for the next server, all or none, and deletes those that are empty.
// Keys that start with "pane/" are taken.
func (k *Keeper) Write(records map[string][]byte) {
	if k.link.IsLost() {
		return
	}
	if err := k.journal.Write(records); err != nil {
		slog.Error("cannot note a change for the next server; it is noted with the next one", "error", err)
	}
}

// Read returns the records whose keys start with prefix.
func (k *Keeper) Read(prefix string) map[string][]byte { return k.journal.Read(prefix) }

// A pane's records.
const (
	programRecord  = "program"
	stateRecord    = "state"
	screenRecord   = "screen"
	spillRecord    = "spill"
	dialogueRecord = "dialogue"
	inputRecord    = "input"
	shellRecord    = "shell"
	commandRecords = "command/"
)

const panePrefix = "pane/"

func recordKey(token, record string) string { return panePrefix + token + "/" + record }

func (k *Keeper) get(token, record string, into any) (found bool) {
	return json.Unmarshal(k.journal.Get(recordKey(token, record)), into) == nil
}

// forget lets go of a pane whose programs have been dealt with.
func (k *Keeper) forget(token string) {
	gone := map[string][]byte{}
	for key := range k.Read(recordKey(token, "")) {
		gone[key] = nil
	}
	k.Write(gone)
	k.link.Forget(token)
}

// Unclaimed returns the panes that an earlier server left and that nobody has recovered: it died as it
// opened or closed them. They are good only for Close. Call it before any new pane starts.
func (k *Keeper) Unclaimed(recovered []*Pane) (running []*Pane) {
	tokens := k.link.Owners()
	for key := range k.journal.Read(panePrefix) {
		tokens[strings.Split(key, "/")[1]] = true
	}
	delete(tokens, serverOwner)
	for _, p := range recovered {
		delete(tokens, p.token)
	}
	for token := range tokens {
		if p := k.remains(token); len(p.runs) > 0 {
			running = append(running, p)
		} else {
			k.forget(token)
		}
	}
	return running
}

// remains returns a pane that has only those of its programs that still run.
func (k *Keeper) remains(token string) *Pane {
	p := &Pane{opts: Options{Keeper: k}, holder: k.link, token: token}
	for n := range maxRuns {
		if name := p.runName(n); k.link.IsRunning(name) {
			p.runs = append(p.runs, &run{child: k.link.Child(name, true)})
		}
	}
	return p
}
