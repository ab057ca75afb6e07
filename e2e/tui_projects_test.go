package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// threeProjects has lead in the default one, api and web in shop, and 移行 in 基盤, whose repository is cloud.
func threeProjects(t *testing.T) *rig.Rig {
	r := puppetRig(t)
	shop := openProject(r, "shop").PaneID
	spawnPuppetIn(r, "api", "shop")
	spawnPuppetIn(r, "web", "shop")
	r.Ctl("rename", shop, "shell")
	r.Ctl("project", "open", "基盤", "--cwd", repository(r, "cloud", "tokyo"))
	spawnPuppetIn(r, "移行", "基盤")
	r.Ctl("tab", "rename", "移行", "infra")
	return r
}

func spawnPuppetIn(r *rig.Rig, label, project string) {
	job := rig.Reply[ctl.SpawnReply](r, "agent", "spawn", "--provider", "puppet", "--task", "work", "--label", label, "--project", project).Job
	r.Ctl("rename", string(job.PaneID), label)
	r.Wait(label, "--text", "up")
}

func TestProjectsAreSwitchedWithoutDetaching(t *testing.T) {
	r := threeProjects(t)
	term := startTUI(r, 120, 35)
	term.Expect(`^ default │ 0:lead +Ctrl`)
	for _, step := range []struct{ keys, want string }{
		{"\x02)\x022", `━ web (.*\n)+ shop │ 0:shell +1:api ● +2:web ●`},
		{"\x02n", `━ shell (.*\n)+ shop │`},
		{"\x02l\x02(\x02(", `^ 基盤 │`},
		{"\x02sshop\r", `━ web (.*\n)+ shop │`},
		{"\x02c", `^ shop │.* 3:bash`},
		{"\x02$\x15店\r", `^ 店 │`},
		{"\x02:infra\r", `━ 移行 (.*\n)+ 基盤 │`},
		{"\x02:店\r", `━ bash (.*\n)+ 店 │`},
		{"\x02,試作\r\x020\x02:試作\r", `━ bash (.*\n)+ 店 │.* 3:試作`},
		{"\x02:tokyo\r", `^ 基盤 │`},
		{"\x02:work/shop api\r", `━ api (.*\n)+ 店 │`},
	} {
		term.Type(step.keys)
		term.Expect(step.want)
	}
	term.Click("基盤 ")
	term.Expect(`^ 基盤 │`)
	r.Ctl("project", "close", "基盤")
	term.Expect(`━ api (.*\n)+ 店 │`)
}

func TestTheSidebarGroupsRollsUpAndFolds(t *testing.T) {
	r := threeProjects(t)
	pull(r, "api", "A", ctl.WaitingApproval)
	check.Equal(t, projects(r), "default/1 shop/3◆1 基盤/2")
	term := startTUI(r, 120, 35)
	term.Expect(`(?s)▾ shop +◆1 ●1 │.*shop@main.*◆ api +tab 1.*● web.*▾ 基盤 +●1 │.*cloud@tokyo.*● 移行`)
	term.Type(click(92, 1))
	term.Expect("▸ default")
	term.Type("\x02)\x02B")
	term.Expect(`▸ shop +◆1 ●1 │\n.*\n.*▾ 基盤`)
	term.Type("\x02B")
	term.Resize(120, 7)
	term.Expect(`▾ shop.*\n.*◆ api.*\n.*▾ 基盤.*\n.*2 more`)
}

func TestTheInboxAndNotificationsSayWhoseItIs(t *testing.T) {
	r := threeProjects(t)
	r.Ctl("project", "rename", "default", "0")
	o := outer.Attach(r)
	pull(r, "移行", "A", ctl.WaitingApproval)
	pull(r, "api", "B", ctl.WaitingApproval)
	check.Eventually(t, func() error {
		return check.Matches(fmt.Sprint(o.State().Events), `移行 needs approval \(基盤 · cloud@tokyo · tab 1:infra\): rm -rf build`)
	})
	o.Type("\x02i")
	o.Expect(`❯ 移行 .*\n.*基盤 · cloud@tokyo · tab 1:infra .*\n.*rm -rf build.*\n.*api .*\n.* shop@main · tab 1 `)
	o.Type("p")
	o.Expect(`rm -rf build.*\n.*    │ up `)
	o.Type("y")
	r.Wait("移行", "--text", "answered y")
	o.Expect(`◆ 1 waiting`)
	o.Type("q\x02a")
	o.Expect(`━ api (.*\n)+ shop │`)
}

func TestSearchFindsALineInAnyPaneAndGoesThere(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	probe.Open(r, "", "new-tab")
	openProject(r, "shop")
	far := probe.Open(r, "", "new-tab", "--project", "shop", "--name", "far")
	// It is wrapped anew when its tab is shown, and a full-screen program hides it.
	far.Write(strings.Repeat("x", 100) + " 注文 error 41\r\nnext\r\n注文 ERROR 42\r\n" + numberedLines(300) + "\x1b[?1049hcovered")
	r.Wait("far", "--text", "covered")
	term := startTUI(r, 80, 24)
	term.Expect(`^ default │`)
	term.Type("\x02fnowhere\r")
	term.Expect("not found in any pane: nowhere")
	term.Type("\x02:search all\r注文 e.* 4\\d$\r")
	term.Expect(`❯ 注文 ERROR 42 +far ║.*\n.*…x+ 注文 error 41 +far`)
	term.Type("41\r")
	term.Expect(`^┃x+┃\n┃x+ 注文 error 41 +┃\n┃next(.*\n)+.*copy mode`)
	expectCursor(t, term, 24, 2)
	far.ExpectNothing()
}
