package pane

import "github.com/mytty-go/mytty/pane/internal/shared"

const logLimit = shared.LogLimit

// outputLog is a program's latest raw output. Offsets count every byte
// ever written, so they keep their meaning when old output is dropped.
type outputLog struct {
	*shared.Log
	// end is how much of it the screen shows. It is guarded by the pane's lock.
	end int64
}

// read copies up to n bytes from offset, or from the oldest byte kept if that is later.
func (l *outputLog) read(offset int64, n int) (data []byte, from int64) {
	from = min(max(offset, l.Start()), l.end)
	return l.Copy(from, min(from+int64(n), l.end)), from
}
