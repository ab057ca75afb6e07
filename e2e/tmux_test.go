package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mytty-go/mytty/e2e/internal/check"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// A tmuxStep types keys, and then waits for a pattern.
type tmuxStep struct{ keys, until string }

// sameAsTmux runs a program in tmux and in a pane of an attached TUI. After
// each step tmux, read and the inside of the TUI's border must all agree.
func sameAsTmux(r *rig.Rig, cols, rows int, argv []string, steps ...tmuxStep) {
	t := r.T
	t.Helper()
	rig.Need(t, "tmux")
	r.Env = append(r.Env, "LANG=C.UTF-8")
	config := r.Write("tmux.conf", "set -g status off\nset -g prefix None\nset -g default-terminal xterm-256color\n")
	tmux := func(args ...string) string {
		return r.Run("tmux", append([]string{"-u", "-S", "tmux.sock", "-f", config}, args...)...).Stdout
	}
	t.Cleanup(func() { tmux("kill-server") })
	tmux(append([]string{"new-session", "-d", "-x", fmt.Sprint(cols), "-y", fmt.Sprint(rows), "env", "TMUX=", "SIDE=a"}, argv...)...)
	pane := r.Open(append([]string{"--size", fmt.Sprintf("%dx%d", cols, rows), "--env", "SIDE=b", "--"}, argv...)...)
	term := attachTUI(r, cols+2, rows+3)
	for _, step := range steps {
		if step.keys != "" {
			tmux("send-keys", "-l", "--", step.keys)
			term.Type(step.keys)
		}
		check.Eventually(t, func() error {
			want, read := trimRows(strings.Split(tmux("capture-pane", "-p"), "\n")), r.Read(pane)
			inside := strings.Split(term.Screen().Text+strings.Repeat("\n", rows), "\n")[1 : rows+1]
			for y, row := range inside {
				inside[y] = strings.TrimSuffix(strings.TrimPrefix(row, "┃"), "┃")
			}
			return cmp.Or(check.Matches(want, step.until), sameRows("read", read, want), sameRows("the TUI", trimRows(inside), want))
		})
	}
}

// lineDrawing turns what capture-pane gives for the DEC line drawing set, and what it means, into the same thing.
var lineDrawing = strings.NewReplacer("─", "q", "│", "x", "┌", "l", "┐", "k", "└", "m", "┘", "j")

func trimRows(rows []string) string {
	for y, row := range rows {
		rows[y] = strings.TrimRight(row, " ")
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

func sameRows(what, got, want string) error {
	if lineDrawing.Replace(got) == lineDrawing.Replace(want) {
		return nil
	}
	return fmt.Errorf("%s shows:\n%s\ntmux shows:\n%s", what, got, want)
}

func TestProgramsLookAsInTmux(t *testing.T) {
	t.Parallel()
	shell := []tmuxStep{{"", `^\$$`}, {"echo " + strings.Repeat("漢字 ", 20) + "end", "end$"}, {"\x01\x06\x06\x06\x06 x\r", `^x 漢(?s:.*)^\$$`}, {"seq 40\r", `^40\n\$$`}}
	for name, c := range map[string]struct {
		args  string
		steps []tmuxStep
	}{
		"vim": {"-u NONE -i NONE -n -N text", []tmuxStep{
			{"", "^1 "}, {":set number\r\x06", "^ 30 30 "}, {":vsplit\r50Gdd", `text \[\+\]`}, {"Oこんにちは", "こんにちは"},
		}},
		"less": {"text", []tmuxStep{{"", "^1 "}, {" ", "^20 "}, {"/^77\r", `\A77 `}, {"kkk", `^76 `}, {"G", "END"}}},
		"nano": {"-I text", []tmuxStep{{"", "Read 100 lines"}, {"\x16\x16", "^40 "}, {"こんにちは\r", "こんにちは"}}},
		"zsh":  {"-d", shell},
		"fish": {"--private", shell},
		// With no process and no meter, no figure changes.
		"htop": {"--pid=4194303", []tmuxStep{{"", "F1Help"}, {"h", "Released under"}}},
		"vttest": {"", []tmuxStep{
			{"", "Enter choice"}, {"8\r", "accordion.*RETURN"}, {"\r", "Top line.*(?s:.*)RETURN"},
			{"\r", "Insert Mode.*RETURN"}, {"\r", "Delete Character.*RETURN"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			quietShells(r)
			r.Write(r.Home+"/.config/htop/htoprc", "left_meters=Blank\nleft_meter_modes=2\nright_meters=Blank\nright_meter_modes=2\n")
			var text strings.Builder
			for i := range 100 {
				fmt.Fprintf(&text, "%d %s\tcafe\u0301\n", i+1, strings.Repeat("漢字a", i%20))
			}
			r.Write("text", text.String())
			sameAsTmux(r, 80, 24, append([]string{rig.Need(t, name)}, strings.Fields(c.args)...), c.steps...)
		})
	}
}

func TestNestedTmuxLooksAsInTmux(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("inner.conf", "set -g prefix C-a\nset -g status-right ''\nset -g automatic-rename off\nset -g default-command bash\n")
	for _, side := range []string{"a", "b"} {
		t.Cleanup(func() { r.Run("tmux", "-S", side+".sock", "kill-server") })
	}
	sameAsTmux(r, 80, 24, []string{"sh", "-c", `exec tmux -u -S $SIDE.sock -f inner.conf new-session -n inner`},
		tmuxStep{"", `^\$$`}, tmuxStep{"\x01%", `│\$$`}, tmuxStep{"seq -f '%g 漢字' 50\r", `50 漢字\n.*\$$`})
}

func TestAgentRecordingsLookAsInTmux(t *testing.T) {
	t.Parallel()
	data := os.Getenv("MYTTY_TEST_DATA")
	if data == "" {
		t.Skip("MYTTY_TEST_DATA is not set")
	}
	for _, name := range []string{"claude", "codex"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			raw, err := os.ReadFile(filepath.Join(data, "recordings", name+".raw"))
			rig.Must(t, err)
			// Each part ends with a frame, and then marks the top row without moving the cursor.
			frames := strings.SplitAfter(string(raw), "\x1b[?2026l")
			var steps []tmuxStep
			for part := range slices.Chunk(frames, len(frames)/10+1) {
				mark := fmt.Sprint("part", len(steps))
				r.Write(mark, strings.Join(part, "")+"\x1b7\x1b[H"+mark+"\x1b8")
				steps = append(steps, tmuxStep{"\r", `\A` + mark})
			}
			steps = slices.Insert(steps, 0, tmuxStep{"", "ready"})
			sameAsTmux(r, 100, 30, []string{"sh", "-c", `stty -echo -opost; printf 'ready\r'; i=0; while read -r a; do cat part$i; i=$((i+1)); done`}, steps...)
		})
	}
}
