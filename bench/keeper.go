package main

import (
	"fmt"
	"strings"
	"syscall"
	"time"
)

// withoutKeeper kills the keeper before any pane opens. The server then forks by itself, and its logs are private memory.
func (m *mytty) withoutKeeper() *mytty {
	m.run(m.server, "server", "start")
	check(syscall.Kill(m.status().KeeperPID, syscall.SIGKILL))
	for m.status().KeeperPID != 0 {
		time.Sleep(time.Millisecond)
	}
	return m
}

// keeperCost runs some work with a keeper and, on another server, without. Its figure is the first's over the second's.
func keeperCost(work func(subject) []float64) func(subject) []float64 {
	return func(s subject) []float64 {
		m := s.(*mytty)
		without := runOn(m.another().withoutKeeper(), work)
		return []float64{work(m)[0] / without[0]}
	}
}

// takeOver times from a kill, and then from a restart, until the next server has read out a pane's first and last lines.
func takeOver(panes, lines int) func(subject) []float64 {
	return func(s subject) []float64 {
		m := s.(*mytty)
		fillHistory(m, panes, lines)
		last := fmt.Sprint("p", panes-1)
		read := func() string {
			return m.ctl("read", last, "--scrollback", "--lines", "0:1") + m.read(last)
		}
		want := read()
		until := func(replace func()) float64 {
			return milliseconds(func() {
				replace()
				if got := read(); got != want || strings.Count(m.ctl("list"), `"paneID"`) != panes {
					panic("the panes came back otherwise: " + got)
				}
			})
		}
		pid := m.pid()
		afterKill := until(func() { check(syscall.Kill(pid, syscall.SIGKILL)) })
		time.Sleep(settling)
		afterRestart := until(func() { m.run(m.server, "server", "restart") })
		return []float64{afterKill, afterRestart}
	}
}

func idleKeeper(s subject) []float64 {
	const panes = 100
	for i := range panes {
		s.open(fmt.Sprint("p", i), "exec sh")
	}
	pid := s.(*mytty).status().KeeperPID
	cpu := idleCPU(pid)
	return []float64{proportionalMB(pid), residentMB(pid), cpu}
}
