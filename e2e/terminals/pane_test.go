package terminals

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/vt"
)

func TestAPanesColoursShowInItAlone(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "\x1b[31mR", "new-tab")
	o := outer.Attach(r)
	expect := func(text, blank vt.Style, cursor *vt.Colors) {
		t.Helper()
		check.Eventually(t, func() error {
			state := o.State()
			cells := slices.Collect(state.Lines[1].Cells())
			return check.Same(fmt.Sprint(cells[1].Style, cells[20].Style, cells[0].Style.BG, state.Colors), fmt.Sprint(text, blank, 0, cursor))
		})
	}
	p.Print("\x1b]4;1;#010203\a\x1b]11;#040506\a\x1b]12;#070809\a")
	expect(vt.Style{FG: vt.RGB(1, 2, 3), BG: vt.RGB(4, 5, 6)}, vt.Style{BG: vt.RGB(4, 5, 6)}, &vt.Colors{Cursor: vt.RGB(7, 8, 9)})
	r.Ctl("screenshot", p.ID, "-o", "shot.svg")
	check.Match(t, r.Run("cat", "shot.svg").Stdout, `(?s)#040506.*#010203`)
	p.Print("\x1b]104\a\x1b]111\a\x1b]112\a")
	expect(vt.Style{FG: vt.Indexed(1)}, vt.Style{}, nil)
	p.Print("\x1b[H\x1b[mR\x1b[?5h")
	expect(vt.Style{Attrs: vt.Reverse}, vt.Style{Attrs: vt.Reverse}, nil)
}

func TestPastedLinesEndAsATerminalsDo(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	o := outer.Attach(r)
	const paste = "\x1b[200~one\ntwo\r\nthree\x1b[201~"
	o.Type(paste)
	p.Expect("one\rtwo\rthree")
	p.Print("\x1b[?2004h")
	o.Type(paste)
	p.Expect(paste)
}

func TestACopyHasTheTabsThatWerePrinted(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "a\t日本\t\tb  c", "new-tab")
	o := outer.Attach(r)
	o.Type("\x02[")
	o.Expect("copy mode")
	o.Type("Vy")
	check.Eventually(t, func() error {
		return check.Same(o.State().Events, []vt.Event{{Kind: vt.Clipboard, Text: "a\t日本\t\tb  c"}})
	})
	check.Match(t, r.Read(p.ID), `^a {7}日本 {12}b  c`)
}

func TestACopyGoesToTheDesktopIfTheTerminalTakesNone(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("bin/xclip", "#!/bin/sh\n{ echo \"$@\"; cat; } > part; mv part copied\n")
	p := probe.Open(r, "", "new-tab")
	outer.Attach(r, "TERM=rxvt", "DISPLAY=:none", "SSH_CONNECTION=x", "PATH="+r.Dir+"/bin:/usr/bin:/bin")
	p.Print("\x1b]52;c;aGk=\a")
	r.AwaitFile("copied")
	check.Equal(t, r.Run("cat", "copied").Stdout, "-selection clipboard\nhi")
}

func TestAnEndedProgramsLastScreenOutlastsASmallerTerminal(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--", "sh", "-c", `printf '\033[?1049h\033[999;999H\033[5Dcorner\033[H'`)
	r.Wait(pane, "--until", "exit")
	o := outer.Attach(r)
	o.Expect(`sized \d+x\d+`)
	check.Match(t, r.Read(pane), "corner")
	r.KillServer()
	r.Ctl("split", pane, "down")
	check.Match(t, r.Read(pane), "corner")
}
