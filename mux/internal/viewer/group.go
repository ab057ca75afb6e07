// Package viewer owns what the server knows of attached TUIs: which was used
// last, each one's size and colours, and the frames, notices and questions on
// their way to it. Nothing else changes a viewer.
//
// It calls out only through a Source, and with no lock held, so its methods
// may be called under any lock.
package viewer

import (
	"slices"
	"sync"
	"time"

	"github.com/mytty-go/mytty/mux/internal/layout"
	"github.com/mytty-go/mytty/mux/internal/tabs"
	"github.com/mytty-go/mytty/mux/internal/view"
	"github.com/mytty-go/mytty/vt"
)

// Group is the attached viewers. The zero value has none.
type Group struct {
	mu        sync.Mutex
	viewers   []*Viewer // the last one used comes last
	onlookers []*Viewer // they get frames, and count for nothing else
	version   uint64    // counts changes to what is drawn around the screens
	questions []*question
	asked     int
}

func (g *Group) newViewer(readOnly bool) *Viewer {
	return &Viewer{group: g, readOnly: readOnly, wake: make(chan struct{}, 1), refreshed: make(chan struct{}, 1)}
}

// Join adds a viewer, which is not the driver until it is used. A mirror has no cursor of its own.
// One that joins aside sets no size either, until it is used or another leaves.
func (g *Group) Join(r view.Attach, cursor *tabs.Cursor, aside bool) *Viewer {
	v := g.newViewer(r.ReadOnly)
	v.id, v.cursor, v.size = r.Client, cursor, r.Size
	v.blurred, v.aside = r.ReadOnly, aside
	v.typedAt = time.Now() // whoever attaches is there
	g.mu.Lock()
	defer g.mu.Unlock()
	g.viewers = slices.Insert(g.viewers, 0, v)
	return v
}

// LookOn adds a viewer that only gets frames.
func (g *Group) LookOn() *Viewer {
	v := g.newViewer(true)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.onlookers = append(g.onlookers, v)
	return v
}

// LastTyped returns when anyone who is attached last used a key or the mouse. It is zero if none can.
func (g *Group) LastTyped() (last time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, v := range g.viewers {
		if !v.readOnly && v.typedAt.After(last) {
			last = v.typedAt
		}
	}
	return last
}

// Count returns how many are attached.
func (g *Group) Count() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.viewers)
}

// driver returns the viewer that was used last, if any does more than watch.
func (g *Group) driver() *Viewer {
	for _, v := range slices.Backward(g.viewers) {
		if !v.readOnly && !v.aside {
			return v
		}
	}
	return nil
}

// Outlook is what the viewers mean for the panes.
type Outlook struct {
	// Looks has one for each viewer. The one that was used last comes last.
	Looks []Look
	// Area is the driver's room for panes. It is empty without a driver.
	Area layout.Rect
	// Host is the driver's terminal, or nil if that is not known.
	Host *vt.Host
}

// Outlook returns the current one.
func (g *Group) Outlook() (outlook Outlook) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, v := range g.viewers {
		outlook.Looks = append(outlook.Looks, v.look())
	}
	if v := g.driver(); v != nil {
		outlook.Area = v.look().Area
		outlook.Host = v.host
	}
	return outlook
}

// Refresh has every viewer ask its Source for the scene again.
func (g *Group) Refresh() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.refresh()
}

func (g *Group) refresh() {
	g.version++
	for _, v := range slices.Concat(g.viewers, g.onlookers) {
		signal(v.refreshed)
	}
}

// NotifyAll passes a notice to every viewer.
func (g *Group) NotifyAll(notice view.Notice) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, v := range g.viewers {
		v.notify(notice)
	}
}

// NotifyDriver passes a notice to the viewer that was used last.
func (g *Group) NotifyDriver(notice view.Notice) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if v := g.driver(); v != nil {
		v.notify(notice)
	}
}
