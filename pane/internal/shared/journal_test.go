package shared

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"
)

// A heldJournal has its latest object held, as the keeper would.
type heldJournal struct {
	*Journal
	t     failer
	file  *os.File
	moves int
}

func newHeldJournal(t failer) *heldJournal {
	h := &heldJournal{t: t}
	h.Journal = NewJournal(h.hold)
	return h
}

func (h *heldJournal) hold(file *os.File) {
	fd, err := unix.Dup(int(file.Fd()))
	must(h.t, err)
	h.file.Close()
	h.file = os.NewFile(uintptr(fd), "journal")
	h.moves++
}

func (h *heldJournal) close() {
	unmap(h.memory)
	h.file.Close()
}

func (h *heldJournal) set(key, value string) {
	must(h.t, h.Write(map[string][]byte{key: []byte(value)}))
}

func (h *heldJournal) reopen() {
	next, err := OpenJournal(h.file, h.hold)
	must(h.t, err)
	unmap(h.memory)
	h.Journal = next
}

func checkRecords(t failer, got, want map[string][]byte) {
	t.Helper()
	if !maps.EqualFunc(got, want, bytes.Equal) {
		t.Fatalf("got %.20q, want %.20q", got, want)
	}
}

func TestAJournalIsAMapWheneverItIsReopened(t *testing.T) {
	text := noise(leastJournal + 100)
	keys := rapid.SampledFrom([]string{"", "a", "a/1", "a/2", "b", "b/\xff", strings.Repeat("long", 40)})
	values := rapid.Custom(func(t *rapid.T) []byte {
		size := rapid.SampledFrom([]int{0, 0, 1, 127, 128, 20 << 10, 90 << 10, leastJournal}).Draw(t, "size")
		return text[rapid.IntRange(0, 100).Draw(t, "from"):][:size]
	})
	rapid.Check(t, func(t *rapid.T) {
		h, want := newHeldJournal(t), map[string][]byte{}
		defer h.close()
		must(t, h.Write(nil))
		t.Repeat(map[string]func(*rapid.T){
			"write": func(t *rapid.T) {
				changes := rapid.MapOfN(keys, values, 0, 4).Draw(t, "changes")
				must(t, h.Write(changes))
				maps.Copy(want, changes)
				maps.DeleteFunc(want, func(_ string, value []byte) bool { return len(value) == 0 })
			},
			"reopen": func(*rapid.T) { h.reopen() },
			"look up": func(t *rapid.T) {
				key := keys.Draw(t, "key")
				if got := h.Get(key); !bytes.Equal(got, want[key]) {
					t.Fatalf("%q is %.20q, want %.20q", key, got, want[key])
				}
				under := maps.Clone(want)
				maps.DeleteFunc(under, func(other string, _ []byte) bool { return !strings.HasPrefix(other, key) })
				checkRecords(t, h.Read(key), under)
			},
			"": func(t *rapid.T) { checkRecords(t, h.Read(""), want) },
		})
	})
}

func TestAJournalGrowsAndShrinksWithWhatStillCounts(t *testing.T) {
	h := newHeldJournal(t)
	defer h.close()
	h.set("small", "stays")
	earlier := h.Get("small")
	h.set("large", string(noise(4*leastJournal)))
	if h.moves != 2 {
		t.Fatalf("it has had %d objects", h.moves)
	}
	h.set("large", "")
	page := noise(4 << 10)
	for range 1000 {
		h.set("busy", string(page))
	}
	h.reopen()
	checkRecords(t, h.Read(""), map[string][]byte{"small": []byte("stays"), "busy": page})
	if len(h.memory) != leastJournal || h.moves > 20 || string(earlier) != "stays" {
		t.Errorf("it takes %d bytes after %d moves, and an earlier Get now reads %q", len(h.memory), h.moves, earlier)
	}
}

// The writer may die as soon as the keeper has the new object.
func TestAJournalsNewObjectIsWholeWhenItIsPublished(t *testing.T) {
	var published map[string][]byte
	j := NewJournal(func(file *os.File) {
		next, err := OpenJournal(file, nil)
		must(t, err)
		defer unmap(next.memory)
		published = next.Read("")
	})
	must(t, j.Write(map[string][]byte{"old": {1}, "deleted": {2}}))
	must(t, j.Write(map[string][]byte{"new": noise(leastJournal), "deleted": nil}))
	defer unmap(j.memory)
	checkRecords(t, published, map[string][]byte{"old": {1}, "new": noise(leastJournal)})
}

func TestAWriteThatWasNeverCountedIsInvisible(t *testing.T) {
	h := newHeldJournal(t)
	defer h.close()
	h.set("a", "1")
	h.set("b", "2")
	want, length := h.Read(""), counter(h.memory, 0).Load()
	must(t, h.Write(map[string][]byte{"a": []byte("changed"), "b": nil, "c": []byte("new")}))
	counter(h.memory, 0).Store(length)
	h.reopen()
	checkRecords(t, h.Read(""), want)

	h.set("d", "4") // over a part of it
	h.reopen()
	want["d"] = []byte("4")
	checkRecords(t, h.Read(""), want)
}

// openEntries opens a journal that has these bytes, and a counter that may say otherwise.
func openEntries(t failer, entries []byte, length int64) (map[string][]byte, error) {
	file, memory, err := create(journalHeader + len(entries))
	must(t, err)
	defer file.Close()
	counter(memory, 0).Store(length)
	copy(memory[journalHeader:], entries)
	unmap(memory)
	j, err := OpenJournal(file, nil)
	if err != nil {
		return nil, err
	}
	defer unmap(j.memory)
	return j.Read(""), nil
}

func TestADamagedJournalIsAnError(t *testing.T) {
	const whole = "\x03key\x05value"
	records, err := openEntries(t, []byte(whole), int64(len(whole)))
	must(t, err)
	checkRecords(t, records, map[string][]byte{"key": []byte("value")})

	for _, length := range []int64{-1, 1, 4, 5, int64(len(whole)) - 1, 1 << 40} {
		if _, err := openEntries(t, []byte(whole), length); err == nil {
			t.Errorf("it opened with a length of %d", length)
		}
	}
	for _, tail := range []string{"\x7fkey", "\x01k\x7fvalue", "\x80", strings.Repeat("\xff", 9) + "\x01", strings.Repeat("\xff", 11)} {
		if _, err := openEntries(t, []byte(whole+tail), int64(len(whole+tail))); err == nil {
			t.Errorf("it opened with %q at its end", tail)
		}
	}
}

func TestAnyBytesAreAnErrorOrRecordsThatTheyHold(t *testing.T) {
	anyEntries := rapid.SliceOfN(rapid.OneOf(rapid.ByteMax(3), rapid.Byte()), 0, 24)
	rapid.Check(t, func(t *rapid.T) {
		for _, entries := range rapid.SliceOfN(anyEntries, 50, 50).Draw(t, "journals") {
			records, _ := openEntries(t, entries, int64(len(entries)))
			for key, value := range records {
				if len(value) == 0 || !bytes.Contains(entries, slices.Concat([]byte(key), []byte{byte(len(value))}, value)) {
					t.Fatalf("%q gave %q", entries, records)
				}
			}
		}
	})
}
