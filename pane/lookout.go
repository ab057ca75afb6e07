package pane

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mytty-go/mytty/vt"
)

// A Search is what WaitText looks for. Its functions are called one at a time, and not after one has returned true.
type Search struct {
	// Screen is given what the pane shows, at first and at each change.
	Screen func(vt.Snapshot) bool
	// Passed is given text that did not stay on the screen, with enough around it for a match of several lines.
	Passed func(text string) bool
	// OnlyNew has both see only what is printed from now on.
	OnlyNew bool
}

// A lookout follows the log for one Search.
type lookout struct {
	pane *Pane
	Search

	mu     sync.Mutex
	term   *vt.Lookout
	offset int64
	recent string // the end of what has scrolled off
	shown  vt.Snapshot
	over   bool // found, or given up
	found  bool
	// isOnScreen says that shown is a screen of the pane's, and has the match.
	isOnScreen bool
}

// WaitText is WaitScreen that also sees what scrolls past or is drawn over, however fast.
func (p *Pane) WaitText(ctx context.Context, search Search) (screen vt.Snapshot, err error) {
	screen = p.Snapshot()
	if !search.OnlyNew && search.Screen(screen) {
		return screen, nil
	}
	l, screen := p.newLookout(search)
	if !search.OnlyNew && search.Screen(screen) { // it may have changed just now, and not last
		return screen, nil
	}
	defer p.keepUp(func() { l.catchUp() })()
	err = p.untilUnlocked(ctx, func() (bool, time.Time, error) {
		gone := p.goneNow()
		return l.catchUp(), time.Time{}, gone
	})
	if !l.stop() {
		return p.Snapshot(), err
	}
	if l.isOnScreen {
		return l.shown, nil
	}
	return p.Snapshot(), nil
}

func (p *Pane) newLookout(search Search) (*lookout, vt.Snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return &lookout{pane: p, Search: search, term: p.term.Lookout(search.OnlyNew), offset: p.log.end}, p.term.Snapshot()
}

// stop takes a last look, and reports whether the search succeeded.
func (l *lookout) stop() bool {
	l.catchUp()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.over = true
	return l.found
}

func (l *lookout) catchUp() (found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.over {
		l.found = l.search()
		l.over = l.found
	}
	return l.found
}

func (l *lookout) search() bool {
	p := l.pane
	end, screen := p.Position()
	for l.offset < end {
		data, next := p.readAsShown(l.offset, end)
		if next == l.offset {
			break // the rest of a character is yet to come
		}
		l.offset = next
		if l.follow(data) {
			return true
		}
	}
	cols, rows := screen.Cols, len(screen.Lines)
	if l.OnlyNew {
		screen = l.term.Snapshot()
	}
	l.term.Resize(cols, rows)
	if slices.Equal(screen.Lines, l.shown.Lines) && screen.Cursor == l.shown.Cursor {
		return false
	}
	l.shown = screen
	if l.Screen(screen) {
		l.isOnScreen = !l.OnlyNew
		return true
	}
	spansTheTop := l.recent != "" && !screen.Alternate
	return spansTheTop && l.Passed(l.recent+screen.Text(true))
}

func (l *lookout) follow(data []byte) (found bool) {
	scrolled, glimpsed := l.term.Follow(data)
	if scrolled != "" {
		text := l.recent + scrolled
		if l.Passed(strings.TrimSuffix(text, "\n")) {
			return true
		}
		l.recent = lastLines(text, overlap)
	}
	return glimpsed != "" && l.Passed(strings.TrimSuffix(glimpsed, "\n"))
}

// lastLines returns the end of text, from the first line that starts within size of there.
func lastLines(text string, size int) string {
	if len(text) <= size {
		return text
	}
	tail := text[len(text)-size:]
	if _, lines, hasBreak := strings.Cut(tail, "\n"); hasBreak {
		return lines
	}
	return tail
}

// readAsShown returns some of the log as the terminal was given it, and the offset after that.
func (p *Pane) readAsShown(offset, end int64) (data []byte, next int64) {
	p.mu.Lock()
	data, from := p.log.read(offset, int(min(end-offset, chunkSize)))
	p.mu.Unlock()
	used := len(data)
	if enc := p.opts.Program.Encoding; enc != nil {
		data, used = decode(enc, data)
	}
	if p.OnPipes() {
		data = withCarriageReturns(data)
	}
	return data, from + int64(used)
}
