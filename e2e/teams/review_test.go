package teams

import (
	"strings"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A person is at the TUI.
type person struct {
	*rig.Rig
	pane string
}

func (l Lead) seat() person {
	terminal, pane := l.Attach()
	return person{terminal, pane}
}

func (p person) sees(patterns ...string) {
	p.T.Helper()
	for _, pattern := range patterns {
		p.Wait(p.pane, "--text", pattern)
	}
}

// press takes keys with spaces between them, and what must then show.
func (p person) press(keys string, patterns ...string) {
	p.T.Helper()
	p.Ctl(append([]string{"send-key", p.pane}, strings.Fields(keys)...)...)
	p.sees(patterns...)
}

func (p person) enter(text string, patterns ...string) {
	p.T.Helper()
	p.Ctl("send", p.pane, text+"\r")
	p.sees(patterns...)
}

func (p person) review(label string) {
	p.T.Helper()
	p.press("ctrl+b v", "Review")
	p.enter(label, "Review: "+label, "→ main")
}

func TestReviewLandsWorkers(t *testing.T) {
	l := newRepo(t)
	p := l.seat()
	l.worked("第一", `echo 一 >README; printf 'a\033]0;x\007b\n' >'新しい file'; seq 100 >zz; echo my answer`)
	l.worked("second", "echo 二 >README")
	l.worked("third", "echo x >x")
	l.worked("fourth", "echo y >y")
	p.sees(`\+102 −1 !`, `\+1 −0`)

	p.review("第一")
	p.sees("output: my answer", "! overlaps second in README", `新しい file +\+1 −0`, "-hello", `\+一`)
	p.press("G", `\+100 `, `\+a.*\]0;x.*b`)
	p.press("m", "Merge this into main")
	p.press("n", "Review: 第一")
	equal(t, "after a no", l.file(l.Dir+"/README"), "hello\n")
	p.press("m y", "landed on main")

	p.review("second")
	p.sees("! conflicts with main in README")
	p.press("m y", "nothing was changed", "have it resolve")
	p.Wait(p.pane, "--gone", "Reading")
	p.press("u y", "sent to second")
	contains(t, l.Answer("second"), "with conflicts in: README")
	p.review("second")
	p.press("f", "Follow up")
	p.enter("run echo 両方 >README", "sent to second")
	l.Answers("second", "output: ")
	p.review("second")
	p.press("s y", "landed on main")

	p.review("third")
	l.Send("third", "run echo unseen >z")
	l.Answer("third")
	p.sees(`\+2 −0`)
	p.press("m y", "It has worked since", `\+unseen`)
	p.press("d y", "discarded, and kept as refs/mytty/discarded/third")
	p.press("ctrl+b v", "Review: fourth", `\+y`)
	l.Write("y", "mine")
	p.press("m y", "cannot take the merge")
	equal(t, "main", l.sh(`cat README y; echo; ls | LC_ALL=C sort | xargs`), "両方\nmine\nREADME y zz 新しい file")
}

func TestThePaletteStartsAndClosesWorkers(t *testing.T) {
	l := newRepo(t)
	p := l.seat()
	choose := func(command string, patterns ...string) {
		t.Helper()
		p.press("ctrl+b :")
		p.enter(command, patterns...)
	}
	choose("close finished", "no worker here has finished")
	choose("new worker", "New worker")
	p.enter("hooks-only", "Its task")
	p.enter("run echo '$(x) 日本語' >made", "Its branch, from .*main")
	p.enter("bad name", "not a valid branch name", "日本語' >made")
	p.press("enter", "Its branch")
	p.press("ctrl+u")
	p.enter("fix", "started fix")
	dir := l.Await("fix", "completed", ctl.Succeeded).Worktree
	equal(t, "its work", l.file(dir+"/made"), "$(x) 日本語\n")

	busy := l.Await(l.Spawn("full", "hold"), "running", ctl.Running)
	p.sees(`\+1 −0`)
	choose("close finished", `Finished:.*\n.*║ +fix`)
	p.press("y", "closed 1 of 1")
	check.Equal(t, []any{len(rig.Reply[ctl.List](l.Rig, "list").Panes), l.Pane(string(busy.PaneID)).AgentState, rig.Exists(dir)}, []any{2, ctl.Running, true})
}

func TestAWatcherReviewsAndCannotLand(t *testing.T) {
	l := newRepo(t)
	p := l.seat()
	l.worked("fix", "echo fixed >README")
	p.pane = l.openTUI(p.Rig, "60x16", "--read-only")
	p.sees("fix")
	p.press("ctrl+b v", `\+fixed`)
	p.press("m", "watch")
	equal(t, "main", l.file(l.Dir+"/README"), "hello\n")
}

func TestTeamsStartsALeadWhoseTmuxIsOurs(t *testing.T) {
	l := newLead(t)
	for range 2 { // the second finds its project open
		pane := strings.TrimSpace(l.Run("mytty", "teams", "--", "--model=x y").Stdout)
		l.Wait(pane, "--text", "standin is up")
		started := Decode[launch](l, l.file(l.Home+"/launches/"+pane))
		check.Match(t, strings.Join(started.Args, "|"), `--teammate-mode\|tmux\|.*--model=x y`)
		check.Match(t, strings.Join(started.Env, "\n"), `^CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1$`)
		equal(t, "folder", started.Dir, l.Dir)

		l.Ctl("send", pane, "run tmux split-window -d -P -F '#{pane_index}' full", "--enter")
		l.Wait(pane, "--text", "output: 1")
		check.Soon(t, "a teammate under its lead", func() bool {
			panes := rig.Reply[ctl.List](l.Rig, "list").Panes
			return panes[len(panes)-1].LeadPaneID == pane
		})
	}
}
