package shared

import (
	"bytes"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// output is what the program of every test prints. It goes round the ring twice.
var output = sync.OnceValue(func() []byte { return noise(2*logCapacity + 1<<20) })

// A writer writes output to a log, and may die and be replaced.
type writer struct {
	*Log
	file    *os.File
	written int64
}

func newWriter(t failer) *writer {
	log, file, err := NewLog()
	must(t, err)
	return &writer{Log: log, file: file}
}

func (w *writer) close() {
	w.Close()
	w.file.Close()
}

// read is a read of up to n bytes that is yet to be counted.
func (w *writer) read(n int) int {
	rest := output()[w.written:]
	n = copy(w.Room(), rest[:min(n, len(rest))])
	w.written += int64(n)
	return n
}

func (w *writer) writeUpTo(end int64) {
	for w.written < min(end, int64(len(output()))) {
		w.Commit(w.read(int(end - w.written)))
	}
}

func (w *writer) reopen(t failer) {
	next, err := OpenLog(w.file)
	must(t, err)
	w.Close()
	w.Log = next
}

func (w *writer) checkEnds(t failer) {
	t.Helper()
	if w.End() != w.written || w.Start() != max(w.written-LogLimit, 0) {
		t.Fatalf("after %d bytes it serves %d to %d", w.written, w.Start(), w.End())
	}
}

func (w *writer) checkCopy(t failer, from, to int64) {
	t.Helper()
	if !bytes.Equal(w.Copy(from, to), output()[from:to]) {
		t.Fatalf("after %d bytes, those from %d to %d are wrong", w.written, from, to)
	}
}

func TestALogServesItsLatestOutputAcrossTheWrap(t *testing.T) {
	w := newWriter(t)
	defer w.close()
	for _, end := range []int64{0, 1, LogLimit, LogLimit + 1, logCapacity - 1, logCapacity, logCapacity + 1, 2*logCapacity + 77} {
		w.writeUpTo(end)
		w.Room() // which clears ahead
		w.checkEnds(t)
		w.checkCopy(t, w.Start(), w.End())
	}
	const wrap = 2 * logCapacity
	for _, span := range [][2]int64{{wrap - 1, wrap}, {wrap - 1, wrap + 1}, {wrap, wrap}, {wrap, wrap + 1}} {
		w.checkCopy(t, span[0], span[1])
	}
}

func TestOpenLogFindsAReadThatWasNeverCounted(t *testing.T) {
	w := newWriter(t)
	defer w.close()
	for _, at := range []int64{0, logCapacity - 3*ReadSize, logCapacity - 5, logCapacity + 2*clearSize - 1} {
		w.writeUpTo(at)
		for _, size := range []int{0, 1, ReadSize} {
			w.read(size)
			w.reopen(t)
			w.checkEnds(t)
			w.checkCopy(t, at, w.End())
		}
	}
}

func TestOnlyTrailingNULsOfAnUncountedReadAreLost(t *testing.T) {
	w := newWriter(t)
	defer w.close()
	w.Commit(copy(w.Room(), "a\x00"))
	copy(w.Room(), "\x00b\x00c\x00\x00")
	w.reopen(t)
	if got := string(w.Copy(0, w.End())); got != "a\x00\x00b\x00c" {
		t.Errorf("got %q", got)
	}
}

func TestALogIsFullJustBeforeAReadCouldDropWhatIsNeeded(t *testing.T) {
	w := newWriter(t)
	defer w.close()
	for _, needed := range []int64{0, 1000, 1 << 20} {
		w.Needed.Store(needed)
		w.writeUpTo(needed + LogLimit - ReadSize)
		if w.IsFull() {
			t.Fatalf("needing %d, it is full at %d", needed, w.End())
		}
		w.Commit(w.read(1))
		if !w.IsFull() || w.Start() > needed {
			t.Fatalf("needing %d, it takes more at %d to %d", needed, w.Start(), w.End())
		}
	}
}

func TestALogsCountersPassToItsNextWriter(t *testing.T) {
	w := newWriter(t)
	defer w.close()
	w.writeUpTo(10)
	w.Needed.Store(1)
	w.Answered.Store(2)
	w.Strikes.Store(3)
	w.reopen(t)
	// An old keeper finds them by their places.
	var got []int64
	for n := range 5 {
		got = append(got, counter(w.memory, n).Load())
	}
	if !slices.Equal(got, []int64{10, 0, 1, 2, 3}) || w.Needed.Load() != 1 || w.Answered.Load() != 2 || w.Strikes.Load() != 3 {
		t.Errorf("the header is %v", got)
	}
}

func TestALogThatIsCutShortIsAnError(t *testing.T) {
	file, err := NewBlob(noise(ReadSize))
	must(t, err)
	defer file.Close()
	if _, err := OpenLog(file); err == nil {
		t.Error("it opened")
	}
}

func TestALogIsTheEndOfAPlainSlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWriter(t)
		defer w.close()
		sizes := rapid.IntRange(0, ReadSize)
		t.Repeat(map[string]func(*rapid.T){
			"read": func(t *rapid.T) { w.Commit(w.read(sizes.Draw(t, "size"))) },
			"flood until near the wrap": func(t *rapid.T) {
				w.writeUpTo((w.written/logCapacity+1)*logCapacity + rapid.Int64Range(-2*clearSize, clearSize).Draw(t, "past it"))
			},
			"die in a read": func(t *rapid.T) {
				w.read(sizes.Draw(t, "size"))
				w.reopen(t)
			},
			"copy": func(t *rapid.T) {
				from := rapid.Int64Range(w.Start(), w.End()).Draw(t, "from")
				w.checkCopy(t, from, min(from+int64(sizes.Draw(t, "size")), w.End()))
			},
			"": func(t *rapid.T) {
				w.Room()
				w.checkEnds(t)
				w.checkCopy(t, w.Start(), min(w.Start()+clearSize, w.End()))
				w.checkCopy(t, max(w.End()-2*clearSize, 0), w.End())
			},
		})
	})
}

func TestReleaseKeepsWhatFollowsItAndRoomForAnUncountedRead(t *testing.T) {
	for _, end := range []int64{1 << 20, logCapacity - 5, logCapacity + 5000, logCapacity + 1<<20} {
		for _, kept := range []int64{0, 1, 10_000, 1 << 20} {
			w := newWriter(t)
			w.writeUpTo(end)
			w.Release(end - kept)
			w.checkCopy(t, end-kept, end)
			w.read(ReadSize)
			w.reopen(t)
			w.checkEnds(t)
			w.checkCopy(t, w.Spilled.Load(), w.End())
			w.close()
		}
	}
}

func TestStampsAreSpacedAndOnlyTheLatestAreKept(t *testing.T) {
	l, err := NewPrivateLog()
	must(t, err)
	for n := range 4 * maxStamps {
		l.Stamp(time.Unix(1, 0).Add(time.Duration(n) * stampSpacing / 2))
		l.Commit(10)
	}
	stamps, last := l.Stamps(0), Stamp{time.Unix(1, 0).Add((2*maxStamps - 1) * stampSpacing), l.End() - 20}
	if len(stamps) != maxStamps || stamps[maxStamps-1] != last || len(l.Stamps(last.Offset)) != 1 {
		t.Errorf("%d are kept, and the last is %v", len(stamps), stamps[len(stamps)-1])
	}
}
