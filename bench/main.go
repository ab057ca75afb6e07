// Command bench measures the built binaries and tmux on the same work, in turns, and prints medians and ratios.
// It reads /proc, so it runs on Linux only.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A trial is some work for a fresh server. It gives one figure for each of its rows.
type trial struct {
	rows   []string
	rounds int
	run    func(subject) []float64
	alone  bool // tmux has no such thing
}

func main() {
	bin := flag.String("bin", "bin", "the folder of mytty and mytty-ctl")
	tmuxName := flag.String("tmux", "tmux", "the tmux to compare with")
	only := flag.String("only", "", "run only the trials whose first row matches this pattern")
	rounds := flag.Int("rounds", 0, "how often to run each trial, in place of its own number")
	flag.Parse()
	tmuxPath, began := must(exec.LookPath(*tmuxName)), time.Now()
	dir := must(os.MkdirTemp("/tmp", "mytty-bench"))
	defer os.RemoveAll(dir)
	makers := []func() subject{
		func() subject { return newMytty(dir, must(filepath.Abs(*bin))) },
		func() subject { return newTmux(dir, must(filepath.Abs(tmuxPath))) },
	}

	fmt.Printf("| Work | mytty | %s | mytty / tmux |\n| --- | --- | --- | --- |\n", strings.TrimSpace(string(must(exec.Command(tmuxPath, "-V").Output()))))
	for _, t := range trials(dir) {
		if !must(regexp.MatchString(*only, t.rows[0])) {
			continue
		}
		figures := [2][][]float64{make([][]float64, len(t.rows)), make([][]float64, len(t.rows))}
		for range cmp.Or(*rounds, t.rounds) {
			for who, maker := range makers {
				if who == 0 || !t.alone {
					for row, figure := range runOn(maker(), t.run) {
						figures[who][row] = append(figures[who][row], figure)
					}
				}
			}
		}
		for row, name := range t.rows {
			printRow(name, figures[0][row], figures[1][row])
		}
	}
	fmt.Printf("\nThe run took %.0f s.\n", time.Since(began).Seconds())
}

func runOn(s subject, run func(subject) []float64) []float64 {
	defer s.stop()
	return run(s)
}

func printRow(name string, ours, theirs []float64) {
	show := func(x float64) string {
		if x >= 100 {
			return fmt.Sprintf("%.0f", x)
		}
		return fmt.Sprintf("%.3g", x)
	}
	other, ratio := "", ""
	if theirs != nil {
		if other = show(median(theirs)); median(theirs) > 0 {
			ratio = fmt.Sprintf("%.2f", median(ours)/median(theirs))
		}
	}
	fmt.Printf("| %s | %s | %s | %s |\n", name, show(median(ours)), other, ratio)
}

func median(figures []float64) float64 { return slices.Sorted(slices.Values(figures))[len(figures)/2] }

// must panics, which lets the deferred calls stop the servers and remove the files.
func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
