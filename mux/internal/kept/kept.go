// Package kept is how owners write the records that the keeper holds for the next server, and read them back.
//
// Records are JSON, and never reach a disk. The next server may be a later version,
// so a field may be added. Any other change needs a new Format.
package kept

import (
	"encoding/json"
	"log/slog"
	"reflect"
	"strings"
)

// Format is the one that is written, and the newest that is read. It covers package pane's records too.
const Format = 1

// Prefix starts every key of ours.
const Prefix = "mux/"

// Records are values by key. As a set of changes, an empty value deletes.
type Records map[string][]byte

// A Kind is the records of one type, each under an id.
type Kind[T any] string

func (k Kind[T]) key(id string) string { return Prefix + string(k) + "/" + id }

// Put adds a record to some changes.
func (k Kind[T]) Put(changes Records, id string, value T) {
	data, err := json.Marshal(value)
	if err != nil {
		slog.Error("cannot note a change for the next server", "record", k.key(id), "error", err)
		return
	}
	changes[k.key(id)] = data
}

// Delete adds a deletion to some changes.
func (k Kind[T]) Delete(changes Records, id string) { changes[k.key(id)] = nil }

// Read returns the records of this kind, by id. One that is damaged is left out.
func (k Kind[T]) Read(all Records) map[string]T {
	found := map[string]T{}
	prefix := k.key("")
	for key, data := range all {
		id, isOfKind := strings.CutPrefix(key, prefix)
		if !isOfKind {
			continue
		}
		var value T
		if err := json.Unmarshal(data, &value); err != nil {
			slog.Error("cannot read what the last server left", "record", key, "error", err)
			continue
		}
		found[id] = value
	}
	return found
}

// A Table is a Kind whose owner can list all of it cheaply, and need not say what changed.
type Table[T any] struct {
	Kind Kind[T]
	last map[string]T
}

// Load is Read, and takes those records as the last written.
func (t *Table[T]) Load(all Records) map[string]T {
	t.last = t.Kind.Read(all)
	return t.last
}

// Update adds to changes what differs from the last time. The caller must not change now afterwards.
func (t *Table[T]) Update(changes Records, now map[string]T) {
	for id, value := range now {
		if last, isThere := t.last[id]; !isThere || !reflect.DeepEqual(last, value) {
			t.Kind.Put(changes, id, value)
		}
	}
	for id := range t.last {
		if _, isThere := now[id]; !isThere {
			t.Kind.Delete(changes, id)
		}
	}
	t.last = now
}
