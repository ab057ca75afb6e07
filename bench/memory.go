package main

// What history and old output cost.

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const millionRows = 1_000_000

func fillHistory(s subject, panes, lines int) {
	s.keepHistory(lines)
	var text strings.Builder
	for random, i := rand.New(rand.NewPCG(3, 3)), 0; i < lines+rows; i++ {
		line := ""
		for len(line) < 99 {
			line += word(random) + " "
		}
		text.WriteString(line[:99] + ".\n")
	}
	s.place().write("lines", text.String())
	printIn(s, panes, "lines")
}

// printIn has the panes p0, p1 and so on print a file, and returns when the multiplexer is at rest.
func printIn(s subject, panes int, file string) {
	for i := range panes {
		done := s.place().gate()
		s.open(fmt.Sprint("p", i), "cat "+file+"; "+done.script()+"exec cat")
		done.meet()
	}
	time.Sleep(2*s.putsOff() + settling)
}

// memoryTrial measures once fill has opened so many panes, and again 10 s after they have closed.
func memoryTrial(name string, panes int, fill func(subject)) trial {
	name = "Memory: " + name
	rows := []string{name + ", MB", name + ", on disk, MB", name + ", 10 s after they close, MB"}
	return trial{rows: rows, rounds: 1, run: func(s subject) []float64 {
		fill(s)
		figures := []float64{memoryMB(s.pids()...), diskMB(s)}
		s.open("stays", "exec cat")
		for i := range panes {
			s.close(fmt.Sprint("p", i))
		}
		time.Sleep(10 * time.Second)
		return append(figures, memoryMB(s.pids()...))
	}}
}

// drag narrows a window column by column, while another pane is read over and over.
func drag(s subject) []float64 {
	const sizes, gap = 30, 20 * time.Millisecond
	fillHistory(s, 1, millionRows)
	s.open("other", typist)
	time.Sleep(settling)
	pids := s.pids()
	before := cpuSeconds(pids...)
	dragged := make(chan struct{})
	go func() {
		defer close(dragged)
		for i := range sizes {
			s.resize("p0", cols-1-i)
			time.Sleep(gap)
		}
	}()
	var slowest float64
	for isOver := false; !isOver; {
		slowest = max(slowest, milliseconds(func() { s.read("other") }))
		select {
		case <-dragged:
			isOver = true
		case <-time.After(gap):
		}
	}
	time.Sleep(s.putsOff())
	cpu := cpuSeconds(pids...) - before
	return []float64{cpu, slowest, milliseconds(func() { s.readHistory("p0") })}
}

// readAll gives how far the server's memory rises for a read of all history, over the size of the reply.
func readAll(s subject) []float64 {
	fillHistory(s, 1, millionRows)
	pid := s.pid()
	resetPeak(pid)
	held := residentMB(pid)
	var reply string
	took := milliseconds(func() { reply = s.readHistory("p0") })
	return []float64{(status(pid, "VmHWM")/1024 - held) / (float64(len(reply)) / (1 << 20)), took}
}
