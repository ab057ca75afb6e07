package main

// Workloads that real programs printed.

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

func repeating(output []byte) workload {
	if len(output) == 0 {
		panic("a program that was to be recorded printed nothing")
	}
	return func(b *bytes.Buffer, _ *rand.Rand) { b.Write(output) }
}

// record returns what a program prints on a terminal, however it ends.
func record(dir string, argv ...string) workload {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = []string{"TERM=xterm-256color", "LANG=C.UTF-8", "HOME=" + dir, "PATH=" + os.Getenv("PATH")}
	master := must(pty.StartWithSize(cmd, &pty.Winsize{Cols: cols, Rows: rows}))
	defer master.Close()
	output, _ := io.ReadAll(master) // it ends with an error, when the program does
	_ = cmd.Wait()
	return repeating(bytes.ReplaceAll(output, []byte("\r\n"), []byte("\n"))) // the pane's terminal adds them again
}

// writeC writes source in which no name is declared.
func writeC(dir string) (path string) {
	var text strings.Builder
	text.WriteString("int main() {\n")
	for random := rand.New(rand.NewPCG(2, 2)); text.Len() < 100_000; {
		fmt.Fprintf(&text, "    if (%s > %d) { return \"%s\"; } /* %s %s */\n", word(random), random.IntN(999), word(random), word(random), word(random))
	}
	path = filepath.Join(dir, "source.c")
	check(os.WriteFile(path, []byte(text.String()), 0o600))
	return path
}

// recordVim pages and scrolls through highlighted source.
func recordVim(dir string) workload {
	return record(dir, "vim", "-u", "NONE", "-i", "NONE", "-nN", writeC(dir), "-c", "syntax on | set number",
		"-c", `for i in range(240) | exe "normal! " . (i % 8 ? "\<C-E>" : "\<C-F>") | redraw | endfor | qa!`)
}

func recordCompiler(dir string) workload { return record(dir, "gcc", "-fsyntax-only", writeC(dir)) }

// recordGitLog and recordProgress use the checkout that the benchmark runs in.
func recordGitLog(dir string) workload {
	return record(dir, "git", "--no-pager", "log", "-p", "--color", "-n", "60")
}

func recordProgress(dir string) workload {
	return record(dir, "git", "clone", "--no-local", "--bare", ".", filepath.Join(dir, "clone"))
}
