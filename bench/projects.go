package main

import (
	"fmt"
	"strings"
	"time"
)

// switchProject times Ctrl-B ) among four projects of 50 panes, until the last row of the next one's full screen is drawn.
func switchProject(s subject) []float64 {
	const projects, panesEach = 4, 50
	// Each project fills its screens with a letter of its own, so that every cell changes.
	letter := func(project int) string { return string(rune('a' + project%projects)) }
	lastRow := func(project int) string { return strings.Repeat(strings.ToUpper(letter(project)), 8) }
	for p := range projects {
		script := fmt.Sprintf("yes %s | head -n 1000; echo %s; exec cat", strings.Repeat(letter(p), 100), lastRow(p))
		for i := range panesEach - 1 { // beside the shell that it starts with
			s.openIn(letter(p), fmt.Sprint(letter(p), i), script)
		}
	}
	t := attach(s, "", lastRow(projects-1))
	defer t.close()
	times := make([]float64, 5*projects)
	for i := range times {
		time.Sleep(100 * time.Millisecond)
		times[i] = t.until(lastRow(i), func() { must(t.pty.WriteString("\x02)")) })
	}
	return []float64{median(times)}
}
