package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestPaneIsNamedByIDNameOrPID(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	r.Ctl("rename", p.ID, "old")
	r.Ctl("rename", "old", "作業 1")
	r.Ctl("rename", p.ID, "作業 1")
	for _, target := range []string{p.ID, strings.ToLower(p.ID), "作業 1", fmt.Sprint("pid:", r.Pane(p.ID).PID)} {
		r.Ctl("send", target, "x")
		p.Expect("x")
	}
	other := r.Open("--name", "old", "--", "cat")
	r.Fails(ctl.NameTaken, "rename", other, "作業 1")
	for _, name := range []string{"", "a\nb", p.ID, strings.Repeat("x", 101)} {
		r.Fails(ctl.InvalidRequest, "rename", other, name)
	}
}

func TestWrongTargetReachesNobody(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	closed := r.Open("--", "cat")
	r.Ctl("close-pane", closed)
	p := probe.Open(r, "", "new-tab")
	r.Ctl("rename", p.ID, "worker")
	before := listPanes(r)
	for _, target := range []string{p.ID[:8], "work", "WORKER", "pid:0", "pid:x", "0"} {
		check.Match(t, r.Fails(ctl.PaneNotFound, "send", target, "x"), "mytty-ctl list")
	}
	r.Fails(ctl.InvalidRequest, "send", "", "x")
	for _, command := range []string{
		"split", "send x", "send-key up", "read", "wait --text x", "resize 9x9", "signal KILL", "rename x", "focus", "park", "close-pane",
	} {
		r.Fails(ctl.PaneNotFound, slices.Insert(strings.Fields(command), 1, closed)...)
	}
	r.Fails(ctl.PaneNotFound, "status", "x", "--pane", closed)
	check.Equal(t, listPanes(r), before)
	p.ExpectNothing()
}
