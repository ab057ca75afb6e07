package shared

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"strings"
	"sync"
)

const (
	journalHeader = 8 // the length of its entries
	leastJournal  = 256 << 10
)

// A Journal is records by key. Its writer may die at any moment: a Write is there whole, or not at all.
//
// It is a row of entries, each a key and a value, and the last with a key counts. An empty value
// deletes. When the object is full, what still counts is copied to a new one of twice that size.
// It is safe for concurrent use, under any lock.
type Journal struct {
	publish func(*os.File)

	mu        sync.Mutex
	memory    []byte            // nil before the first write
	records   map[string][]byte // slices of memory
	unwritten map[string][]byte // what a failed write left for the next
}

// NewJournal returns an empty journal. Publish is given each new object, before anything counts on it.
func NewJournal(publish func(*os.File)) *Journal {
	return &Journal{publish: publish, records: map[string][]byte{}}
}

// OpenJournal takes a journal over from a writer that has stopped, or died.
func OpenJournal(file *os.File, publish func(*os.File)) (*Journal, error) {
	memory, err := mapWhole(file)
	if err != nil {
		return nil, err
	}
	j := NewJournal(publish)
	j.memory = memory
	entries, err := counted(memory, journalHeader)
	if err == nil {
		err = j.index(entries)
	}
	if err != nil {
		unmap(memory)
		return nil, err
	}
	return j, nil
}

func (j *Journal) index(entries []byte) error {
	for len(entries) > 0 {
		key, rest, hasKey := cutField(entries)
		value, rest, hasValue := cutField(rest)
		switch {
		case !hasKey || !hasValue:
			return errors.New("the journal is damaged")
		case len(value) == 0:
			delete(j.records, string(key))
		default:
			j.records[string(key)] = value
		}
		entries = rest
	}
	return nil
}

func cutField(data []byte) (field, rest []byte, found bool) {
	length, size := binary.Uvarint(data)
	if size <= 0 || length > uint64(len(data)-size) {
		return nil, nil, false
	}
	return data[size:][:length], data[size:][length:], true
}

// sizeOf returns no less than the room that records take as entries.
func sizeOf(records map[string][]byte) (size int) {
	for key, value := range records {
		size += len(key) + len(value) + 2*binary.MaxVarintLen32
	}
	return size
}

// appendTo adds records to an object that has room for them, and returns their entries.
func appendTo(memory []byte, records map[string][]byte) []byte {
	length := counter(memory, 0)
	entries := memory[journalHeader+length.Load():][:0]
	for key, value := range records {
		entries = append(binary.AppendUvarint(entries, uint64(len(key))), key...)
		entries = append(binary.AppendUvarint(entries, uint64(len(value))), value...)
	}
	length.Add(int64(len(entries)))
	return entries
}

// Write sets records, and deletes those that are empty. After an error, the next Write makes up for it.
func (j *Journal) Write(changes map[string][]byte) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.unwritten != nil {
		maps.Copy(j.unwritten, changes)
		changes = j.unwritten
		j.unwritten = nil
	}
	hasRoom := j.memory != nil && journalHeader+int(counter(j.memory, 0).Load())+sizeOf(changes) <= len(j.memory)
	if hasRoom {
		return j.index(appendTo(j.memory, changes))
	}
	err := j.move(changes)
	if err != nil {
		j.unwritten = maps.Clone(changes)
	}
	return err
}

// move writes the records, with these changes, to a new object.
func (j *Journal) move(changes map[string][]byte) error {
	all := maps.Clone(j.records)
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_ string, value []byte) bool { return len(value) == 0 })
	file, memory, err := create(max(2*sizeOf(all), leastJournal))
	if err != nil {
		return err
	}
	defer file.Close()
	entries := appendTo(memory, all)
	j.publish(file)
	if j.memory != nil {
		unmap(j.memory)
	}
	j.memory = memory
	clear(j.records)
	return j.index(entries)
}

// Get returns a record, or nil.
func (j *Journal) Get(key string) []byte {
	j.mu.Lock()
	defer j.mu.Unlock()
	return bytes.Clone(j.records[key])
}

// Read returns the records whose keys start with prefix.
func (j *Journal) Read(prefix string) map[string][]byte {
	j.mu.Lock()
	defer j.mu.Unlock()
	found := map[string][]byte{}
	for key, value := range j.records {
		if strings.HasPrefix(key, prefix) {
			found[key] = bytes.Clone(value)
		}
	}
	return found
}
