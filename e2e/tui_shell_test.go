package e2e

import (
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

func TestCopyModeKnowsCommands(t *testing.T) {
	t.Parallel()
	for name, rc := range map[string][2]string{
		"bash": {".bashrc", `PS1='top\n$ '`},
		"zsh":  {".zshrc", `PROMPT=$'top\n$ '; RPROMPT=right; PROMPT_EOL_MARK=`},
		"fish": {".config/fish/config.fish", `function fish_prompt; echo top; echo '$ '; end`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			r.Write(r.Home+"/"+rc[0], rc[1]+"\n")
			s := openShell(r, name)
			s.gives("最初\n\n$ like a prompt", 0, `printf '最初\n\n$ like a prompt\n'`)
			s.run("seq 100")
			s.gives("last", 0, "echo last")
			r.Ctl("resize", "sh", "auto") // the marks must outlast the rewrapping
			o := outer.Attach(r)
			o.Expect("last")
			r.Wait("sh", "--text", `last\ntop\n\$`)
			o.Type("\x02[Y")
			expectCopied(t, o, "last")
			o.Type("\x02[G3[")
			o.Expect(`top.*\n.*seq 100(?s).*┃1 `)
			o.Type("[Y")
			expectCopied(t, o, "最初\n\n$ like a prompt")
		})
	}
}

func TestALongCommandMarksAnUnwatchedTab(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Open("--name", "here")
	term := attachTUI(r, 100, 20)
	var waits []func() rig.Result
	for _, c := range [][2]string{{"here", "sleep 5; false"}, {"bad", "sleep 5; (exit 3)"}, {"good", "sleep 5"}, {"short", "false"}} {
		r.Ctl("run", c[0], "--open", "true")
		waits = append(waits, r.Background("mytty-ctl", "run", c[0], c[1]))
	}
	for _, wait := range waits {
		wait()
	}
	term.Expect(`^ 0:here  1:bad ✗ 3  2:good ✓  3:short  `)
	term.Type("\x021")
	term.Expect(`^ 0:here  1:bad  2:good ✓`)
}
