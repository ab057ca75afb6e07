package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/creack/pty"
)

// A workload appends one more piece of output.
type workload func(b *bytes.Buffer, random *rand.Rand)

// file writes size bytes of a workload, the same each time, and returns the path.
func (w workload) file(dir string, size int) string {
	var b bytes.Buffer
	for random := rand.New(rand.NewPCG(1, 1)); b.Len() < size; {
		w(&b, random)
	}
	file := must(os.CreateTemp(dir, "load"))
	must(file.Write(b.Bytes()))
	check(file.Close())
	return file.Name()
}

func word(random *rand.Rand) string {
	letters := make([]byte, 2+random.IntN(8))
	for i := range letters {
		letters[i] = byte('a' + random.IntN(26))
	}
	return string(letters)
}

// lines makes lines of four to eleven pieces.
func lines(piece func(*rand.Rand) string) workload {
	return func(b *bytes.Buffer, random *rand.Rand) {
		for range 4 + random.IntN(8) {
			b.WriteString(piece(random))
		}
		b.WriteByte('\n')
	}
}

var (
	ascii    = lines(func(r *rand.Rand) string { return word(r) + " " })
	tabs     = lines(func(r *rand.Rand) string { return word(r) + "\t" })
	coloured = lines(func(r *rand.Rand) string { return fmt.Sprintf("\x1b[1;38;5;%dm%s\x1b[0m ", r.IntN(256), word(r)) })
	cjk      = lines(func(r *rand.Rand) string {
		return string([]rune{0x4e00 + r.Int32N(3000), 0x4e00 + r.Int32N(3000), 0x3041 + r.Int32N(80), '、'})
	})
)

// repaint draws every cell anew, in changing colours.
func repaint(b *bytes.Buffer, random *rand.Rand) {
	for y := range rows {
		fmt.Fprintf(b, "\x1b[%d;1H", y+1)
		for range cols / 20 {
			fmt.Fprintf(b, "\x1b[%d;%dm%-20.20s", 31+random.IntN(7), 40+random.IntN(2), word(random)+" "+word(random)+" "+word(random))
		}
	}
}

// recordVim returns a workload that replays vim paging and scrolling through highlighted source.
func recordVim(dir string) workload {
	source := filepath.Join(dir, "source.c")
	var text strings.Builder
	for random := rand.New(rand.NewPCG(2, 2)); text.Len() < 100_000; {
		fmt.Fprintf(&text, "    if (%s > %d) { return \"%s\"; } /* %s %s */\n", word(random), random.IntN(999), word(random), word(random), word(random))
	}
	check(os.WriteFile(source, []byte(text.String()), 0o600))
	vim := exec.Command("vim", "-u", "NONE", "-i", "NONE", "-nN", source, "-c", "syntax on | set number",
		"-c", `for i in range(240) | exe "normal! " . (i % 8 ? "\<C-E>" : "\<C-F>") | redraw | endfor | qa!`)
	vim.Env = []string{"TERM=xterm-256color", "HOME=" + dir}
	master := must(pty.StartWithSize(vim, &pty.Winsize{Cols: cols, Rows: rows}))
	defer master.Close()
	recording, _ := io.ReadAll(master) // it ends with an error, when vim does
	check(vim.Wait())
	return func(b *bytes.Buffer, _ *rand.Rand) { b.Write(recording) }
}
