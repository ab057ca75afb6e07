package shared

import (
	"errors"
	"os"
	"runtime"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// The layout is part of the keeper's protocol, and never changes.
const (
	// LogLimit is how much of the latest output a Log serves.
	LogLimit = 16 << 20
	// ReadSize is the most that one read takes.
	ReadSize = 32 << 10

	logHeader   = 64
	clearSize   = 64 << 10
	logCapacity = LogLimit + 2*clearSize // so that what is being cleared is never served
	logSize     = logHeader + logCapacity + stampsSize
)

// A Log is a ring of a pane's raw output. Offsets count every byte ever written.
//
// Output is read straight into it, since a process that is killed most often dies
// as a read returns. The room ahead is all zeros, so whoever opens the log next
// finds the bytes of a read that was never counted. Only NULs at their end are lost.
//
// One goroutine writes at a time, in the server or else in the keeper.
type Log struct {
	// Needed is the oldest offset that the next server must find here. The keeper stops short of it.
	Needed *atomic.Int64
	// Answered is where a server has got to in replying to the program's queries.
	Answered *atomic.Int64
	// Strikes counts the servers in a row that died while they replayed this log.
	Strikes *atomic.Int64
	// Spilled is where memory starts. Output before it is the server's to find elsewhere.
	Spilled *atomic.Int64

	end     *atomic.Int64
	cleared *atomic.Int64 // output before this offset has been made zeros again
	stamped *atomic.Int64
	ring    []byte
	memory  []byte
	cleanup runtime.Cleanup
}

// NewLog returns an empty log, and the descriptor by which another process can open it.
func NewLog() (*Log, *os.File, error) {
	file, memory, err := create(logSize)
	if err != nil {
		return nil, nil, err
	}
	return logIn(memory), file, nil
}

// NewPrivateLog returns an empty log that ends with this process.
func NewPrivateLog() (*Log, error) {
	memory, err := unix.Mmap(-1, 0, logSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, os.NewSyscallError("mmap", err)
	}
	return logIn(memory), nil
}

// OpenLog takes a log over from a writer that has stopped, or died.
func OpenLog(file *os.File) (*Log, error) {
	memory, err := mapWhole(file)
	if err != nil {
		return nil, err
	}
	if len(memory) < logSize {
		unmap(memory)
		return nil, errors.New("the output log is cut short")
	}
	l := logIn(memory)
	room := l.Room()
	uncounted := len(room)
	for uncounted > 0 && room[uncounted-1] == 0 {
		uncounted--
	}
	l.Commit(uncounted)
	return l, nil
}

func logIn(memory []byte) *Log {
	l := &Log{
		end: counter(memory, 0), cleared: counter(memory, 1),
		Needed: counter(memory, 2), Answered: counter(memory, 3), Strikes: counter(memory, 4), stamped: counter(memory, 5),
		Spilled: counter(memory, 6),
		ring:    memory[logHeader:][:logCapacity], memory: memory,
	}
	// A stream may still be reading after its pane has closed.
	l.cleanup = runtime.AddCleanup(l, unmap, memory)
	return l
}

// Close lets go of the memory now, rather than when the log is collected.
func (l *Log) Close() {
	l.cleanup.Stop()
	unmap(l.memory)
}

// Room returns where the next read goes. Commit counts it.
func (l *Log) Room() []byte {
	end, cleared := l.end.Load(), l.cleared.Load()
	if end+ReadSize > cleared+logCapacity {
		clear(l.ring[cleared%logCapacity:][:clearSize])
		l.cleared.Store(cleared + clearSize)
	}
	at := end % logCapacity
	return l.ring[at:min(at+ReadSize, logCapacity)]
}

// Commit adds the first n bytes of Room.
func (l *Log) Commit(n int) { l.end.Add(int64(n)) }

// End returns the offset that the next byte will have.
func (l *Log) End() int64 { return l.end.Load() }

// Start returns the oldest offset that is served.
func (l *Log) Start() int64 { return max(l.End()-LogLimit, 0) }

// IsFull reports whether another read could drop what is needed.
func (l *Log) IsFull() bool { return l.End()+ReadSize-l.Needed.Load() > LogLimit }

// Copy returns the bytes between two offsets that are served from memory. One read may be under way meanwhile.
func (l *Log) Copy(from, to int64) []byte {
	data := make([]byte, to-from)
	l.CopyTo(data, from)
	return data
}

// CopyTo is Copy that fills data.
func (l *Log) CopyTo(data []byte, from int64) {
	n := copy(data, l.ring[from%logCapacity:])
	copy(data[n:], l.ring)
	runtime.KeepAlive(l)
}

// Release moves Spilled on to an offset, and gives back the memory of all but what follows that. Nobody may read or write meanwhile.
func (l *Log) Release(offset int64) {
	l.Spilled.Store(max(offset, l.Spilled.Load()))
	keptFrom, keptTo := max(l.Spilled.Load(), l.Start())%logCapacity, l.End()%logCapacity
	if keptFrom <= keptTo {
		l.releaseRing(0, keptFrom)
		l.releaseRing(keptTo, logCapacity)
	} else {
		l.releaseRing(keptTo, keptFrom)
	}
}

// releaseRing takes the pages that lie wholly between two places in the ring.
func (l *Log) releaseRing(from, to int64) {
	page := int64(os.Getpagesize())
	from, to = (logHeader+from+page-1)/page*page, (logHeader+to)/page*page
	if from < to {
		release(l.memory[from:to])
	}
	runtime.KeepAlive(l)
}
