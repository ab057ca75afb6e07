package tui

import (
	"slices"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/mux/internal/config"
	"github.com/mytty-go/mytty/mux/internal/view"
)

// unlinkedModel holds what it sends, and has had no frame.
func unlinkedModel() *model {
	m := &model{client: &ctl.Client{}, server: &link{}, painter: &painter{}, cols: 120, rows: 30}
	m.useConfig(config.Default())
	m.area = m.paneArea()
	return m
}

func layoutWith(p view.Pane) view.Frame {
	return view.Frame{Layout: &view.Layout{Projects: []view.Project{{Active: true}}, Tabs: []view.Tab{{Active: true}}, Panes: []view.Pane{p}}}
}

func TestInputThatOvertakesTheFirstFrameWaitsForIt(t *testing.T) {
	m := unlinkedModel()
	m.whenCaughtUp(m.openProjects)
	m.catchUp()
	m.onFrame(layoutWith(view.Pane{ID: "a"}))
	m.catchUp()
	if m.overlay == nil {
		t.Error("the key was lost")
	}
}

func TestASidebarThatComesWhileThePointerWaitsIsToldToTheServer(t *testing.T) {
	m := unlinkedModel()
	m.takeInput(make(chan struct{}), func() bool { return false })
	m.onFrame(layoutWith(view.Pane{ID: "a", Agent: view.Agent{State: ctl.Running}}))
	m.catchUp()
	isNarrower := func(in view.Input) bool { return in.Size != nil && in.Size.Cols == 120-sidebarCols }
	if !slices.ContainsFunc(m.server.held, isNarrower) {
		t.Errorf("it sent %+v", m.server.held)
	}
}
