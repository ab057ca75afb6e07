package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func configure(r *rig.Rig, text string) { r.Write(r.Home+"/.config/mytty/config.toml", text) }

const ownCommands = `
[[commands]]
key = "g"
title = "質問"
run = 'stty size; read -r answer; mytty-ctl send "$MYTTY_CALLER_ID" "$answer in ${PWD##*/}"'

[[commands]]
direct_key = "alt+s"
run = "echo in a split"
open = "split"

[[commands]]
key = "c"
run = "echo in a tab"
open = "tab"
title = "mine"

[[commands]]
key = "B"
run = 'mytty-ctl send "$MYTTY_SURFACE_ID" hidden; echo it broke >&2; exit 3'
open = "background"
title = "quiet"

[[commands]]
run = "no-such-program"
title = "keyless"
`

func TestKeysRunCommands(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	configure(r, ownCommands)
	p := probe.Open(r, "under", "new-tab", "--name", "a", "--cwd", repository(r, "shop", "main"))
	term := attachTUI(r, 100, 31)
	term.Type("\x02g")
	term.Expect(`^│under(.*\n)+│ +┏━ 質問 ━+┓ +│\n│ +┃22 78 +┃ +│`)
	r.KillServer()
	check.Eventually(t, func() error { return check.Same(r.Status().Clients, 1) })
	term.Type("はい\r")
	p.Expect("はい in shop")
	term.Expect(`^┃under(.*\n)+ 0:a +Ctrl`)

	term.Type("\x02B")
	p.Expect("hidden")
	term.Expect("quiet: exit status 3: it broke")
	term.Type("\x02:keyless\r")
	term.Expect(`keyless: .*127: .*no-such-program`)
	expectArrangement(r, "a98x28*")

	term.Press("alt+s")
	term.Expect(`│┃in a split`)
	term.Type("\x02c")
	term.Expect(`^┏━ mine .*\n┃in a tab`)
	term.Type("\x02?")
	term.Expect(`(?s)g +質問.*With no prefix.*Alt-s +echo in a split`)
	p.ExpectNothing()
}

func TestAPopupOutlivesThePaneUnderIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	configure(r, "[[commands]]\nkey = 'g'\nrun = 'cat'")
	r.Open("--name", "a", "--", "cat")
	term := attachTUI(r, 100, 31)
	term.Type("\x02gstill\r")
	term.Expect(`│ +┃still`)
	r.Ctl("close-pane", "a")
	term.Expect(`^┃still`)
	expectArrangement(r, "98x28*")
}

// documented returns the block of a page that holds some text.
func documented(t *testing.T, page, text string) string {
	all, err := os.ReadFile("../docs/" + page)
	rig.Must(t, err)
	for _, block := range regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(string(all), -1) {
		if strings.Contains(block[1], text) {
			return block[1]
		}
	}
	t.Fatalf("%s has no block with %q", page, text)
	return ""
}

func TestTheDocumentedDirectKeysMoveThroughVimAndOutOfIt(t *testing.T) {
	rig.Need(t, "vim")
	r, a, b, _ := threeProbes(t)
	configure(r, documented(t, "config.md", "[direct_keys]"))
	vimrc := r.Write("vimrc", "set nocompatible\n"+documented(t, "config.md", "--toward"))
	r.Ctl("split", "b", "right", "--name", "vim", "--command", "vim -n -u "+vimrc+" -O one two -c 'wincmd l'")
	term := attachTUI(r, 160, 24)
	term.Type("1\x0c2\x0c")
	a.Expect("1")
	b.Expect("2")
	term.Expect(`one.*two`)
	term.Type("\x08:call setline(1, 'in ' . @%)\r")
	term.Expect(`┃in one +[|│]`)
	term.Type("\x08")
	term.Expect(`┏━ b`)
	term.Type("\x083")
	a.Expect("3")
	b.ExpectNothing()
}

func TestTmuxHabitsArrangePanes(t *testing.T) {
	r, _, b, _ := threeProbes(t)
	splitPane(r, "b", "down", "--name", "d", "--", "cat")
	term := attachTUI(r, 92, 31)
	for _, step := range []struct{ keys, want string }{
		{"\x02\x0f", "b44x28 d44x13 a44x13*"},
		{"\x02\x1b1", "b29x28 d29x28 a28x28*"},
		{"\x02:next layout\r", "b90x8 d90x8 a90x8*"},
		{"\x02\x1b4", "b53x28 d35x13 a35x13*"},
		{"\x02q1", "b53x28 d35x13* a35x13"},
		{"\x02q9\x02q0", "b53x28* d35x13 a35x13"},
	} {
		term.Type(step.keys)
		expectArrangement(r, step.want+" | c200x50")
	}
	term.Type("\x02q")
	term.Expect(`(?s) 1 .* 0 .* 2 .*pane's number`)
	b.ExpectNothing()
}

func TestTypingGoesToEveryPaneOfASyncedTab(t *testing.T) {
	r, a, b, c := threeProbes(t)
	term := attachTUI(r, 80, 24)
	term.Type("\x02*all\x1b[200~貼\x1b[201~")
	term.Expect(`sync .*sync .*\n 0:a sync .*typing in all panes`)
	r.Ctl("send", "a", "!")
	term.Type("\x02nc\x02n\x02*one")
	term.ExpectGone("sync")
	c.Expect("c")
	b.Expect("all貼")
	a.Expect("all貼!one")
	b.ExpectNothing()
}

func TestAKeyAfterThePrefixIsFoundOnAnyLayoutOrReported(t *testing.T) {
	r, a, _, _ := threeProbes(t)
	term := attachTUI(r, 80, 24)
	term.Type("\x02g")
	term.Expect(`Ctrl-B g is not bound; Ctrl-B \? lists the keys`)
	for i, key := range []string{"\x1b[1089::99u", "с", "ｃ"} {
		term.Type("\x02" + key)
		expectArrangement(r, "a38x21 b38x21 | c200x50"+strings.Repeat(" | 78x21", i+1)+"*")
	}
	a.ExpectNothing()
}
