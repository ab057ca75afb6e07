package terminals

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/term"
	"pgregory.net/rapid"

	"github.com/mytty-go/mytty/e2e/internal/rig"
	"github.com/mytty-go/mytty/vt"
)

const cols, rows = 20, 8

// An xterm is a real one, with the test as its program.
type xterm struct {
	tty, printer   *os.File
	replies, pages *bufio.Reader
}

func startXterm(t *testing.T) *xterm {
	t.Helper()
	r := withDisplay(t)
	fifo := filepath.Join(r.Dir, "printer")
	rig.Must(t, syscall.Mkfifo(fifo, 0o600))
	printer, err := os.OpenFile(fifo, os.O_RDWR, 0)
	rig.Must(t, err)
	t.Cleanup(func() { printer.Close() })
	keepRunning(r, r.Command(rig.Need(t, "xterm"), "-u8", "-geometry", fmt.Sprintf("%dx%d", cols, rows),
		"-xrm", "*printerCommand: cat >printer", "-xrm", "*printerAutoClose: false", "-xrm", "*printAttributes: 1", "-xrm", "*boldColors: false",
		"-e", "sh", "-c", "tty >printer; exec sleep 3600"))

	x := &xterm{printer: printer, pages: bufio.NewReader(printer)}
	path, err := readUntil(printer, x.pages, '\n', time.Minute)
	rig.Must(t, err)
	x.tty, err = os.OpenFile(strings.TrimSpace(path), os.O_RDWR|syscall.O_NOCTTY, 0)
	rig.Must(t, err)
	t.Cleanup(func() { x.tty.Close() })
	raw, err := x.tty.SyscallConn()
	rig.Must(t, err)
	rig.Must(t, raw.Control(func(fd uintptr) { _, err = term.MakeRaw(int(fd)) }))
	rig.Must(t, err)
	x.replies = bufio.NewReader(x.tty)
	return x
}

func readUntil(file *os.File, reader *bufio.Reader, last byte, patience time.Duration) (string, error) {
	if err := file.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return "", err
	}
	return reader.ReadString(last)
}

// An outcome is a screen, and the replies up to a cursor report.
type outcome struct{ screen, replies string }

const (
	// reset also clears what RIS leaves of the alternate screen.
	reset     = "\x1bc\x1b7\x1b[?1047h\x1b7\x1b[2J\x1b[?1047l"
	askCursor = "\x1b[6n"
	// printPage prints every row, and then a form feed. It underlines them first, since xterm prints no change back to plain.
	printPage = "\x1b[?6l\x1b[;;;;4$r\x1b[?18;19h\x1b[i"
)

// show resets the terminal and gives it output.
func (x *xterm) show(output string, patience time.Duration) (got outcome, err error) {
	if _, err = x.tty.WriteString(reset + output + askCursor + printPage); err != nil {
		return got, err
	}
	if got.replies, err = readUntil(x.tty, x.replies, 'R', patience); err != nil {
		return got, err
	}
	page, err := readUntil(x.printer, x.pages, '\f', patience)
	// The page has its own attributes, and a noncharacter for the right half of a wide one.
	printed := vt.New(cols+1, rows+2, 0)
	_, _ = printed.Write([]byte(strings.ReplaceAll(page, "\uffff", "")))
	got.screen = describe(printed.Snapshot().Lines[:rows])
	return got, err
}

// referee returns a function that tries output on xterm.
func referee(t *testing.T) func(output string) (outcome, error) {
	x := startXterm(t)
	return func(output string) (outcome, error) {
		got, err := x.show(output, time.Second)
		// Once in some hundreds of resets, xterm gives no answer. A new one is asked, and given longer.
		for patience := 4 * time.Second; errors.Is(err, os.ErrDeadlineExceeded) && patience < time.Minute; patience *= 2 {
			x = startXterm(t)
			got, err = x.show(output, patience)
		}
		return got, err
	}
}

func emulate(output string) outcome {
	emulator := vt.New(cols, rows, 0)
	_, _ = emulator.Write([]byte(output + askCursor))
	return outcome{describe(emulator.Snapshot().Lines), string(emulator.TakeReplies())}
}

// describe draws rows, with a mark after each character that is bold or reversed.
func describe(lines []vt.Line) string {
	var screen strings.Builder
	for _, line := range lines {
		var row string
		for c := range line.Cells() {
			row += c.Text
			if c.Text != " " {
				row += map[vt.Attrs]string{vt.Bold: "\u0301", vt.Reverse: "\u0332", vt.Bold | vt.Reverse: "\u0301\u0332"}[c.Style.Attrs&(vt.Bold|vt.Reverse)]
			}
		}
		screen.WriteString("|" + strings.TrimRight(row, " ") + "\n")
	}
	return screen.String()
}

// fillIn gives a form a random column for each Ⓧ, row for each Ⓨ and count for each Ⓝ.
func fillIn(t *rapid.T, form string) (output string) {
	if !utf8.ValidString(form) {
		return form
	}
	for _, r := range form {
		if most, isBlank := map[rune]int{'Ⓧ': cols + 2, 'Ⓨ': rows + 1, 'Ⓝ': 4}[r]; isBlank {
			output += fmt.Sprint(rapid.IntRange(0, most).Draw(t, "number"))
		} else {
			output += string(r)
		}
	}
	return strings.ReplaceAll(output, "⎋", "\x1b")
}

// These keep clear of the differences that docs/terminal.md lists.
var (
	anywhere = strings.Fields(`a bc defghij klmnopqrstuvwxyz0123456789 x⎋[Ⓝb ⎋(0lqk⎋(B
		⎋[Ⓨ;ⓍH ⎋[Ⓨ;ⓍH ⎋[ⓃA ⎋[ⓃB ⎋[ⓍC ⎋[ⓍD ⎋[ⓃE ⎋[ⓃF ⎋[ⓍG ⎋[Ⓨd ⎋[Ⓝa ⎋[Ⓝe ⎋D ⎋E ⎋M ⎋7 ⎋8
		⎋[ⓃI ⎋[D⎋[ⓃZ ⎋H ⎋[g ⎋[3g ⎋[D⎋[K ⎋[1K ⎋[2K ⎋[D⎋[J ⎋[1J ⎋[2J ⎋[ⓍX ⎋[Ⓝ@ ⎋[ⓃP ⎋[ⓃL ⎋[ⓃM ⎋[ⓃS ⎋[2T
		⎋[Ⓨ;Ⓨr ⎋[r ⎋[?69h⎋[Ⓧ;Ⓧs ⎋[?69l ⎋[?6h ⎋[?6l ⎋[?7l ⎋[?7h ⎋[4h ⎋[4l ⎋[!p⎋7⎋["q ⎋[1m ⎋[7m ⎋[m ⎋#8 ⎋l ⎋m
		⎋[?1049h ⎋[?1049l ⎋[1"q ⎋["q ⎋[?1J ⎋[?2K`)
	vt420 = append(strings.Fields(`⎋[Ⓨ;Ⓧ;Ⓨ;Ⓧ;1;Ⓨ;Ⓧ;1$v ⎋[42;Ⓨ;Ⓧ;Ⓨ;Ⓧ$x ⎋[Ⓨ;Ⓧ;Ⓨ;Ⓧ$z ⎋[Ⓨ;Ⓧ;Ⓨ;Ⓧ${ ⎋[Ⓨ;Ⓧ;Ⓨ;Ⓧ;1$r ⎋[Ⓨ;Ⓧ;Ⓨ;Ⓧ;0;7$r ⎋[Ⓨ;Ⓧ;Ⓨ;Ⓧ;1;7$t
		⎋[2*x ⎋[*x ⎋[Ⓝ'} ⎋[Ⓝ'~ ⎋6 ⎋9`), "⎋[Ⓝ @", "⎋[Ⓝ A", "\r", "\n", "\b", "\t", " ")
	// These never write over a character, since xterm prints what is left of a wide one oddly.
	wide = append(strings.Fields(`a 日 本語 é ☰ ｱ 한글 全角の文字が行を越える ⎋E`), "\r\n", "\x1b[2K\r", "\t", "\xe2\x82A")
)

func TestRandomOutputDrawsWhatItDoesInXterm(t *testing.T) {
	t.Parallel()
	t.Run("narrow", func(t *testing.T) { compareWithXterm(t, rows, append(anywhere, vt420...)) })
	t.Run("wide", func(t *testing.T) { compareWithXterm(t, 0, wide) })
}

func compareWithXterm(t *testing.T, mostFilled int, all []string) {
	t.Parallel()
	show := referee(t)
	forms := rapid.SampledFrom(all)
	rapid.Check(t, func(t *rapid.T) {
		output := strings.Repeat("0123456789ABCDEFGHIJ", rapid.IntRange(0, mostFilled).Draw(t, "filled"))
		for _, form := range rapid.SliceOfN(forms, 0, 30).Draw(t, "forms") {
			output += fillIn(t, form)
		}
		output += "#" // which shows a wait to wrap
		want, err := show(output)
		if err != nil {
			t.Fatalf("%q: %v", output, err)
		}
		if got := emulate(output); got != want {
			t.Fatalf("%q\nours %q:\n%sxterm's %q:\n%s", output, got.replies, got.screen, want.replies, want.screen)
		}
	})
}
