package pane

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/mytty-go/mytty/vt"
)

// A Search is what WaitText looks for. Its functions are called one at a time, and not after one has returned true.
type Search struct {
	// Screen is given what the pane shows, at first and as it changes.
	Screen func(vt.Snapshot) bool
	// Passed is given text that did not stay on the screen, with enough around it for a match of several lines. It may not keep it.
	Passed func(text []byte) bool
	// SpansLines says that a match can have a line break in it.
	SpansLines bool
	// OnlyNew has both see only what is printed from now on.
	OnlyNew bool
}

// longestLine is how much of a line may scroll off before it is searched without its end.
const longestLine = 64 << 10

// A lookout follows the pane's terminal for one Search.
type lookout struct {
	pane *Pane
	Search

	mu sync.Mutex
	// source is on the terminal that is followed. While that is the pane's, so is the lock for both.
	source   *vt.Lookout
	followed *vt.Terminal
	standIn  *standIn // if that is what is followed

	scrolled, glimpsed []byte // scrolled starts with the end of what has been searched
	shown              vt.Snapshot
	over               bool // found, or given up
	found              bool
	// isOnScreen says that shown is a screen of the pane's, and has the match.
	isOnScreen bool
}

// WaitText is WaitScreen that also sees what scrolls past or is drawn over, however fast.
func (p *Pane) WaitText(ctx context.Context, search Search) (screen vt.Snapshot, err error) {
	l, screen := p.newLookout(search)
	defer l.close()
	if !search.OnlyNew && search.Screen(screen) {
		return screen, nil
	}
	defer p.keepUp(func() { l.catchUp() })()
	err = p.untilUnlocked(ctx, func() (bool, time.Time, error) {
		gone := p.goneNow()
		return l.catchUp(), time.Time{}, gone
	})
	if !l.stop() {
		return p.Glance(), err
	}
	if l.isOnScreen {
		return l.shown, nil
	}
	return p.Glance(), nil
}

func (p *Pane) newLookout(search Search) (*lookout, vt.Snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l, screen := &lookout{pane: p, Search: search}, p.term.Glance()
	if search.OnlyNew {
		l.standIn = p.newStandIn()
		l.follow(l.standIn.term)
	} else {
		l.follow(p.term.Terminal)
	}
	return l, screen
}

func (l *lookout) follow(term *vt.Terminal) {
	l.followed, l.source = term, term.Lookout(l.SpansLines)
}

// stop takes a last look, and reports whether the search succeeded.
func (l *lookout) stop() bool {
	l.catchUp()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.over = true
	return l.found
}

func (l *lookout) close() {
	l.pane.mu.Lock()
	defer l.pane.mu.Unlock()
	l.source.Stop()
}

func (l *lookout) catchUp() (found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over {
		return l.found
	}
	if l.standIn != nil {
		l.found = l.searchStandIn()
	} else {
		l.found = l.searchPane()
	}
	l.over = l.found
	return l.found
}

func (l *lookout) searchPane() bool {
	searched, screen := len(l.scrolled), l.takeFromPane()
	return l.searchPassed(searched) || l.searchScreen(screen)
}

func (l *lookout) takeFromPane() vt.Snapshot {
	p := l.pane
	p.mu.Lock()
	defer p.mu.Unlock()
	l.scrolled, l.glimpsed = l.source.Take(l.scrolled, l.glimpsed[:0])
	if l.followed != p.term.Terminal { // a bug has cost the pane its terminal
		l.follow(p.term.Terminal)
	}
	return p.term.Glance()
}

func (l *lookout) searchStandIn() bool {
	for end := l.pane.Info().Printed; l.standIn.advance(l.pane, end); {
		searched := len(l.scrolled)
		l.scrolled, l.glimpsed = l.source.Take(l.scrolled, l.glimpsed[:0])
		if l.searchPassed(searched) {
			return true
		}
	}
	screen := l.standIn.term.Glance()
	if l.searchScreen(screen) {
		return true
	}
	p := l.pane
	p.mu.Lock()
	defer p.mu.Unlock()
	if l.standIn.isLikePane(p, screen) {
		l.standIn = nil
		l.follow(p.term.Terminal)
	} else {
		l.standIn.term.Resize(p.term.Size())
	}
	return false
}

// searchPassed searches what has been taken, and keeps the end of what scrolled off. So much of that is not new.
func (l *lookout) searchPassed(old int) (found bool) {
	whole := bytes.LastIndexByte(l.scrolled, '\n') + 1
	if len(l.scrolled)-whole > longestLine {
		whole = len(l.scrolled)
	}
	if whole > old {
		if l.Passed(withoutLastBreak(l.scrolled[:whole])) {
			return true
		}
		l.scrolled = slices.Delete(l.scrolled, 0, startOfOverlap(l.scrolled[:whole]))
	}
	return len(l.glimpsed) > 0 && l.Passed(withoutLastBreak(l.glimpsed))
}

func (l *lookout) searchScreen(screen vt.Snapshot) (found bool) {
	if slices.Equal(screen.Lines, l.shown.Lines) && screen.Cursor == l.shown.Cursor && screen.HistoryEnd == l.shown.HistoryEnd {
		return false
	}
	l.shown = screen
	if l.Screen(screen) {
		l.isOnScreen = l.standIn == nil
		return true
	}
	if len(l.scrolled) == 0 {
		return false
	}
	if screen.Alternate { // the line that was cut goes on where nobody sees
		return !bytes.HasSuffix(l.scrolled, newline) && l.Passed(l.scrolled)
	}
	acrossTheTop := append(l.scrolled, screen.Text(true)...)
	return l.Passed(acrossTheTop)
}

var newline = []byte{'\n'}

func withoutLastBreak(text []byte) []byte { return bytes.TrimSuffix(text, newline) }

// startOfOverlap returns where the first line starts that is within overlap of the text's end.
func startOfOverlap(text []byte) int {
	if len(text) <= overlap {
		return 0
	}
	from := len(text) - overlap
	return from + bytes.IndexByte(text[from:], '\n') + 1
}
