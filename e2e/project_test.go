package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// repository makes what passes for a checkout, and returns its path.
func repository(r *rig.Rig, name, branch string) string {
	r.Write(name+"/.git/HEAD", "ref: refs/heads/"+branch+"\n")
	return r.Dir + "/" + name
}

func openProject(r *rig.Rig, name string) ctl.OpenProject {
	return rig.Reply[ctl.OpenProject](r, "project", "open", name, "--cwd", repository(r, name, "main"))
}

// projects gives each one's name and number of panes, and how many wait if any do.
func projects(r *rig.Rig) string {
	var words []string
	for _, p := range rig.Reply[ctl.Projects](r, "project", "list").Projects {
		words = append(words, strings.TrimSuffix(fmt.Sprintf("%s/%d◆%d", p.Name, p.Panes, p.Waiting), "◆0"))
	}
	return strings.Join(words, " ")
}

// places gives each pane as project:tab:name.
func places(r *rig.Rig, flags ...string) string {
	var words []string
	for _, p := range rig.Reply[ctl.List](r, append([]string{"list"}, flags...)...).Panes {
		words = append(words, fmt.Sprintf("%s:%d:%s", p.Project, *p.TabNumber, p.Name))
	}
	return strings.Join(words, " ")
}

// asPane runs mytty-ctl as if in a pane.
func asPane(r *rig.Rig, pane string, args ...string) string {
	r.T.Helper()
	return r.From(pane).Ctl(args...)
}

func TestProjectsAreOpenedNamedAndClosed(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	shop := openProject(r, "基盤")
	check.Equal(t, shop.Started, 1)
	check.Equal(t, rig.Reply[ctl.OpenProject](r, "project", "open", "基盤"), ctl.OpenProject{Project: shop.Project, PaneID: shop.PaneID})
	shaped(t, strings.TrimSpace(r.Ctl("project", "list")), `{"type":"projects","projects":[`+
		`{"projectID":"UUID","name":"default","directory":"","panes":0,"waiting":0},`+
		`{"projectID":"`+r.Pane(shop.PaneID).WindowID+`","name":"基盤","directory":"`+r.Dir+`/基盤","panes":1,"waiting":0}]}`)
	r.Fails(ctl.NameTaken, "project", "open", "基盤", "--cwd", r.Home)
	r.Fails(ctl.InvalidCwd, "project", "open", "new", "--cwd", "missing")
	r.Fails(ctl.InvalidRequest, "project", "open", "two\nlines")
	r.Fails(ctl.NameTaken, "project", "rename", "基盤", "default")

	r.Ctl("project", "rename", shop.Project.ProjectID, "shop")
	r.Open("--name", "old", "--", "cat")
	check.Equal(t, projects(r), "default/1 shop/1")
	pid := r.Pane(shop.PaneID).PID
	r.Ctl("project", "close", "shop")
	check.Equal(t, check.Alive(pid), false)
	r.Ctl("project", "close", "default")
	check.Equal(t, projects(r), "default/0")
}

func TestAPaneOpensInItsCallersProjectOrTheNamedOne(t *testing.T) {
	r := puppetRig(t)
	shell := openProject(r, "shop").PaneID
	asPane(r, shell, "new-tab", "--name", "own", "--", "cat")
	r.Ctl("new-tab", "--project", "shop", "--name", "tab", "--", "cat")
	r.Ctl("session", "exec", "repl", "-c", "echo hi; cat", "-t", "hi", "--project", "shop")
	check.Equal(t, r.Ctl("run", "work", "--open", "--project", "shop", "--plain", "pwd"), r.Dir+"/shop\n")
	asPane(r, paneNamed(r, "lead"), "agent", "spawn", "--provider", "puppet", "--task", "x", "--label", "w", "--project", "shop")
	asPane(r, shell, "new-tab", "--project", "default", "--name", "away", "--", "cat")
	check.Equal(t, places(r, "--project", "shop"), "shop:0: shop:1:own shop:2:tab shop:3:repl shop:4:work shop:5:")
	check.Equal(t, places(r, "--project", "default"), "default:0:lead default:1:away")
	check.Equal(t, r.Pane(paneNamed(r, "tab")).WorkingDirectory, r.Dir+"/shop")

	jobsIn := func(project string) int {
		return len(rig.Reply[ctl.Jobs](r, "agent", "list", "--project", project).Jobs)
	}
	check.Equal(t, []int{jobsIn("default"), jobsIn("shop")}, []int{0, 1})
	r.Ctl("move", string(rig.Reply[ctl.AgentResult](r, "agent", "result", "w").Job.PaneID), "--to", "away")
	r.Ctl("agent", "close", "w")
	check.Equal(t, []int{jobsIn("default"), jobsIn("shop")}, []int{1, 0})

	before := places(r)
	for _, args := range [][]string{
		{"new-tab"}, {"list"}, {"agent", "list"}, {"run", "x", "--open", "true"}, {"run", "work", "--open", "true"},
		{"agent", "spawn", "--provider", "puppet", "--task", "x"},
	} {
		r.Fails(ctl.ProjectNotFound, append(args, "--project", "nope")...)
	}
	check.Match(t, r.Run("mytty-ctl", "session", "exec", "s", "-c", "cat", "--project", "nope").Stdout, "project-not-found")
	r.Fails(ctl.InvalidRequest, "run", "work", "--open", "--project", "default", "true")
	r.Fails(ctl.NameTaken, "new-tab", "--project", "shop", "--name", "lead")
	check.Equal(t, places(r), before)
}

func TestALabelMeansTheJobOfTheCallersProject(t *testing.T) {
	r := puppetRig(t)
	for _, name := range []string{"shop", "blog"} {
		shell := openProject(r, name).PaneID
		job := rig.Reply[ctl.SpawnReply](r, "agent", "spawn", "--provider", "puppet", "--task", "x", "--label", "review", "--project", name).Job
		check.Match(t, asPane(r, shell, "agent", "result", "review"), string(job.JobID))
	}
}

func TestListTellsTheRepositoryAndBranchAsTheyAreNow(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	repository(r, "shop", "main")
	pane := r.Open("--", "bash")
	checkout := func() string { return r.Pane(pane).Repository + "@" + r.Pane(pane).Branch }
	check.Equal(t, checkout(), "@")
	r.Ctl("run", pane, "mkdir shop/sub; cd shop/sub")
	check.Equal(t, checkout(), "shop@main")
	repository(r, "shop", "機能/x")
	check.Equal(t, checkout(), "shop@機能/x")
}

func TestProjectsAndNumbersOutlastTheServerAndAReboot(t *testing.T) {
	r := puppetRig(t)
	openProject(r, "shop")
	openProject(r, "基盤")
	for _, name := range []string{"gone", "b", "c"} {
		r.Open("--project", "shop", "--name", name)
	}
	r.Ctl("agent", "spawn", "--provider", "puppet", "--task", "x", "--project", "基盤")
	r.Ctl("close-pane", "gone")
	r.Ctl("focus", "c")
	r.Ctl("focus", "lead")
	r.Ctl("project", "rename", "default", "misc")
	before := r.Ctl("project", "list")
	for _, end := range []func(){r.KillServer, func() { r.EndServer(syscall.SIGTERM); runMytty(r, "server", "start") }} {
		end()
		check.Equal(t, r.Ctl("project", "list"), before)
		check.Equal(t, places(r), "misc:0:lead shop:0: shop:2:b shop:3:c 基盤:0: 基盤:1:")
		check.Equal(t, rig.Reply[ctl.OpenProject](r, "project", "open", "shop").PaneID, paneNamed(r, "c"))
		check.Equal(t, len(rig.Reply[ctl.Jobs](r, "agent", "list", "--project", "基盤").Jobs), 1)
	}
}

func TestOpenAttachesToADirectorysProject(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(repository(r, "a/api", "main")+"/sub/file", "")
	repository(r, "b/api", "main")
	rig.Must(t, os.Symlink("a/api", r.Dir+"/link"))
	check.Match(t, r.Run("mytty", "open").Stderr, "needs a terminal")

	first := startTUI(r, 80, 24, "open", "a/api/sub")
	first.Expect(`^ api │ 0:`)
	startTUI(r, 80, 24, "open", "b/api").Expect(`^ b/api │ 0:`)
	named := startTUI(r, 80, 24, "open", "link", "--name", "二つ目")
	named.Expect(`^ 二つ目 │ 0:`)
	check.Equal(t, projects(r), "default/0 api/1 b/api/1 二つ目/1")

	// It is not the client last used.
	r.Ctl("run", listPanes(r)[0].PaneID, "mytty open ../../b/api")
	first.Expect(`^ b/api │ 0:`)
	first.Type("mytty open ../../link\r")
	first.Expect(`^ api │ 0:`)
	named.Expect(`^ 二つ目 │ 0:`)
	check.Equal(t, projects(r), "default/0 api/1 b/api/1 二つ目/1")
}

func TestTabsKeepTheirNumbers(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, name := range []string{"a", "b", "infra", "d"} {
		r.Open("--name", name, "--", "cat")
	}
	r.Ctl("close-pane", "b")
	term := attachTUI(r, 80, 24)
	for _, step := range []struct{ keys, focus, bar string }{
		{"\x022", "infra", `0:a +2:infra +3:d`},
		{"\x021", "infra", `0:a +2:infra +3:d`},
		{"\x02<", "infra", `0:infra +2:a +3:d`},
		{"\x02>>", "infra", `0:a +2:d +3:infra`},
		{drag(2, 23, 13, 23), "a", `0:d +2:infra +3:a`},
		{"\x02c", "bash", `0:d +1:bash +2:infra +3:a`},
	} {
		term.Type(step.keys)
		term.Expect(`^┏━ ` + step.focus + `(.*\n)+ ` + step.bar)
	}
}

func TestWorkersThatOverflowShareTabsByLead(t *testing.T) {
	r := puppetRig(t)
	r.Ctl("tab", "rename", "lead", "a-name-of-my-own")
	r.Open("--name", "other")
	term := attachTUI(r, 120, 35)
	for i := range 12 {
		spawnPuppet(r, fmt.Sprint("w", i), paneNamed(r, "lead"))
	}
	for i := range 5 {
		spawnPuppet(r, fmt.Sprint("v", i), paneNamed(r, "other"))
	}
	check.Equal(t, tabBar(r), "0:a-name-of-my-own/4 1:other/4 2:↳lead/4 3:↳lead/4 4:w11/1 5:↳other/2")
	term.Expect(`^ 0:a-name-of-my-own ● +1:other ● +2:↳lead ●`)
	term.Press("ctrl+b", "2")
	pull(r, "w0", "A", ctl.WaitingApproval)
	term.Resize(64, 30)
	term.Expect(`^ 0:a-name-of-my-own ◆ +1 ● +2:↳lead ● +3 ●.* ◆ 1$`)
}

func TestFourTabsAndAWaitingAgentAtFiftyColumns(t *testing.T) {
	r := puppetRig(t)
	for _, name := range []string{"a", "b", "c"} {
		spawnPuppet(r, name, "")
	}
	pull(r, "c", "A", ctl.WaitingApproval)
	attachTUI(r, 50, 30).Expect(`3:c ◆ +◆ 1$`)
}

func TestParkedPanesKeepRoomToBeRead(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	home := r.Open("--", "cat")
	for i := range 20 {
		r.Ctl("park", splitPane(r, home, "right", "--name", fmt.Sprint("p", i), "--", "cat"))
	}
	attachTUI(r, 80, 24)
	r.Ctl("focus", "p0")
	for _, p := range listPanes(r) {
		if p.Cols < 40 || p.Rows < 10 {
			t.Errorf("%s has %dx%d", p.Name, p.Cols, p.Rows)
		}
	}
	check.Match(t, tabBar(r), `^0:cat/1 1:done_\S+/16 2:done_\S+/4$`)
}
