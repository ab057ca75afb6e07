package shared

import (
	"sync/atomic"
	"time"
)

// While no server runs, the keeper notes in a log when output came. The next server needs that
// to put a program's reports in order with its hooks, which come by another way.

const (
	stampSpacing = 250 * time.Millisecond
	maxStamps    = 1024 // then the oldest go
	stampsSize   = maxStamps * 2 * 8
)

// A Stamp says that the output from an offset on came no sooner than a time.
type Stamp struct {
	Time   time.Time
	Offset int64
}

func (l *Log) stamp(n int64) (nanoseconds, offset *atomic.Int64) {
	area, i := l.memory[logHeader+logCapacity:], int(n%maxStamps)
	return counter(area, 2*i), counter(area, 2*i+1)
}

// Stamp is called before a read.
func (l *Log) Stamp(now time.Time) {
	count := l.stamped.Load()
	if count > 0 {
		if last, _ := l.stamp(count - 1); now.Sub(time.Unix(0, last.Load())).Abs() < stampSpacing {
			return
		}
	}
	nanoseconds, offset := l.stamp(count)
	nanoseconds.Store(now.UnixNano())
	offset.Store(l.End())
	l.stamped.Add(1)
}

// Stamps returns those past an offset, oldest first.
func (l *Log) Stamps(from int64) (stamps []Stamp) {
	count := l.stamped.Load()
	for n := max(count-maxStamps, 0); n < count; n++ {
		if nanoseconds, offset := l.stamp(n); offset.Load() >= from {
			stamps = append(stamps, Stamp{time.Unix(0, nanoseconds.Load()), offset.Load()})
		}
	}
	return stamps
}
