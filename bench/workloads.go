package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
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
	emoji = lines(func(r *rand.Rand) string {
		sequences := []string{"👍🏽", "👨\u200d👩\u200d👧", "🇯🇵", "❤\ufe0f", "✅", "🚀"}
		return sequences[r.IntN(len(sequences))] + word(r) + " "
	})
	marks = lines(func(r *rand.Rand) string { return word(r) + string(0x300+r.Int32N(9)) + "か\u3099 " })
	links = lines(func(r *rand.Rand) string {
		name := word(r)
		return fmt.Sprintf("\x1b]8;;file:///src/%s/%s.go\x1b\\%s\x1b]8;;\x1b\\ ", word(r), name, name)
	})
	rainbow = lines(func(r *rand.Rand) (piece string) {
		for _, letter := range word(r) {
			piece += fmt.Sprintf("\x1b[38;2;%d;%d;%dm%c", r.IntN(256), r.IntN(256), r.IntN(256), letter)
		}
		return piece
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

// lazily returns a function that makes a workload's file the first time.
func lazily(dir string, size int, w func(dir string) workload) func() string {
	return sync.OnceValue(func() string { return w(dir).file(dir, size) })
}

func generated(w workload) func(string) workload { return func(string) workload { return w } }

// loads has the agents' recordings only where MYTTY_TEST_DATA names the folder of outside test files.
func loads(dir string) []load {
	of := func(name string, w func(string) workload) load { return load{name, lazily(dir, floodSize, w)} }
	all := []load{
		of("ASCII", generated(ascii)), of("SGR", generated(coloured)), of("CJK", generated(cjk)), of("tabs", generated(tabs)),
		of("emoji sequences", generated(emoji)), of("combining marks", generated(marks)), of("links", generated(links)),
		of("a colour for every cell", generated(rainbow)), of("full-screen repaints", generated(repaint)),
		of("vim", recordVim), of("`git log -p --color`", recordGitLog), of("gcc's errors", recordCompiler), of("git's progress", recordProgress),
	}
	if data := os.Getenv("MYTTY_TEST_DATA"); data != "" {
		for _, agent := range []string{"claude", "codex"} {
			path := filepath.Join(data, "recordings", agent+".raw")
			all = append(all, of(agent, func(string) workload { return repeating(must(os.ReadFile(path))) }))
		}
	}
	return all
}
