package saved

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestFinishDoesNotWaitForAConfigThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hung := make(chan bool)
		defer close(hung)
		s := &Screens{StateDir: t.TempDir(), IsWanted: func() bool { return <-hung }}
		s.Changed()
		time.Sleep(2 * leastScreenDelay)
		if !s.writing.TryLock() {
			t.Fatal("the files are locked while the config is read")
		}
		s.writing.Unlock()
		s.Finish(false)
	})
}
