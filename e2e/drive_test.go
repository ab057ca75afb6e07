package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mytty-go/mytty/ctl"
	"github.com/mytty-go/mytty/e2e/internal/rig"
)

// driven opens a 40x8 pane on a script, and waits for it to print "ready".
func driven(r *rig.Rig, script string) string {
	r.T.Helper()
	pane := r.Open("--size", "40x8", "--", "bash", "-c", script)
	r.Wait(pane, "--text", "ready")
	return pane
}

func fileIn(r *rig.Rig, name string) []byte {
	r.T.Helper()
	data, err := os.ReadFile(filepath.Join(r.Dir, name))
	rig.Must(r.T, err)
	return data
}

func TestDriveExpect(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := driven(r, `echo ready; read -s x; printf '\033[H\033[J日本語\n  two\n'; cat`)
	for want, args := range map[string][]string{"nothing matches `two`": {"--text", "two"}, "`ready` still matches": {"--gone", "ready"}} {
		if message := r.Fails(ctl.ExpectationFailed, append([]string{"expect", pane, "--timeout-seconds", "0.1"}, args...)...); !strings.Contains(message, want) || !strings.Contains(message, "0|ready") {
			t.Errorf("%q failed with %q", args, message)
		}
	}
	r.Ctl("send-key", pane, "enter")
	if result := rig.Reply[ctl.WaitResult](r, "expect", pane, "--text", "^  two$", "--timeout-seconds", "30"); result.TimedOut || result.Content.Text != "日本語\n  two" {
		t.Fatalf("result %+v", result)
	}
	r.Ctl("expect", pane, "--gone", "ready")

	r.Fails(ctl.InvalidRequest, "expect", pane, "--snapshot", "golden/screen.txt")
	r.Ctl("expect", pane, "--snapshot", "golden/screen.txt", "--update")
	if got := string(fileIn(r, "golden/screen.txt")); got != "日本語\n  two\n" {
		t.Fatalf("the snapshot holds %q", got)
	}
	r.Ctl("expect", pane, "--snapshot", r.Write("saved-on-windows", "\ufeff日本語  \r\n  two\r\n\r\n"))
	message := r.Fails(ctl.ExpectationFailed, "expect", pane, "--snapshot", r.Write("other", "日本語\n two\nthree"), "--timeout-seconds", "0")
	if !strings.HasSuffix(message, "-  1| two\n+  1|  two\n-  2|three\n+  2|") {
		t.Fatalf("the diff is %q", message)
	}
	r.Fails(ctl.InvalidRequest, "expect", pane)
	r.Fails(ctl.InvalidRequest, "expect", pane, "--text", "a", "--snapshot", "other")
}

func TestDriveMouse(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, c := range []struct {
		modes string
		args  []string
		want  string
	}{
		{"1000;1006", []string{"click", "4,2"}, "\x1b[<0;5;3M\x1b[<0;5;3m"},
		{"1000;1006", []string{"click", "--text", "OK!"}, "\x1b[<0;8;1M\x1b[<0;8;1m"},
		{"1000;1006", []string{"scroll-down", "0,0"}, "\x1b[<65;1;1M"},
		{"1000", []string{"scroll-up", "1,1"}, "\x1b[M`\"\""},
		{"1002;1006", []string{"drag", "0,0", "2,1"}, "\x1b[<0;1;1M\x1b[<32;2;1M\x1b[<32;3;2M\x1b[<0;3;2m"},
		{"1000;1006", []string{"drag", "0,0", "2,1"}, "\x1b[<0;1;1M\x1b[<0;3;2m"},
	} {
		pane := driven(r, fmt.Sprintf(`stty raw -echo; printf '\033[?%sh日本語OK! ready'; head -c %d > got`, c.modes, len(c.want)+1))
		r.Ctl(append([]string{"mouse", pane}, c.args...)...)
		r.Ctl("send", pane, ".")
		r.Wait(pane, "--until", "exit")
		if got := string(fileIn(r, "got")); got != c.want+"." {
			t.Errorf("%q in modes %s sent %q, want %q", c.args, c.modes, got, c.want)
		}
	}
	deaf := driven(r, "echo ready; cat")
	r.Fails(ctl.InputNotDelivered, "mouse", deaf, "click", "0,0")
	r.Fails(ctl.ExpectationFailed, "mouse", deaf, "click", "--text", "absent")
	for _, args := range [][]string{{"click", "40,0"}, {"click", "x"}, {"click"}, {"hover", "0,0"}, {"drag", "0,0"}, {"click", "0,0", "1,1"}} {
		r.Fails(ctl.InvalidRequest, append([]string{"mouse", deaf}, args...)...)
	}
	if screen := r.Read(deaf); screen != "ready" {
		t.Fatalf("a refused click reached the program: %q", screen)
	}
}

func TestDriveCellsTellASuggestionFromTyping(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := driven(r, `printf '\033[1;91;48;5;200m語\033[m  \033[4:3;38;2;1;2;255mready\033[m\n> \033[2mtry this\033[m\033[3G'; cat`)
	content := rig.Reply[ctl.ReadReply](r, "read", pane, "--format", "cells").Content
	want := []ctl.Span{
		{Width: 2, Text: "語", Style: ctl.Style{Bold: true, FG: "bright-red", BG: "200"}},
		{Col: 4, Width: 5, Text: "ready", Style: ctl.Style{Underline: "curly", FG: "#0102ff"}},
		{Row: 1, Width: 2, Text: "> "},
		{Row: 1, Col: 2, Width: 8, Text: "try this", Style: ctl.Style{Dim: true}},
	}
	if !slices.Equal(content.Spans, want) || content.CursorRow != 1 || content.CursorColumn != 2 {
		t.Fatalf("content %+v", content)
	}
}

func TestDriveStream(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--command", `printf 'a\033[1m\377'; read -s x; printf b`)
	stream := r.Command("mytty-ctl", "stream", pane)
	stdout, err := stream.StdoutPipe()
	rig.Must(t, err)
	rig.Must(t, stream.Start())
	reader := bufio.NewReader(stdout)
	before, err := reader.ReadString(0xff)
	rig.Must(t, err)
	r.Ctl("send-key", pane, "enter")
	after, _ := io.ReadAll(reader)
	rig.Must(t, stream.Wait())
	// It ends with the command, though a shell has taken over the pane.
	if !strings.HasSuffix(before, "a\x1b[1m\xff") || string(after) != "b" {
		t.Fatalf("streamed %q and then %q", before, after)
	}
	if got := r.Ctl("stream", pane, "--offset", fmt.Sprint(len(before)-1)); got != "\xffb" {
		t.Fatalf("from an offset: %q", got)
	}
	r.Fails(ctl.InvalidRequest, "stream", pane, "--offset", "99999999")
}

// castEvent is one line of an asciicast.
type castEvent struct {
	at         float64
	kind, data string
}

func (e *castEvent) UnmarshalJSON(line []byte) error {
	return json.Unmarshal(line, &[3]any{&e.at, &e.kind, &e.data})
}

func TestDriveRecord(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"exit", "interrupt"} {
		r := rig.New(t)
		pane := driven(r, `echo ready; read -s x; printf '\346\227'; sleep 0.1; printf '\245'; read -s x`)
		// Through a pipe, the test can wait for each line as it is written.
		fifo := filepath.Join(r.Dir, "out.cast")
		rig.Must(t, syscall.Mkfifo(fifo, 0o600))
		record := r.Command("mytty-ctl", "record", pane, "-o", fifo)
		var stdout bytes.Buffer
		record.Stdout = &stdout
		rig.Must(t, record.Start())
		file, err := os.Open(fifo)
		rig.Must(t, err)
		defer file.Close()
		lines, last := json.NewDecoder(file), 0.0
		next := func(kind, prefix string) {
			t.Helper()
			var e castEvent
			if rig.Must(t, lines.Decode(&e)); e.kind != kind || !strings.HasPrefix(e.data, prefix) || e.at < last {
				t.Fatalf("event %+v, want %s %q", e, kind, prefix)
			}
			last = e.at
		}
		var header struct{ Version, Width, Height int }
		if rig.Must(t, lines.Decode(&header)); header.Version != 2 || header.Width != 40 || header.Height != 8 {
			t.Fatalf("header %+v", header)
		}
		next("o", "ready")
		r.Ctl("resize", pane, "50x9")
		next("r", "50x9")
		r.Ctl("send-key", pane, "enter")
		next("o", "日")
		if ending == "exit" {
			r.Ctl("send-key", pane, "enter")
		} else {
			rig.Must(t, record.Process.Signal(os.Interrupt))
		}
		if rig.Must(t, record.Wait()); stdout.String() != `{"type":"ok"}`+"\n" {
			t.Fatalf("on %s it printed %q", ending, stdout.String())
		}
	}
}

func TestDriveScreenshotIsAlignedAndRepeatable(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const box = `printf '\033[38;2;255;0;0m┌────┐\n│日本│\n│<a&>│\n└────┘\033[m\nready'; cat`
	for i, pane := range []string{driven(r, box), driven(r, box)} {
		r.Ctl("screenshot", pane, "-o", fmt.Sprintf("shots/%d.png", i))
		r.Ctl("screenshot", pane, "-o", fmt.Sprintf("shots/%d.SVG", i))
		r.Fails(ctl.InvalidRequest, "screenshot", pane, "-o", "shot.jpg")
	}
	for _, kind := range []string{".png", ".SVG"} {
		if !bytes.Equal(fileIn(r, "shots/0"+kind), fileIn(r, "shots/1"+kind)) {
			t.Errorf("two %s pictures of one screen differ", kind)
		}
	}
	picture, err := png.Decode(bytes.NewReader(fileIn(r, "shots/0.png")))
	rig.Must(t, err)
	red := func(x, y int) bool {
		r, g, _, _ := picture.At(x, y).RGBA()
		return r > 0xf000 && g < 0x1000
	}
	// The rightmost red column is the box's side: unbroken, it runs as far as the leftmost does.
	var heights []int
	for x := range picture.Bounds().Dx() {
		height := 0
		for y := range picture.Bounds().Dy() {
			if red(x, y) {
				height++
			}
		}
		if height > 0 {
			heights = append(heights, height)
		}
	}
	if len(heights) == 0 || heights[len(heights)-1] != heights[0] || heights[0] != slices.Max(heights) {
		t.Errorf("the box's sides differ: red pixels by column are %v", heights)
	}
	var svg struct {
		Inner string `xml:",innerxml"`
	}
	if rig.Must(t, xml.Unmarshal(fileIn(r, "shots/0.SVG"), &svg)); !strings.Contains(svg.Inner, "&amp;") || strings.Contains(svg.Inner, "<a&") {
		t.Errorf("the text is not escaped in %s", svg.Inner)
	}
}

func TestDriveDeliveryFailuresAreLoud(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	send := func(pane string, data string) rig.Result {
		cmd := r.Command("mytty-ctl", "send", pane, "--stdin")
		cmd.Stdin = strings.NewReader(data)
		return rig.Finish(cmd)
	}
	ended := driven(r, "echo ready; exit 3")
	r.Wait(ended, "--until", "exit")
	if message := r.Fails(ctl.PaneExited, "send", ended, "x"); !strings.Contains(message, "status 3") {
		t.Errorf("message %q", message)
	}

	for _, mode := range []string{"raw", "sane"} {
		deaf := driven(r, "stty "+mode+" -echo; echo ready; sleep 600")
		var written, total int
		res := send(deaf, strings.Repeat("123456789\n", 100_000))
		if _, err := fmt.Sscanf(res.Stderr, "mytty-ctl: input-not-delivered: wrote %d of %d bytes", &written, &total); err != nil || written == 0 || written >= total || total != 1_000_000 {
			t.Errorf("sending to a program in %s mode that never reads: %+v", mode, res)
		}
	}

	line := strings.Repeat("x", 5999) + "\n"
	cooked := driven(r, "stty -echo; echo ready; wc -c")
	if res := send(cooked, line); !strings.Contains(res.Stderr, "input-not-delivered") || !strings.Contains(res.Stderr, "line limit") {
		t.Errorf("a long line in line mode: %+v", res)
	}
	r.Ctl("send-key", cooked, "ctrl+d")
	r.Wait(cooked, "--text", `^\s*0$`)
	raw := driven(r, "stty raw -echo; echo ready; head -c 6000 | wc -c")
	if res := send(raw, line); res.Code != 0 {
		t.Errorf("a long line in raw mode: %+v", res)
	}
	r.Wait(raw, "--text", "6000")
}

func TestDriveInputThatACommandLeftGoesToTheShell(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pane := r.Open("--command", "echo ready; until [ -e go ]; do sleep 0.05; done")
	r.Ctl("send", pane, "echo $((6*7))\necho unfini")
	r.Write("go", "")
	r.Wait(pane, "--text", `^42\n\$ echo unfini$`)
}
