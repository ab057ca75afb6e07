package e2e

import (
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

const morning = `name = "店"

[[tabs]]
name = "code"

[[tabs.panes]]
name = "editor"
command = "echo started $WHO in ${PWD##*/}; cat"
directory = "web"
env = { WHO = "me" }

[[tabs.panes]]
name = "helper"
agent = "puppet"
split = "right"
percent = 25

[[tabs.panes]]
of = "editor"
split = "down"

[[tabs]]
name = "jobs"
layout = "even-vertical"
panes = [{ name = "review", agent = "puppet", task = "look" }, {}]
`

const morningPlaces = "店:0:editor 店:0: 店:0:helper 店:1:review 店:1:"

func morningRig(t *testing.T, file string) *rig.Rig {
	r := puppetRig(t)
	r.Write("web/index.html", "")
	r.Write(".mytty.toml", file)
	return r
}

func TestUpBuildsAProjectAndThenOnlyWhatIsMissing(t *testing.T) {
	r := morningRig(t, morning)
	r.Ctl("project", "open", "unasked")
	check.Equal(t, projects(r), "default/1 unasked/1")
	r.Ctl("project", "close", "unasked")

	check.Equal(t, r.Run("mytty", "up"), rig.Result{Stdout: "店: 5 started, 5 open\n"})
	check.Equal(t, arrangement(r), "lead200x50* | editor150x24 150x24 helper48x50 | review200x24 200x24")
	check.Equal(t, tabBar(r), "0:lead/1 0:code/3 1:jobs/2")
	r.Wait("editor", "--text", "started me in web")
	r.Wait("helper", "--text", "up")
	r.Ctl("agent", "wait", "review", "--until", "running")

	r.KillServer()
	r.Ctl("project", "rename", "店", "shop")
	r.Ctl("rename", "editor", "mine")
	check.Equal(t, r.Run("mytty", "up").Stdout, "shop: 0 started, 5 open\n")
	r.Ctl("close-pane", "helper")
	r.Ctl("tab", "close", "review")
	term := startTUI(r, 120, 30, "up", r.Dir+"/.mytty.toml")
	term.Expect(`^ shop │ 0:code.* 1:jobs`)
	check.Equal(t, places(r, "--project", "shop"), "shop:0:mine shop:0:helper shop:0: shop:1:review shop:1:")
}

func TestUpAfterARebootStartsCommandsInShellsThatAreUntouched(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(".mytty.toml", `tabs = [{ panes = [{ command = "echo secret-a >>log; echo ran; cat" }, { name = "b", command = "echo b >>log; echo ran; cat" }] }]`)
	r.Run("mytty", "up")
	first := listPanes(r)[0].PaneID
	r.Wait(first, "--text", "ran")
	r.Wait("b", "--text", "ran")
	r.EndServer(syscall.SIGTERM)
	check.Equal(t, strings.Contains(r.AwaitSaved(first), "secret"), false)
	runMytty(r, "server", "start")
	r.Ctl("run", "b", "true")
	check.Equal(t, r.Run("mytty", "up").Stdout, "work: 1 started, 2 open\n")
	r.Wait(first, "--text", "ran")
	check.Equal(t, r.Run("mytty", "up").Stdout, "work: 0 started, 2 open\n")
	check.Equal(t, r.Ctl("run", "b", "--plain", "sort log"), "b\nsecret-a\nsecret-a\n")
}

func TestUpTakesAFileHoweverItWasSaved(t *testing.T) {
	respelt := strings.NewReplacer("\n", "\r\n\r\n", `"right"`, `"Right"`, "even-vertical", "EVEN-VERTICAL", "percent", "Percent", `agent = "puppet"`, `agent = "Puppet"`)
	r := morningRig(t, "\ufeff"+respelt.Replace(morning))
	check.Equal(t, r.Run("mytty", "up").Stderr, "")
	check.Equal(t, places(r, "--project", "店"), morningPlaces)
}

func TestABadProjectFileNamesItsLineAndOpensNothing(t *testing.T) {
	r := morningRig(t, "")
	r.Write(r.Home+"/.config/mytty/agents/absent.toml", `program = "no-such-program"`)
	for _, c := range []struct{ old, new, want string }{
		{`percent = 25`, `percent = 0`, `line 16: a share is 1 to 99`},
		{`percent = 25`, `percent = "25"`, `line 16: this value is of the wrong kind`},
		{`percent = 25`, `percent = 1`, `line 15: there is no room`},
		{`percent = 25`, `precent = 25`, `line 16: unknown key .*precent`},
		{`"right"`, `"sideways"`, `line 15: unknown direction "sideways"`},
		{`"right"`, `"right`, `line 15: `},
		{`of = "editor"`, `of = "review"`, `line 19: no earlier pane`},
		{`"web"`, `"missing"`, `invalid-cwd: .mytty.toml line 9: `},
		{`directory = "web"`, `split = "left"`, `line 9: a tab's first pane`},
		{`directory = "web"`, `task = "x"`, `line 9: a task needs an agent`},
		{`"helper"`, `"editor"`, `line 13: the name "editor" is used twice`},
		{`"review"`, `"lead"`, `name-taken: .mytty.toml line 25: `},
		{`"even-vertical"`, `"round"`, `line 24: unknown layout`},
		{`"puppet", task`, `"nobody", task`, `line 25: .*nobody`},
		{`"puppet", task`, `"absent", task`, `line 25: .*no-such-program`},
		{`task = "look"`, `task = "look", worktree = "fix"`, `not-a-git-repository: .mytty.toml line 25: `},
		{morning, ``, `has no \[\[tabs\]\]`},
	} {
		r.Write(".mytty.toml", strings.Replace(strings.Replace(morning, c.old, c.new, 1), "echo started", "touch ../ran; echo", 1))
		result := r.Run("mytty", "up")
		check.Match(t, result.Stderr, c.want)
		check.Equal(t, result.Code, 1)
		check.Equal(t, projects(r), "default/1")
	}
	check.Equal(t, r.Ctl("run", "lead", "--plain", "echo *"), "puppet web\n")
	check.Equal(t, len(rig.Reply[ctl.Jobs](r, "agent", "list").Jobs), 0)
	check.Match(t, r.Run("mytty", "up", "other.toml").Stderr, `there is no file .*/other.toml`)
}

func TestTheDocumentedProjectFileBuildsItsLayout(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, program := range []string{"vim", "claude", "npm"} {
		r.Write("bin/"+program, "#!/bin/sh\necho stand-in $PORT; exec cat")
	}
	r.Env = append(r.Env, "PATH="+r.Dir+"/bin:/usr/bin:/bin")
	r.Write(".mytty.toml", documented(t, "projects.md", "[[tabs]]"))
	check.Equal(t, r.Run("mytty", "up").Stdout, "shop: 5 started, 5 open\n")
	check.Equal(t, arrangement(r), "editor119x37* 119x11 79x50 | 99x50 99x50")
	r.Wait(listPanes(r)[2].PaneID, "--text", "stand-in")
	r.Wait(listPanes(r)[3].PaneID, "--text", "stand-in 3000")
}
