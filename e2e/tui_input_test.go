package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/outer"
	"github.com/mytty-go/mytty/e2e/internal/probe"
	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/vt"
)

func TestTypedInputFollowsTheProgramsModes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	o := outer.Attach(r)
	const kittyShiftEnter, xtermShiftEnter, paste = "\x1b[13;2u", "\x1b[27;2;13~", "\x1b[200~a\x02d\r\x1b[201~"
	for i, c := range []struct{ modes, typed, want string }{
		{"", kittyShiftEnter + xtermShiftEnter, "\r\r"},
		{"", "\x1b", "\x1b"},
		{"", "\x1b]", "\x1b]"},
		{"", "\x1b[27u\x1b[99;5u\x1b[27;5;99~\x1bx\x00\x08\x7f\n", "\x1b\x03\x03\x1bx\x00\x08\x7f\n"},
		{"", "\x1b[98;5u\x1b[98;69u", "\x02"},
		{"", "\x1b[A\x1bOA\x1bOq", "\x1b[A\x1b[A1"},
		{"", paste, "a\x02d\r"},
		{"\x1b[?2004h", paste, paste},
		{"\x1b[?1h\x1b=", "\x1b[A\x1bOq", "\x1bOA\x1bOq"},
		{"\x1b[>4;2m", kittyShiftEnter, xtermShiftEnter},
		{"\x1b[>1u", kittyShiftEnter + xtermShiftEnter + "\x03", kittyShiftEnter + kittyShiftEnter + "\x1b[99;5u"},
		{"\x1b[?1004h", "\x1b[O\x1b[I", "\x1b[O\x1b[I"},
		{"\x1b[?1000h", "\x1b[<0;4;3M\x1b[<32;5;3M\x1b[<0;5;3m", "\x1b[M #\"\x1b[M#$\""},
		{"\x1b[?1002h\x1b[?1006h", "\x1b[<0;4;3M\x1b[<32;80;24M\x1b[<0;80;24m", "\x1b[<0;3;2M\x1b[<32;78;21M\x1b[<0;78;21m"},
		{"\x1b[?1003h", "\x1b[<35;1;1M\x1b[<35;2;2M\x1b[<65;2;2M", "\x1b[<35;1;1M\x1b[<65;1;1M"},
	} {
		// The modes reach the TUI with the frame that shows this.
		p.Print(fmt.Sprintf("%s(%d)", c.modes, i))
		o.Expect(fmt.Sprintf(`\(%d\)`, i))
		o.Type(c.typed)
		p.Expect(c.want)
	}
	check.Eventually(t, func() error {
		return check.Same(o.State().Modes, vt.InputModes{
			AppKeypad: true, BracketedPaste: true, FocusEvents: true, Mouse: 1003, MouseFormat: 1006, Kitty: 5, ModifyOtherKeys: 2, AlternateScroll: true,
		})
	})
	// A click on another pane takes the focus, and the mouse goes back to what the TUI itself needs.
	probe.Open(r, "other", "split", p.ID, "right")
	o.Expect("other")
	o.Type("\x1b[<0;60;5M\x1b[<0;60;5m")
	p.Expect("\x1b[O")
	check.Eventually(t, func() error { return check.Same(o.State().Modes.Mouse, vt.MouseDrags) })
}

func TestLargeInputArrivesByteForByte(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "\x1b[?2004h", "new-tab")
	o := outer.Attach(r)
	paste := vt.PasteStart + strings.Repeat("line 漢字\t\x02\x1b[A\xff\r\n", 60_000) + vt.PasteEnd
	o.Type(paste)
	p.Expect(paste)

	typed := strings.Repeat("日本語の入力👍", 2300)
	for piece := range slices.Chunk([]byte(typed), 7) {
		o.Type(string(piece))
	}
	p.Expect(typed)
}

func TestLateSplitRepliesReachNoPane(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	o := outer.Attach(r)
	// The sleeps are the input here: a slow link, with gaps longer than any wait for Escape.
	time.Sleep(2 * time.Second)
	for _, piece := range []string{
		"\x1b]", "10;rgb:1111/22", "22/3333\x1b", "\\\x1b", "]11;rgb:ffff/fefe/eeee\a\x1b]4;1;rgb:aaaa/0000/0000\a\x1b[", "6;16;8t\x1b", "[?6", "2;22c",
	} {
		o.Type(piece)
		time.Sleep(150 * time.Millisecond)
	}
	o.Type("x")
	p.Expect("x")
	// The model passes on each reply before it takes the prefix.
	o.Type("\x02\x02")
	p.Expect("\x02")
	p.Print("\x1b]10;?\a\x1b]11;?\a\x1b]4;1;?\a\x1b[16t")
	p.Expect("\x1b]10;rgb:1111/2222/3333\a\x1b]11;rgb:ffff/fefe/eeee\a\x1b]4;1;rgb:aaaa/0000/0000\a\x1b[6;16;8t")
}

func TestReplyThatOutlastsItsEscapeIsNotTyped(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	p := probe.Open(r, "", "new-tab")
	o := outer.Attach(r)
	o.Type("\x1b")
	p.Expect("\x1b") // nothing tells it from the key
	o.Type("]10;rgb:1111/2222/3333\a]x")
	p.Expect("]x")
}
