package viewer

import (
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mytty-go/mytty/mux/internal/view"
)

func TestAStreamOfChangesIsPacedButNotWhatAPersonAwaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var group Group
		var title, shown, frames atomic.Int64
		v := group.Join(view.Attach{}, nil, false)
		go v.Stream(t.Context(), func() Scene {
			return Scene{Layout: &view.Layout{Tabs: []view.Tab{{Title: strconv.FormatInt(title.Load(), 10)}}}}
		}, func(f view.Frame) error {
			if f.Layout != nil {
				n, _ := strconv.ParseInt(f.Layout.Tabs[0].Title, 10, 64)
				shown.Store(n)
				frames.Add(1)
			}
			v.Painted()
			return nil
		})
		change := func() (isShownAtOnce bool) {
			title.Add(1)
			group.Refresh()
			synctest.Wait()
			return shown.Load() == title.Load()
		}
		for range sceneBurst - 1 {
			if !change() {
				t.Fatal("one of the first changes had to wait")
			}
		}
		for range 1000 {
			time.Sleep(time.Millisecond)
			change()
		}
		if most := int64(sceneBurst + 2 + time.Second/sceneInterval); frames.Load() > most {
			t.Errorf("%d frames went out in a second, and not %d", frames.Load(), most)
		}
		for name, bring := range map[string]func(){
			"its interval": func() { time.Sleep(sceneInterval) },
			"a command":    func() { v.Handled(1) },
			"a notice":     func() { v.Complain("no") },
		} {
			for change() {
			}
			bring()
			if synctest.Wait(); shown.Load() != title.Load() {
				t.Errorf("the last change was not shown after %s", name)
			}
		}
	})
}

func TestOnlyAPaneThatNobodyCouldFollowGetsFewerFrames(t *testing.T) {
	before := progress{at: time.Unix(1, 0)}
	for name, c := range map[string]struct {
		after time.Duration
		now   progress
		want  time.Duration
	}{
		"a few rows":             {frameInterval, progress{printed: 500, scrolled: 5}, frameInterval},
		"an animation":           {frameInterval, progress{printed: 100_000}, frameInterval},
		"a screenful":            {frameInterval, progress{printed: 200, scrolled: 40}, blurInterval},
		"a flood of repaints":    {blurInterval, progress{printed: 1 << 20}, blurInterval},
		"a screenful after rest": {time.Second, progress{printed: 200, scrolled: 40}, frameInterval},
	} {
		c.now.at = before.at.Add(c.after)
		if got := c.now.intervalAfter(before, 40); got != c.want {
			t.Errorf("after %s it waits %v", name, got)
		}
	}
}
