package e2e

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// twoTabs has a beside b over c, and d in a second tab.
func twoTabs(t *testing.T) *rig.Rig {
	t.Parallel()
	r := rig.New(t)
	for _, line := range []string{"new-tab --name a", "split a right --name b", "split b down --name c", "new-tab --name d"} {
		r.Ctl(strings.Fields(line + " -- cat")...)
	}
	check.Equal(t, arrangement(r), "a99x50* b99x24 c99x24 | d200x50")
	return r
}

func TestScriptsArrangePanes(t *testing.T) {
	r := twoTabs(t)
	for _, step := range []struct{ command, want string }{
		{"zoom a", "a200x50* b99x24 c99x24 | d200x50"},
		{"zoom a", "a200x50* b99x24 c99x24 | d200x50"},
		{"zoom d", "a200x50* b99x24 c99x24 | d200x50"},
		{"zoom b --off", "a99x50* b99x24 c99x24 | d200x50"},
		{"resize a --percent 30", "a59x50* b139x24 c139x24 | d200x50"},
		{"resize c --percent 25%", "a59x50* b139x37 c139x11 | d200x50"},
		{"resize b --edge left --by -9", "a68x50* b130x37 c130x11 | d200x50"},
		{"resize c --edge up --by 3", "a68x50* b130x34 c130x14 | d200x50"},
		{"resize c 10x5", "a68x50* b130x34 c10x5 | d200x50"},
		{"swap a c", "c10x5 b130x34 a130x14* | d200x50"},
		{"resize c auto", "c68x50 b130x34 a130x14* | d200x50"},
		{"swap b d", "c68x50 d130x34 a130x14* | b200x50"},
		{"move d --to b --direction up", "c68x50 a130x50* | d200x24 b200x24"},
		{"move c --to a --direction down", "a200x24* c200x24 | d200x24 b200x24"},
		{"move c --new-tab", "a200x50* | d200x24 b200x24 | c200x50"},
		{"move c --new-tab", "a200x50* | d200x24 b200x24 | c200x50"},
		{"move a --to b", "d99x24 a99x24* b200x24 | c200x50"},
		{"split c left --percent 20 --name e -- cat", "d99x24 a99x24* b200x24 | e38x50 c160x50"},
		{"split c --percent 10 --name f -- cat", "d99x24 a99x24* b200x24 | e38x50 c144x50 f14x50"},
		{"zoom f", "d99x24 a99x24* b200x24 | e38x50 c144x50 f200x50"},
		{"rename f --clear", "d99x24 a99x24* b200x24 | e38x50 c144x50 200x50"},
	} {
		r.Ctl(strings.Fields(step.command)...)
		if got := arrangement(r); got != step.want {
			t.Fatalf("after %s:\n got %s\nwant %s", step.command, got, step.want)
		}
	}
	want := arrangement(r)
	r.EndServer(syscall.SIGTERM)
	runMytty(r, "server", "start")
	check.Equal(t, arrangement(r), want)
}

func TestTabLayouts(t *testing.T) {
	r := twoTabs(t)
	r.Ctl("move", "d", "--to", "c", "--direction", "right")
	r.Ctl("split", "d", "down", "--name", "e", "--", "cat")
	r.Ctl("zoom", "a")
	for _, step := range []struct{ layout, want string }{
		{"equalize", "a65x50* b133x15 c66x33 d65x16 e65x15"},
		{"even-horizontal", "a38x50* b39x50 c38x50 d39x50 e38x50"},
		{"even-vertical", "a200x8* b200x9 c200x8 d200x9 e200x8"},
		{"main-horizontal", "a200x29* b49x19 c48x19 d49x19 e48x19"},
		{"main-vertical", "a119x50* b79x11 c79x11 d79x11 e79x11"},
		{"tiled", "a65x24* b66x24 c65x24 d99x24 e99x24"},
	} {
		r.Ctl("tab", "layout", "c", step.layout)
		check.Equal(t, step.layout+": "+arrangement(r), step.layout+": "+step.want)
	}
}

func tabBar(r *rig.Rig) string {
	var words []string
	for _, tab := range rig.Reply[ctl.Tabs](r, "tab", "list").Tabs {
		words = append(words, fmt.Sprintf("%d:%s/%d", tab.Number, tab.Title, len(tab.PaneIDs)))
	}
	return strings.Join(words, " ")
}

func TestTabsAreNamedOrderedAndClosed(t *testing.T) {
	r := twoTabs(t)
	panes := listPanes(r)
	last := r.Open("--name", "e", "--", "cat")
	shaped(t, strings.TrimSpace(r.Ctl("tab", "list")), `{"type":"tabs","tabs":[`+
		`{"tabID":"`+panes[0].TabID+`","number":0,"title":"a","paneIDs":["`+panes[0].PaneID+`","`+panes[1].PaneID+`","`+panes[2].PaneID+`"],"isActive":true},`+
		`{"tabID":"UUID","number":1,"title":"d","paneIDs":["UUID"]},{"tabID":"UUID","number":2,"title":"e","paneIDs":["`+last+`"]}]}`)
	for _, step := range []struct {
		args []string
		want string
	}{
		{[]string{"rename", "b", "基盤 $(x)"}, "0:基盤 $(x)/3 1:d/1 2:e/1"},
		{[]string{"move", strings.ToLower(panes[0].TabID), "2"}, "0:d/1 1:e/1 2:基盤 $(x)/3"},
		{[]string{"move", last, "0"}, "0:e/1 1:d/1 2:基盤 $(x)/3"},
		{[]string{"rename", fmt.Sprint("pid:", panes[2].PID), ""}, "0:e/1 1:d/1 2:a/3"},
		{[]string{"close", "c"}, "0:e/1 1:d/1"},
	} {
		r.Ctl(append([]string{"tab"}, step.args...)...)
		check.Equal(t, tabBar(r), step.want)
	}
	for i, p := range panes {
		check.Equal(t, check.Alive(p.PID), i == 3)
	}
	r.Ctl("tab", "close", "d")
	r.Ctl("tab", "close", "e")
	check.Equal(t, r.Ctl("tab", "list"), `{"type":"tabs","tabs":[]}`+"\n")
}

func TestBadArrangementsChangeNothing(t *testing.T) {
	r := twoTabs(t)
	r.Ctl("split", "c", "down", "--percent", "15", "--name", "thin", "--", "cat")
	r.Ctl("zoom", "b")
	before := r.Ctl("tab", "list") + arrangement(r)
	for _, c := range []struct {
		code          ctl.Code
		args, message string
	}{
		{ctl.PaneNotFound, "zoom z", `"z"`},
		{ctl.PaneNotFound, "swap a z", `"z"`},
		{ctl.PaneNotFound, "move a --to z", `"z"`},
		{ctl.PaneNotFound, "tab close 0", "tab list"},
		{ctl.InvalidRequest, "move a", "--to"},
		{ctl.InvalidRequest, "move a --to b --new-tab", "either"},
		{ctl.InvalidRequest, "move a --new-tab --direction up", "either"},
		{ctl.InvalidRequest, "move a --to a", "itself"},
		{ctl.InvalidRequest, "move a --to b --direction north", "left, right"},
		{ctl.SplitFailed, "move d --to thin --direction down", "too small"},
		{ctl.SplitFailed, "split a right --percent 1", "too small"},
		{ctl.InvalidRequest, "split a --percent 0", "1 to 99"},
		{ctl.InvalidRequest, "resize a --percent 100", "1 to 99"},
		{ctl.InvalidRequest, "resize a --percent 1", "no room"},
		{ctl.InvalidRequest, "resize d --percent 50", "alone"},
		{ctl.InvalidRequest, "resize a", "usage"},
		{ctl.InvalidRequest, "resize a auto --percent 40", "only one"},
		{ctl.InvalidRequest, "resize a --edge right", "together"},
		{ctl.InvalidRequest, "resize a --edge left --by 2", "edge of its tab"},
		{ctl.InvalidRequest, "rename a x --clear", "not both"},
		{ctl.InvalidRequest, "tab move a 2", "0 to 1"},
		{ctl.InvalidRequest, "tab move a first", "number"},
		{ctl.InvalidRequest, "tab layout a spiral", "tiled"},
		{ctl.InvalidRequest, "tab rename a \x1b[2J", "one line"},
	} {
		check.Match(t, r.Fails(c.code, strings.Fields(c.args)...), c.message)
	}
	check.Equal(t, r.Ctl("tab", "list")+arrangement(r), before)
}

func TestAPersonKeepsTypingInAPaneThatAScriptMoves(t *testing.T) {
	r, a, b, c := threeProbes(t)
	term := attachTUI(r, 80, 24)
	for i, line := range []string{"swap a c", "move a --to b", "tab move a 0", "move a --new-tab", "tab layout b tiled"} {
		r.Ctl(strings.Fields(line)...)
		term.Type(fmt.Sprint(i))
		a.Expect(fmt.Sprint(i))
	}
	r.Ctl("tab", "rename", "a", "編集")
	term.Expect(`^┏━ a ━+┓\n(.*\n)* 0:\S+ +1:編集`)
	b.ExpectNothing()
	c.ExpectNothing()
}

func TestMovedProgramIsToldItsNewSize(t *testing.T) {
	r := twoTabs(t)
	p := probe.Open(r, "", "split", "d", "right", "--name", "p")
	r.Ctl("respawn", p.ID, "--", "sh", "-c", "trap 'stty size' WINCH; stty size; while :; do sleep 600 & wait; done")
	r.Wait("p", "--text", "^50 99$")
	r.Ctl("move", "p", "--to", "c", "--direction", "right")
	r.Wait("p", "--text", "^24 48$")
}

func TestMCPArrangesPanes(t *testing.T) {
	r := twoTabs(t)
	c := connectMCP(r)
	for _, step := range []struct{ call, want string }{
		{`pane_arrange {"pane":"a","action":"share","percent":30}`, "a59x50* b139x24 c139x24 | d200x50"},
		{`pane_arrange {"pane":"b","action":"swap","other":"d"}`, "a59x50* d139x24 c139x24 | b200x50"},
		{`pane_arrange {"pane":"c","action":"move","other":"b","direction":"left"}`, "a59x50* d139x50 | c99x50 b99x50"},
		{`pane_arrange {"pane":"b","action":"zoom"}`, "a59x50* d139x50 | c99x50 b200x50"},
		{`pane_arrange {"pane":"b","action":"unzoom"}`, "a59x50* d139x50 | c99x50 b99x50"},
		{`pane_arrange {"pane":"b","action":"layout","layout":"even-vertical"}`, "a59x50* d139x50 | c200x24 b200x24"},
		{`pane_arrange {"pane":"d","action":"move"}`, "a200x50* | c200x24 b200x24 | d200x50"},
		{`pane_open {"beside":"d","direction":"down","percent":25,"name":"e","argv":["cat"]}`, "a200x50* | c200x24 b200x24 | d200x37 e200x11"},
		{`pane_open {"replace":"e","name":"f","argv":["cat"]}`, "a200x50* | c200x24 b200x24 | d200x37 f200x11"},
	} {
		c.want(step.call, `^{`)
		check.Equal(t, arrangement(r), step.want)
	}
	c.want(`pane_arrange {"pane":"b","action":"name_tab","name":"試験"}`, "ok")
	check.Equal(t, tabBar(r), "0:a/1 1:試験/2 2:d/2")
	check.Match(t, c.text(`pane_arrange {"pane":"b","action":"layout","layout":"spiral"}`, true), "invalid-request: .*tiled")
}

func TestCompletionOfLayoutCommands(t *testing.T) {
	r := twoTabs(t)
	unnamed := r.Pane(r.Open("--", "cat")).TabID
	check.Equal(t, completions(r, "tab", "close", ""), []string{"a", "b", "c", "d", unnamed})
	check.Equal(t, completions(r, "swap", "a", "d"), completions(r, "move", "a", "--to", "d"))
	check.Equal(t, completions(r, "resize", "a", ""), []string{"auto"})
	layouts := completions(r, "tab", "layout", "a", "")
	check.Equal(t, len(layouts), 6)
	for _, layout := range layouts {
		r.Ctl("tab", "layout", "a", layout)
	}
}

func TestArrangingExampleInTheDocsRuns(t *testing.T) {
	t.Parallel()
	rig.Need(t, "jq")
	blocks := codeBlocks(t, "commands.md", "sh")
	example := blocks[slices.IndexFunc(blocks, func(block string) bool { return strings.Contains(block, "tab layout") })]
	r := rig.New(t)
	check.Match(t, r.Run("bash", "-euo", "pipefail", "-c", example).Stdout, "^0 開発 3$")
	check.Equal(t, arrangement(r), "editor119x50* logs79x24 tests79x24")
}
